"""The log on disk, as CSV or as a workbook: its rows, and the folder of games beside it."""

import contextlib
import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from facedown.store.editions import EDITION_FORMAT, edition_name
from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.common.locks import locked
from facedown_host.formats.sheets.guard import unguarded
from facedown_host.formats.sheets.sheet import Row, Sheet, heading, read_sheets
from facedown_host.formats.sheets.values import Amendment
from facedown_host.formats.sheets.write import amended, list_bytes
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game, canonical
from facedown_host.study.log.columns import (
    COLUMNS,
    DEFAULT_LOG,
    LATER_COLUMNS,
    LOG_FORMAT,
    LogRow,
    base_id,
)

MAX_LOG_BYTES = 500_000_000
UNDER_WAY = ".appending"  # in the games folder: where an append began, and its text
_ORDER = ".order"  # likewise: the editions' names, in the order that they came


@dataclass(frozen=True, eq=False)
class LogSheet:
    sheet: Sheet
    header: int  # its place among the sheet's rows
    columns: dict[str, int]

    def rows(self, ids: Collection[str] | None = None) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line and cells, under every one of the log's columns. Or those of `ids`."""
        known = {self.columns[name]: name for name in COLUMNS if name in self.columns}
        names = [known.get(column, "") for column in range(max(known) + 1)]
        blank = dict.fromkeys(COLUMNS, "")
        rows, play = self.sheet.rows[self.header + 1 :], self.columns["play"]
        self._refuse_newer(rows)
        if ids is not None:
            self.sheet.check_saved(rows, [play])
            wanted = {name for name in {row[play] for row in rows} if base_id(name) in ids}
            rows = [row for row in rows if row[play] in wanted]
        self.sheet.check_saved(rows, known)
        for row in rows:
            cells = blank.copy()
            is_guarded = "'" in "".join(row.cells)  # seldom so, and a long log reads faster
            texts = map(unguarded, row.cells) if is_guarded else row.cells
            cells.update(zip(names, texts, strict=False))
            # Notes and totals have neither; logs that were joined repeat their headings.
            if not (cells["seat"] or cells["choice"]) or cells["seat"].casefold() == "seat":
                continue
            yield row.number, cells

    def _refuse_newer(self, rows: Sequence[Row]) -> None:
        if (column := self.columns.get("format")) is None:
            return
        for row in rows:
            is_decision = row[self.columns["seat"]]  # and not, say, a row of totals
            if is_decision and row[column].isdecimal() and int(row[column]) > LOG_FORMAT:
                raise UserError(
                    f"{self.sheet.source}: line {row.number} was written by a newer Facedown."
                    " Upgrade Facedown here."
                )


Place = tuple[LogSheet, int]  # a sheet, and the number of a row in it


def log_sheets(path: Path, required: Sequence[str], advice: str) -> list[LogSheet]:
    """The sheets that have these columns. Raises UserError, with `advice`, if none has."""
    sheets = read_sheets(path, MAX_LOG_BYTES)
    found = [LogSheet(sheet, *head) for sheet in sheets if (head := sheet.find_header(required))]
    if found:
        return found
    tops = [{heading(cell) for cell in row.cells} for sheet in sheets for row in sheet.rows[:200]]
    nearest = max(tops, key=lambda names: len(names & set(required)))
    missing = [name for name in required if name not in nearest]
    raise UserError(f"{path}: has no column headed {', '.join(missing)}. {advice}")


def start_log(path: Path, rows: Sequence[LogRow]) -> None:
    lines = [[row[name] for name in COLUMNS] for row in rows]
    replace_file(path, list_bytes([[*COLUMNS], *lines], path.suffix.lower(), "Log"))


def amend_log(
    path: Path, sheets: Sequence[LogSheet], added: Sequence[LogRow], changed: Mapping[Place, LogRow]
) -> None:
    """Add rows to the first sheet, under the columns that it has, and change some cells.

    All else that the file holds stays as it is.
    """
    data = path.read_bytes()
    for log in sheets:
        gained = _columns_to_gain(log, added) if log is sheets[0] else {}
        names = {column: name for name, column in log.columns.items()} | gained
        order = [names.get(column, "") for column in range(max(names) + 1)]
        lines = [[row.get(name, "") for name in order] for row in added if log is sheets[0]]
        cells = {
            number: {log.columns[name]: row[name] for name in row if name in log.columns}
            for (sheet, number), row in changed.items()
            if sheet is log
        }
        if gained:
            cells[log.sheet.rows[log.header].number] = {**gained}
        if lines or cells:
            data = amended(data, log.sheet, Amendment(lines, cells))
    replace_file(path, data)


def _columns_to_gain(log: LogSheet, added: Sequence[LogRow]) -> dict[int, str]:
    """They go to the right of all that the sheet has, since a note may stand under no heading."""
    missing = [name for name in LATER_COLUMNS if name not in log.columns]
    if not any(row[name] for row in added for name in missing):
        return {}
    return dict(enumerate(missing, max(len(row.cells) for row in log.sheet.rows)))


def games_folder(log: Path) -> Path:
    """Where the games that a log cites are kept, so that a report knows their rules."""
    return log.with_name(f"{log.stem}-games")


def keeper_of(log: Path) -> Path:
    """A paper log has no folder of games, so it uses that of the pulled log beside it."""
    return (log if games_folder(log).is_dir() else log.with_name(DEFAULT_LOG)).resolve()


@contextlib.contextmanager
def locked_log(log: Path) -> Iterator[None]:
    """Hold this from reading a log until it is written, or another's new plays could be lost."""
    with locked(log, shared_in=games_folder(log.resolve())):
        _undo_torn_append(log)
        yield


def _undo_torn_append(log: Path) -> None:
    if not (under_way := games_folder(log) / UNDER_WAY).exists():
        return
    start, text = json.loads(under_way.read_bytes())
    tail = log.read_bytes()[start:] if log.exists() else b""
    if tail and tail != text.encode() and text.encode().startswith(tail):
        os.truncate(log, start)
    under_way.unlink()


def keep_editions(log: Path, editions: Mapping[str, bytes]) -> None:
    for name, data in editions.items():
        path = games_folder(log) / f"{name}.json"
        if not path.is_file() or path.read_bytes() != data:
            order = [kept.stem for kept in _kept_files(log)]
            replace_file(path.with_name(_ORDER), "\n".join(dict.fromkeys([*order, name])).encode())
            replace_file(path, data)


def _kept_files(log: Path) -> list[Path]:
    """Oldest first. A file's date serves where older releases kept no list."""
    listing = games_folder(log) / _ORDER
    names = listing.read_text("ascii", "replace").split() if listing.exists() else []
    order = {name: place for place, name in enumerate(names)}
    return sorted(
        games_folder(log).glob("[!.]*.json"),
        key=lambda path: (order.get(path.stem, len(names)), path.stat().st_mtime_ns, path),
    )


def keep_words(log: Path, games: Iterable[Game]) -> None:
    """Keep games beside the log as they are printed, with any letters that a display lacks."""
    for game in games:
        fields = {"id": game.id, "labels": game.labels, "labels_rev": game.labels_rev}
        parts = {"format": EDITION_FORMAT, "rules": game.rules.stored, "text": game.text}
        data = canonical(fields | {"table": game.rules_hash} | parts)
        keep_editions(log, {edition_name(data): data})


def kept_games(log: Path) -> list[Game]:
    """Oldest first."""
    games = []
    for path in _kept_files(log):
        with contextlib.suppress(ValueError):  # a damaged file is passed over, as a missing one is
            games.append(Game.from_edition(read_edition(path.stem, path.read_bytes()), str(path)))
    return games
