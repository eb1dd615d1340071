"""The log on disk, as CSV or as a workbook: its rows, and the folder of games beside it."""

import contextlib
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from facedown.store.editions import EDITION_FORMAT, edition_name, read_edition
from facedown_host.common.errors import UserError
from facedown_host.common.files import decode, replace_file
from facedown_host.formats.sheets.sheet import Sheet, heading, read_sheets
from facedown_host.model.game import Game, canonical
from facedown_host.study.log.columns import COLUMNS, LOG_FORMAT, Row, guarded, unguarded

MAX_LOG_BYTES = 500_000_000


@dataclass(frozen=True)
class LogSheet:
    sheet: Sheet
    header: int  # its place among the sheet's rows
    columns: dict[str, int]

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line, and its cells under every one of the log's columns."""
        known = {self.columns[name]: name for name in COLUMNS if name in self.columns}
        names = [known.get(column, "") for column in range(max(known) + 1)]
        blank = dict.fromkeys(COLUMNS, "")
        for row in self.sheet.rows[self.header + 1 :]:
            cells = blank.copy()
            is_guarded = "'" in "".join(row.cells)  # seldom so, and a long log reads faster
            texts = map(unguarded, row.cells) if is_guarded else row.cells
            cells.update(zip(names, texts, strict=False))
            # Notes and totals have neither; logs that were joined repeat their headings.
            if not (cells["seat"] or cells["choice"]) or cells["seat"].casefold() == "seat":
                continue
            if cells["format"].isdecimal() and int(cells["format"]) > LOG_FORMAT:
                raise UserError(
                    f"{self.sheet.source}: line {row.number} was written by a newer Facedown."
                    " Upgrade Facedown here."
                )
            yield row.number, cells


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


def add_rows(path: Path, existing: LogSheet | None, rows: Sequence[Row]) -> None:
    """Add rows under the columns that the file has, leaving all that it holds as it is."""
    columns = existing.columns if existing else {name: n for n, name in enumerate(COLUMNS)}
    names = {column: name for name, column in columns.items()}
    lines = [[row.get(names.get(n, ""), "") for n in range(max(names) + 1)] for row in rows]
    if not existing:
        lines.insert(0, list(COLUMNS))
    is_workbook = not existing.sheet.delimiter if existing else path.suffix.lower() == ".xlsx"
    replace_file(path, (_workbook if is_workbook else _text)(path, existing, lines))


def _text(path: Path, existing: LogSheet | None, lines: list[list[str | int]]) -> bytes:
    text = io.StringIO()
    delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
    if existing:
        delimiter = existing.sheet.delimiter
        text.write(decode(path.read_bytes()).removesuffix("\n").replace("\n", "\r\n") + "\r\n")
    csv.writer(text, delimiter=delimiter).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in lines
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _workbook(path: Path, existing: LogSheet | None, lines: list[list[str | int]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    if existing:
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), rich_text=True)
        tab, first = book[existing.sheet.name], existing.sheet.rows[-1].number + 1
    else:
        book, first = openpyxl.Workbook(), 1
        tab = book.worksheets[0]
        tab.title, tab.freeze_panes = "Log", "A2"
        for letter in "ABCDEFGPU":
            tab.column_dimensions[letter].width = 18
    for number, row in enumerate(lines, first):
        for column, value in enumerate(row, 1):
            if isinstance(value, int):
                tab.cell(number, column, value)
            elif value:
                cell = tab.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("", value))
                if guarded(value) != value:
                    cell.data_type, cell.quotePrefix = "s", True
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def games_folder(log: Path) -> Path:
    """Where the games that a log cites are kept, so that a report knows their rules."""
    return log.with_name(f"{log.stem}-games")


def keep_editions(log: Path, editions: Mapping[str, bytes]) -> None:
    for name, data in editions.items():
        path = games_folder(log) / f"{name}.json"
        if not path.is_file() or path.read_bytes() != data:
            replace_file(path, data)


def keep_words(log: Path, games: Iterable[Game]) -> None:
    """Keep games that may be played only on paper, with letters that a display lacks too.

    An edition has no room for fractions, so a game that pays them is not kept.
    """
    for game in games:
        fields = {"id": game.id, "labels": game.labels, "labels_rev": game.labels_rev}
        fields |= {"table": game.rules_hash}
        parts = {"format": EDITION_FORMAT, "rules": game.rules.stored, "text": game.text}
        if all(amount == int(amount) for amount in game.rules.amounts()):
            data = canonical(fields | parts)
            keep_editions(log, {edition_name(data): data})


def kept_games(log: Path) -> list[Game]:
    games = []
    for path in sorted(games_folder(log).glob("*.json")):
        with contextlib.suppress(ValueError):  # a damaged file is passed over, as a missing one is
            games.append(Game.from_edition(read_edition(path.stem, path.read_bytes()), str(path)))
    return games
