"""A class while the studio runs: its course, folder and Picos, and the work done for them."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

from starlette.types import ASGIApp

from facedown_host.common.errors import UserError
from facedown_host.device.ports import attached_picos
from facedown_host.studio import games, history, jobs, teams
from facedown_host.studio.course.course import Course
from facedown_host.studio.course.logbook import write_plays
from facedown_host.studio.course.store import Store
from facedown_host.studio.folder import stamp, users_files, without_folder
from facedown_host.studio.jobs import Progress
from facedown_host.studio.links import Links
from facedown_host.studio.network import PhoneNetwork
from facedown_host.studio.workers import Workers
from facedown_host.study.log.columns import DEFAULT_LOG
from facedown_host.study.log.left_out import left_out_of

_WATCH_S = 2
_LOG_EVERY_S = 3  # while an activity runs. Its last plays are logged at once.
_GLANCE_S = 0.1


class Classroom:
    """`ports` are devices to list besides the Picos that are found on USB."""

    def __init__(
        self, folder: Path, links: Links, network: PhoneNetwork, ports: Sequence[str] = ()
    ) -> None:
        self.folder, self.links, self.network, self.named_ports = folder, links, network, ports
        links.save()
        self.course = Course(Store(links.private / "class.sqlite"))
        self.workers = Workers()
        self.debriefer = Workers(1)  # its own, so that no report can keep the room waiting
        self.picos: dict[str, str] = {}  # each one's port, by its serial number if it has one
        self.names: dict[str, str] = {}  # each Pico's, if it has one
        self.progress: dict[str, Progress] = {}
        self.log_problem = ""
        self.save_problem = ""
        self.showing = ""  # on the projector, at the teacher's word: "code", or an activity's id
        self.next_folder: Path | None = None  # the class that the teacher is going to
        self.device_work, self.log_work = asyncio.Lock(), asyncio.Lock()

    async def run(self) -> None:
        """Until the teacher goes to another class."""
        chores = asyncio.gather(self._watch_usb_and_network(), self._keep_log())
        try:
            while not self.next_folder and not chores.done():
                await asyncio.sleep(1)
                try:
                    self.course.tick()
                    self.save_problem = ""
                except UserError as error:
                    self.save_problem = str(error)
        finally:
            chores.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await chores

    def close(self) -> None:
        self.workers.close()
        self.debriefer.close()
        self.course.store.close()

    async def catch_up(self) -> None:
        """With whatever the folder went through without this studio. It is quick if nothing."""
        links, course = self.links, self.course
        if links.mark.keeper == links.keeper:
            return
        if (self.folder / DEFAULT_LOG).exists() or (self.folder / "tables").exists():
            past = await self.workers.run(history.read_history, self.folder)
            ours = {lesson.name for lesson in course.lessons() if lesson.used_at}
            taken = {"taken_numbers": past.numbers, "taken_lessons": past.lessons - ours}
            course.set_door(course.door.model_copy(update=taken))
            if not course.lesson.used_at and course.lesson.name in past.lessons:
                course.name_lesson("")
            links.mark.last_team = max(links.mark.last_team, past.last_team)
            await self.workers.run(history.collect_old_tables, self.folder)
        links.mark.keeper = links.keeper
        links.save()

    async def write_log(self) -> None:
        """Puts every play that is over in the log, or says in `log_problem` why it cannot."""
        log = self.folder / DEFAULT_LOG
        async with self.log_work:
            try:
                while plays := self.course.unlogged():
                    await self.workers.run(write_plays, log, plays)
                    self.course.mark_logged(plays)
                await self.catch_up()
                self.course.leave_out(await asyncio.to_thread(left_out_of, log))
                self.log_problem = ""
            except Exception as error:  # whatever is wrong with the log, the class plays on
                cause = without_folder(str(error), self.folder)
                self.log_problem = f"New plays are safe, but not yet in the log. {cause}"

    async def _keep_log(self) -> None:
        while True:
            await self.write_log()
            running, due = self.course.running, time.monotonic() + _LOG_EVERY_S
            while time.monotonic() < due and self.course.running is running:
                await asyncio.sleep(_GLANCE_S)

    async def _watch_usb_and_network(self) -> None:
        while True:
            attached = await asyncio.to_thread(attached_picos)
            self.picos = {serial or port: port for port, serial in attached.items()}
            self.picos |= {port: port for port in self.named_ports}
            await self.network.refresh()
            # Asking restarts a Pico, so each is asked once, as it is plugged in.
            if new := [key for key in self.picos if key not in self.names]:
                self.names |= dict.fromkeys(new, "")
                with contextlib.suppress(Exception):  # whatever it is, the class plays on
                    await self.work(jobs.identify, new)
            await asyncio.sleep(_WATCH_S)

    @property
    def ports(self) -> list[str]:
        return list(self.picos)

    async def work(
        self, job: Callable[..., list[Progress]], ports: Sequence[str], *args: object
    ) -> list[Progress]:
        """Does a job for the teacher, who sees how it goes on each device."""
        if not ports or set(ports) - set(self.ports):
            raise UserError("That needs a device. Plug one in, and tick it.")
        self.progress |= {port: Progress(port, "Waiting", 0.1) for port in ports}
        ended: list[Progress] = []
        try:
            async with self.device_work:
                running = asyncio.ensure_future(self.workers.run(job, ports, *args))
                while not running.done():
                    await asyncio.wait([running], timeout=_GLANCE_S)
                    self.progress |= {news.port: news for news in self.workers.news()}
                ended = running.result()
        finally:
            others = {port: own for port, own in self.progress.items() if port not in ports}
            self.progress = others | {own.port: own for own in ended}
        self.names |= {own.port: own.name for own in ended if own.name}
        return ended

    async def roster(self) -> teams.Roster:
        roster = await self.workers.cached(await self.changes(), teams.read_roster, self.folder)
        if (last := history.last_team(roster.files)) > self.links.mark.last_team:
            self.links.mark.last_team = last
            self.links.save()
        return roster

    async def game_list(self) -> list[games.Listed]:
        builtin = await self.workers.cached(None, games.builtin_list)
        own = await self.workers.cached(await self.changes(), games.folder_list, self.folder)
        return own + builtin

    async def changes(self) -> Hashable:
        """In a thread, since the folder may be on a slow shared drive."""
        return await asyncio.to_thread(lambda: stamp(*users_files(self.folder)))

    async def let_phones_in(self, app: ASGIApp | None, for_seconds: float) -> None:
        """With no `app`, shuts them out. A restart within `for_seconds` lets them in again."""
        self.network.app = app
        self.links.saved.phones_until = time.time() + for_seconds if app else 0
        self.links.save()
        await self.network.refresh()
