"""The workshop's virtual tables: switching them on, keeping their time, and who sits where."""

import asyncio
import contextlib
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from facedown.rules.state import SEAT_NAMES
from facedown.store.files import OPEN, PLAY
from facedown.store.journal import new_record
from facedown.store.manifest import MANIFEST
from facedown_host.common.errors import UserError
from facedown_host.common.locks import locked
from facedown_host.common.profiles import load_profile
from facedown_host.compiler.edition import Edition
from facedown_host.device.fleet import open_device
from facedown_host.device.install import prepare_folder
from facedown_host.device.ports import simulator_port, simulator_storage
from facedown_host.preview.storage import make_storage, running_simulator
from facedown_host.studio.links import Links
from facedown_host.studio.seats import FREED
from facedown_host.studio.table import TICK_MS, Seat, VirtualTable
from facedown_host.study.workshop.loop import TABLES
from facedown_sim.simulator import Simulator

_BOARD = "private"


class Tables:
    """Table 3 keeps its storage in `tables/3`, and its seats are "3A" and "3B"."""

    def __init__(self, folder: Path, links: Links) -> None:
        self.folder, self.links = folder / TABLES, links
        self.running: list[tuple[VirtualTable, contextlib.ExitStack]] = []
        self.seats: dict[str, tuple[VirtualTable, Seat]] = {}
        self.in_use: set[Path | None] = set()  # the storage that a worker may have locked
        self.trial: VirtualTable | None = None  # the editor's, which keeps nothing
        self.trial_storage = contextlib.ExitStack()

    def __iter__(self) -> Iterator[VirtualTable]:
        return iter([table for table, _ in self.running])

    async def set_count(self, wanted: int) -> None:
        """A table that is switched off keeps its storage and its links."""
        while len(self.running) < wanted:
            self._switch_on()
            await asyncio.sleep(0)
        while len(self.running) > wanted:
            self._switch_off()
        self.links.saved.tables = wanted
        self.links.save()

    def _switch_on(self) -> None:
        folder = self.folder / str(len(self.running) + 1)
        if not (folder / MANIFEST).exists():
            prepare_folder(folder, load_profile(_BOARD))
            with open_device(simulator_port(folder)) as device:
                device.change_settings({"name": f"Table {folder.name}"})
        stack = contextlib.ExitStack()
        table = VirtualTable(stack.enter_context(running_simulator(folder)))
        self.running.append((table, stack))
        self.seats |= {name: (table, seat) for name, seat in _named_seats(table)}

    def _switch_off(self) -> None:
        table, stack = self.running.pop()
        for name, seat in _named_seats(table):
            seat.seat_phone(None, FREED)
            del self.seats[name]
        stack.close()

    def close(self) -> None:
        self.trial_storage.close()
        for _, stack in self.running:
            stack.close()

    def start_trial(self, edition: Edition, bot: str) -> None:
        if self.trial:
            self.trial.seats[0].seat_phone(None, FREED)
        self.trial_storage.close()
        folder = Path(self.trial_storage.enter_context(tempfile.TemporaryDirectory()))
        simulator = Simulator(make_storage(folder, [edition], _BOARD))
        # A play that has no moves yet, which the table resumes as it would any other.
        record = new_record(simulator.files, edition.name, False, os.urandom)
        record.bots = ("", bot)
        simulator.files.write(PLAY, OPEN + record.encode())
        self.trial = VirtualTable(simulator.boot())

    async def keep_time(self) -> None:
        due = time.monotonic()
        while True:
            # After a stall, or after the computer has slept, there is nothing to catch up.
            due = max(due + TICK_MS / 1000, time.monotonic())
            await asyncio.sleep(due - time.monotonic())
            await self.tick()

    async def tick(self) -> None:
        tables = [*self, *filter(None, [self.trial])]
        for table in tables:
            table.publish()
        await asyncio.sleep(0)  # the sockets send it, before any work that could delay them
        for table in tables:
            if table.folder not in self.in_use:
                table.advance()
                continue
            # The firmware would wait for its storage, and every table with it. Skip a tick instead.
            with contextlib.suppress(UserError), locked(table.folder, 0):
                table.advance()

    @contextlib.contextmanager
    def sharing(self, ports: Sequence[str]) -> Iterator[None]:
        """For as long as a worker may use these devices."""
        self.in_use = set(map(simulator_storage, ports))
        try:
            yield
        finally:
            self.in_use = set()

    def admit(self, name: str, phone: str, may_take: bool) -> bool:
        """Whether `phone` has this seat. The first to take a free seat has it until it is freed,
        so that nobody else who scans its code can see its cards."""
        links, table = self.links, self.seats[name][0]
        if may_take and links.is_free(name):
            # A student who has moved on from another table need not ask for that seat to be freed.
            left = [n for n, (at, seat) in self.seats.items() if at is not table and not seat.phone]
            links.free(*(other for other in left if links.holds(other, phone)))
            links.take(name, phone)
        return links.holds(name, phone)

    def free(self, names: Sequence[str]) -> None:
        self.links.free(*names)
        for name in self.seats.keys() & set(names):
            self.seats[name][1].seat_phone(None, FREED)

    def describe_seats(self, table: VirtualTable) -> list[dict[str, str]]:
        return [
            {
                "id": name,
                "letter": name[-1],
                "state": "here" if seat.phone else "free" if self.links.is_free(name) else "away",
                "link": self.links.seat(name),
            }
            for name, seat in _named_seats(table)
        ]


def _named_seats(table: VirtualTable) -> Iterator[tuple[str, Seat]]:
    for letter, seat in zip(SEAT_NAMES, table.seats, strict=True):
        yield table.folder.name + letter, seat
