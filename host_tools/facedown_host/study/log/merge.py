"""Which of a device's plays a log already has, and what must change in it.

An id should stand for one record, but two devices can share ids, as when one's storage was copied
from the other's. So a play is in the log only if rows under its id also record the same moves.
"""

import functools
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from facedown_host.study.log.columns import CORE_COLUMNS, VOIDED, LogRow, base_id
from facedown_host.study.log.file import LogSheet, Place, amend_log, log_sheets, start_log
from facedown_host.study.log.plays import number_in

_PLACE = ("round", "step", "seat")
# What the device recorded. The other columns follow from these, or a teacher may correct them.
_RECORDED = ("table", "labels_rev", "dealt", "choice", "card", "think_ms", "ending")
_COUNTS = ("round", "step", "think_ms")


@dataclass
class PlacedRow:
    cells: LogRow
    place: Place | None = None  # None until it is written


@dataclass
class Merge:
    """The plays of a log that share an id with some play on a device, and the changes to make."""

    log: Path
    sheets: list[LogSheet]  # none if there is no log yet
    logged: dict[str, dict[str, list[PlacedRow]]]  # by the device's id, then by the log's
    added: list[LogRow] = field(default_factory=list)
    changed: dict[Place, LogRow] = field(default_factory=dict)

    @classmethod
    def of(cls, log: Path, ids: Collection[str]) -> "Merge":
        advice = "So it is not a log to add plays to. Put its headings back, or use another file."
        exists = log.exists() and log.stat().st_size
        sheets = log_sheets(log, [*CORE_COLUMNS], advice) if exists else []
        logged: dict[str, dict[str, list[PlacedRow]]] = {name: {} for name in ids}
        for sheet in sheets:
            for number, cells in sheet.rows(logged):
                plays = logged[base_id(cells["play"])]
                plays.setdefault(cells["play"], []).append(PlacedRow({**cells}, (sheet, number)))
        return cls(log, sheets, logged)

    def write(self) -> None:
        if not self.sheets:
            start_log(self.log, self.added)
        elif self.added or self.changed:
            amend_log(self.log, self.sheets, self.added, self.changed)

    def find(self, rows: list[LogRow]) -> list[PlacedRow]:
        """What the log has of the play with these rows, under whichever id."""
        plays = self.logged[base_id(str(rows[0]["play"]))].values()
        matching = [own for own in plays if _is_same_play([row.cells for row in own], rows)]
        return max(matching, key=len, default=[])

    def add(self, rows: list[LogRow]) -> None:
        """Add a play. If another has its id, this one is renamed with -2 after it, or -3."""
        first = name = str(rows[0]["play"])
        plays, number = self.logged[first], 1
        while name in plays:
            name = f"{first}-{(number := number + 1)}"
        rename(rows, name)
        plays[name] = [PlacedRow(row) for row in rows]
        self.added += rows

    def void(self, logged: list[PlacedRow]) -> bool:
        """Mark a play's rows as void. Returns whether any of them had to change."""
        stale = [row for row in logged if _says_finished(row.cells)]
        for row in stale:
            row.cells.update(VOIDED)
        self.changed |= {row.place: VOIDED for row in stale if row.place}
        return bool(stale)


def rename(rows: list[LogRow], name: str) -> None:
    for row in rows:
        if row["pair"] == row["play"]:
            row["pair"] = name
        row["play"] = name


def _is_same_play(logged: Sequence[LogRow], rows: Sequence[LogRow]) -> bool:
    """Whether nothing in `logged` tells it from `rows`. Cells may have been deleted or spoilt."""
    recorded = {_read(row, _PLACE): _read(row, _RECORDED) for row in rows}
    for row in logged:
        if None in (place := _read(row, _PLACE)):
            continue
        if place not in recorded:
            return False
        pairs = zip(_read(row, _RECORDED), recorded[place], strict=True)
        if any(None not in pair and pair[0] != pair[1] for pair in pairs):
            return False
    return True


def _read(row: LogRow, names: Sequence[str]) -> tuple[object, ...]:
    return tuple(_value(str(row[name]), name) for name in names)


@functools.lru_cache(maxsize=4096)
def _value(cell: str, column: str) -> object:
    """A cell's value, however a spreadsheet showed it. None if it cannot tell two plays apart."""
    text = unicodedata.normalize("NFKC", cell).casefold()
    if column == "ending":  # any play can be voided later
        return text if text in ("finished", "quit") else None
    try:
        return number_in(text, column)
    except ValueError:
        return None if column in _COUNTS else text


def _says_finished(row: LogRow) -> bool:
    return str(row["finished"]).casefold() not in ("0", "false") or row["ending"] == "finished"
