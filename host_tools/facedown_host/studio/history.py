"""Taking on a folder whose past this computer does not know: an older studio's, or a copy."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from facedown.store.files import OPEN, PLAY, Files
from facedown.store.journal import close_play, last_record
from facedown.store.manifest import MANIFEST
from facedown.store.record import QUIT
from facedown_host.common.errors import UserError
from facedown_host.common.locks import locked
from facedown_host.device.fleet import Fleet, failures
from facedown_host.device.ports import simulator_port
from facedown_host.study.log.columns import DEFAULT_LOG, PAPER_COLUMNS
from facedown_host.study.log.file import kept_games, log_sheets
from facedown_host.study.log.pull import pull
from facedown_sim.hardware.flash import Flash


@dataclass
class History:
    """What the log has used, which nothing new may be given."""

    numbers: set[int] = field(default_factory=set)  # in pseudonyms
    lessons: set[str] = field(default_factory=set)
    last_team: int = 0


def read_history(folder: Path) -> History:
    log, found = folder / DEFAULT_LOG, History()
    if log.exists() and log.stat().st_size:
        for sheet in log_sheets(log, PAPER_COLUMNS, "Put its headings back."):
            for _, cells in sheet.rows():
                found.numbers.update(map(int, re.findall(r" (\d{1,6})$", cells["player"])))
                found.lessons.add(cells["lesson"])
    found.lessons.discard("")
    found.last_team = last_team(game.labels for game in kept_games(log))
    return found


def last_team(names: Iterable[str]) -> int:
    found = (re.match(r"team-(\d{1,6})\b", name) for name in names)
    return max((int(name[1]) for name in found if name), default=0)


def collect_old_tables(folder: Path) -> None:
    """Release 0.1 ran a simulated device for each pair of phones. Their plays go in the log."""
    tables = sorted(path.parent for path in (folder / "tables").glob(f"*/{MANIFEST}"))
    for table in tables:
        with locked(table):
            flash = Flash(str(table))
            files = Files(flash, flash.open)
            if files.first_byte(PLAY) == OPEN and (record := last_record(files)):
                close_play(files, record, QUIT)
    if tables:
        with Fleet(list(map(simulator_port, tables))) as fleet:
            if errors := failures(pull(fleet, folder / DEFAULT_LOG)):
                advice = "To go on without a table, move it out of the folder called tables."
                raise UserError(" ".join([*errors, advice]))
    for seat in (folder / ".studio").glob("*.seat"):
        seat.unlink()
