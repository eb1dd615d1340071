"""Which of a device's plays a log already has, and what must change in it.

An id should stand for one record, but two devices can share ids, as when one's storage was copied
from the other's. So a play is in the log only if rows under its id also record the same moves.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from facedown_host.study.log.columns import Row, base_id
from facedown_host.study.log.file import LogSheet, Place

_PLACE = ("round", "step", "seat")
# What the device recorded. The other columns follow from these, or a teacher may correct them.
_RECORDED = ("table", "labels_rev", "dealt", "choice", "card", "think_ms", "ending")
_VOIDED: Row = {"finished": 0, "ending": "void"}


@dataclass
class LoggedRow:
    cells: Row
    place: Place | None = None  # None until it is written


@dataclass
class Merge:
    """The plays of a log that share an id with some play on a device, and the changes to make."""

    logged: dict[str, dict[str, list[LoggedRow]]]  # by the device's id, then by the log's
    added: list[Row] = field(default_factory=list)
    changed: dict[Place, Row] = field(default_factory=dict)

    @classmethod
    def of(cls, sheets: Sequence[LogSheet], ids: Collection[str]) -> "Merge":
        logged: dict[str, dict[str, list[LoggedRow]]] = {name: {} for name in ids}
        for sheet in sheets:
            for number, cells in sheet.rows():
                if (plays := logged.get(base_id(cells["play"]))) is not None:
                    row = LoggedRow({**cells}, (sheet, number))
                    plays.setdefault(cells["play"], []).append(row)
        return cls(logged)

    def find(self, rows: list[Row]) -> list[LoggedRow]:
        """What the log has of the play with these rows, under whichever id."""
        plays = self.logged[base_id(str(rows[0]["play"]))].values()
        matching = [own for own in plays if is_same_play([row.cells for row in own], rows)]
        return max(matching, key=len, default=[])

    def add(self, rows: list[Row]) -> None:
        """If another play has their id, `rows` are given one with -2 after it, or -3."""
        first = name = str(rows[0]["play"])
        plays, number = self.logged[first], 1
        while name in plays:
            name = f"{first}-{(number := number + 1)}"
        rename(rows, name)
        plays[name] = [LoggedRow(row) for row in rows]
        self.added += rows

    def void(self, logged: list[LoggedRow]) -> bool:
        """Whether any of these rows did not say so already."""
        stale = [row for row in logged if _says_finished(row.cells)]
        for row in stale:
            row.cells.update(_VOIDED)
        self.changed |= {row.place: _VOIDED for row in stale if row.place}
        return bool(stale)


def rename(rows: list[Row], name: str) -> None:
    for row in rows:
        if row["pair"] == row["play"]:
            row["pair"] = name
        row["play"] = name


def is_same_play(logged: Sequence[Row], rows: Sequence[Row]) -> bool:
    """Whether nothing in `logged` tells it from `rows`. Rows and cells may have been deleted."""
    recorded = {_place(row): row for row in rows}
    return not any(
        place not in recorded or any(_differences(row, recorded[place]))
        for row in logged
        if all(place := _place(row))
    )


def _differences(logged: Row, recorded: Row) -> Iterator[str]:
    for name in _RECORDED:
        pair = _plain(logged[name]), _plain(recorded[name])
        if pair[0] not in ("", pair[1]) and not (name == "ending" and "void" in pair):
            yield name


def _place(row: Row) -> tuple[str, ...]:
    return tuple(_plain(row[name]) for name in _PLACE)


def _plain(value: str | int) -> str:
    """Without what a spreadsheet's formats add: 1500, 1,500 and 1500.00 are the same."""
    return re.sub(r"[.,]00?$|[\s.,']", "", str(value).casefold())


def _says_finished(cells: Mapping[str, str | int]) -> bool:
    return _plain(cells["finished"]) not in ("0", "false") or cells["ending"] == "finished"
