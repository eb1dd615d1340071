"""The class while the studio runs: its virtual tables, its Picos, and the work done on them."""

import asyncio
import base64
import contextlib
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from starlette.types import ASGIApp

from facedown_host.common.errors import UserError
from facedown_host.device.ports import attached_picos, simulator_port
from facedown_host.studio import games, jobs, teams
from facedown_host.studio.folder import stamp, users_files
from facedown_host.studio.jobs import Progress
from facedown_host.studio.links import MAX_TABLES, Links
from facedown_host.studio.network import PhoneNetwork
from facedown_host.studio.tables import Tables
from facedown_host.studio.workers import Workers
from facedown_host.study.log.columns import DEFAULT_LOG

_WATCH_S = 2
_COLLECT_S = 4


class Classroom:
    """`ports` are devices to list besides the Picos that are found on USB."""

    def __init__(
        self, folder: Path, links: Links, network: PhoneNetwork, ports: Sequence[str] = ()
    ) -> None:
        self.folder, self.links, self.network, self.named_ports = folder, links, network, ports
        self.workers = Workers()
        self.tables = Tables(folder, links)
        self.picos: dict[str, str] = {}  # each one's port, by its serial number if it has one
        self.names: dict[str, str] = {}  # each Pico's, if it has one
        self.progress: dict[str, Progress] = {}
        self.log_problem = ""
        self.device_work = asyncio.Lock()

    async def run(self) -> None:
        await asyncio.gather(
            self.tables.keep_time(), self._watch_usb_and_network(), self._collect_plays()
        )

    def close(self) -> None:
        self.tables.close()
        self.workers.close()

    async def _watch_usb_and_network(self) -> None:
        while True:
            attached = await asyncio.to_thread(attached_picos)
            self.picos = {serial or port: port for port, serial in attached.items()}
            self.picos |= {port: port for port in self.named_ports}
            await self.network.refresh()
            # Asking restarts a Pico, so each is asked once, as it is plugged in.
            if new := [key for key in self.picos if key not in self.names]:
                self.names |= dict.fromkeys(new, "")
                with contextlib.suppress(UserError):
                    await self.work(jobs.identify, new)
            await asyncio.sleep(_WATCH_S)

    async def _collect_plays(self) -> None:
        """Pulls from each virtual table on which a play has ended. A Pico is never pulled from
        unasked, since that would interrupt its players."""
        pulled: dict[str, object] = {}
        while True:
            stamps = {simulator_port(table.folder): table.log_stamp() for table in self.tables}
            if ports := [port for port in stamps if stamps[port] != pulled.get(port, ())]:
                try:
                    ended = await self._run(jobs.collect, ports, self.folder)
                    pulled |= {own.port: stamps[own.port] for own in ended if not own.failed}
                    self.log_problem = " ".join(own.text for own in ended if own.failed)
                except Exception as error:  # whatever is wrong with the log, the tables play on
                    self.log_problem = f"New plays are safe, but not yet in the log. {error}"
            await asyncio.sleep(_COLLECT_S)

    @property
    def ports(self) -> list[str]:
        return [*self.picos, *(simulator_port(table.folder) for table in self.tables)]

    async def work(
        self, job: Callable[..., list[Progress]], ports: Sequence[str], *args: object
    ) -> list[Progress]:
        """Does a job for the teacher, who sees how it goes on each device."""
        if not ports or set(ports) - set(self.ports):
            raise UserError("That needs a device. Tick one, plug in a Pico or add a virtual table.")
        self.progress |= {port: Progress(port, "Waiting", 0.1) for port in ports}
        ended: list[Progress] = []
        try:
            ended = await self._run(job, ports, *args)
        finally:
            others = {port: own for port, own in self.progress.items() if port not in ports}
            self.progress = others | {own.port: own for own in ended}
        self.names |= {own.port: own.name for own in ended if own.name}
        return ended

    async def _run(
        self, job: Callable[..., list[Progress]], ports: Sequence[str], *args: object
    ) -> list[Progress]:
        async with self.device_work:
            with self.tables.sharing(ports):
                running = asyncio.ensure_future(self.workers.run(job, ports, *args))
                while not running.done():
                    await asyncio.wait([running], timeout=0.1)
                    self.progress |= {news.port: news for news in self.workers.news()}
                return running.result()

    async def roster(self) -> teams.Roster:
        return await self.workers.cached(self._stamp(), teams.read_roster, self.folder)

    async def game_list(self) -> list[games.Listed]:
        builtin = await self.workers.cached(None, games.builtin_list)
        return await self.workers.cached(self._stamp(), games.folder_list, self.folder) + builtin

    async def report(self, workbook: str) -> str:
        changes = self._stamp(), stamp(self.folder / DEFAULT_LOG)
        return await self.workers.cached(changes, jobs.report_page, self.folder, workbook)

    def _stamp(self) -> Hashable:
        return stamp(*users_files(self.folder))

    async def spare_device(self) -> str:
        """The name of a device at which no team plays. A virtual table is added if need be."""
        taken = {line.settings["device"].casefold() for line in (await self.roster()).teams}
        while True:
            picos = [self.names[key] for key in self.picos if self.names.get(key)]
            names = [*picos, *(table.name for table in self.tables)]
            if spare := [name for name in names if name.casefold() not in taken]:
                return spare[0]
            if self.links.saved.tables == MAX_TABLES:
                raise UserError(f"Each of the {MAX_TABLES} tables has a team already.")
            await self.tables.set_count(self.links.saved.tables + 1)

    async def let_phones_in(self, app: ASGIApp | None, for_seconds: float) -> None:
        """With no `app`, shuts them out. A restart within `for_seconds` lets them in again."""
        self.network.app = app
        self.links.saved.phones_until = time.time() + for_seconds if app else 0
        self.links.save()
        await self.network.refresh()

    async def describe(self) -> dict[str, Any]:
        """All that the teacher's pages show. None of it is a player's secret."""
        roster, network = await self.roster(), self.network
        return {
            "devices": self._describe_devices(),
            "teams": list(map(self._describe_team, roster.teams)),
            "phones": {
                "open": network.app is not None,
                "origin": network.address and f"http://{network.address}:{network.port}",
                "address": network.address,
                "addresses": list(map(asdict, network.addresses)),
                "visitors": len(network.visitors),
                "problem": network.problem,
            },
            "problems": [*roster.problems, *filter(None, [self.log_problem])],
            "notes": roster.notes,
        }

    def _describe_team(self, team: teams.TeamLine) -> dict[str, Any]:
        """Only a virtual table can be seen to lack a team's words. Asking a Pico restarts it."""
        device = team.settings["device"].casefold()
        is_waiting = any(
            table.name.casefold() == device and table.study != team.editions
            for table in self.tables
        )
        return asdict(team) | {"link": self.links.team(team.file), "waiting": is_waiting}

    def _describe_devices(self) -> list[dict[str, Any]]:
        devices: list[dict[str, Any]] = [
            {"port": key, "name": self.names.get(key, ""), "doing": port, "frame": "", "seats": []}
            for key, port in self.picos.items()
        ]
        devices += [
            {
                "port": simulator_port(table.folder),
                "name": table.name,
                "doing": table.doing,
                "frame": base64.b64encode(table.frames[0]).decode(),
                "seats": self.tables.describe_seats(table),
            }
            for table in self.tables
        ]
        for device in devices:
            progress = self.progress.get(device["port"])
            device["job"] = progress and asdict(progress)
        return devices
