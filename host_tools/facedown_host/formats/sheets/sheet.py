"""Any spreadsheet as rows of text, however it was saved. Tables, labels and logs all read this."""

import csv
import datetime
import functools
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.files import decode, read_bytes

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
MAX_SHEET_BYTES = 2_000_000
_MAX_UNPACKED = 25  # times the limit on the file: a workbook is a zip archive
_DELIMITERS = "\t;,|"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff\x1a"))


class Date(str):
    """The text of a workbook's cell that holds a date or a time."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # from 1, as the spreadsheet shows it
    cells: tuple[str, ...]  # stripped; read them as row[column], which is "" past the end

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[int]:
        """The columns that hold something."""
        return [column for column, text in enumerate(self.cells) if text]

    def address(self, column: int) -> str:
        letters = ""
        while column >= 0:
            letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
        return f"{letters}{self.number}"


@dataclass(frozen=True)
class Sheet:
    source: str  # what to call it in a message
    name: str  # its tab; empty for a text file
    rows: list[Row]  # without the empty ones
    delimiter: str = ""  # empty for a workbook

    def where(self, row: Row, column: int) -> str:
        return f"{self.source}: cell {row.address(column)}"

    def error(self, row: Row, column: int, problem: str) -> UserError:
        return UserError(f"{self.where(row, column)}: {problem}")

    def find_header(self, required: Iterable[str]) -> tuple[int, dict[str, int]] | None:
        """Find the first row with these headings. Returns its place, and its columns by heading."""
        wanted = set(required)
        for place, row in enumerate(self.rows[:200]):
            names = [heading(text) for text in row.cells]
            if wanted <= set(names):
                for column, name in enumerate(names):
                    if name in wanted and names.index(name) != column:
                        raise self.error(row, column, f"a second column is headed {name}.")
                return place, {name: names.index(name) for name in names if name}
        return None


def heading(text: str) -> str:
    """`Pay A` and ` pay_a:` are the same heading."""
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def read_sheets(path: Path, max_bytes: int = MAX_SHEET_BYTES) -> list[Sheet]:
    """The one sheet of a CSV or TSV file, or a workbook's visible sheets that are not empty."""
    data = read_bytes(path, max_bytes)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{path}: is an old .xls file, or has a password. Save it as plain .xlsx.")
    if data.startswith(b"PK\x03\x04") or path.suffix.lower() == ".xlsx":
        sheets = _workbook(data, str(path), max_bytes * _MAX_UNPACKED)
    else:
        sheets = [_delimited(decode(data), str(path))]
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise UserError(f"{path}: the file is empty. Fill it in and save it again.")
    return sheets


@functools.lru_cache(maxsize=4096)  # a long log repeats itself, and so shares its strings
def _clean(text: str) -> str:
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE).replace("\xa0", " ").strip()
    # An apostrophe is how a spreadsheet is told that what follows is no formula.
    return text[1:] if re.match(r"'[=+\-@]", text) else text


def _rows(records: Iterable[Iterable[str]]) -> list[Row]:
    rows = (Row(number, tuple(cells)) for number, cells in enumerate(records, 1))
    return [row for row in rows if any(row.cells)]


def _delimited(text: str, source: str) -> Sheet:
    if "\0" in text:
        raise UserError(f"{source}: is not a text file. Save it as CSV or .xlsx.")
    try:
        if stated := re.match(r'"?sep=(.)"?\n', text):  # Excel obeys this line, and hides it
            delimiter, text = stated[1], text[stated.end() :]
        else:
            delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:20_000], each))
        rows = _rows(map(_clean, record) for record in _records(text, delimiter))
    except (csv.Error, ValueError) as error:
        raise UserError(f"{source}: {error}. Look for a quote that is never closed.") from None
    return Sheet(source, "", rows, delimiter)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _fit(sample: str, delimiter: str) -> int:
    """The true delimiter splits the most rows, headings included, and splits them alike.

    csv.Sniffer is no use here, since payout cells hold commas and semicolons themselves.
    """
    records = list(itertools.islice(_records(sample, delimiter), 60))
    widths = Counter(len(record) for record in records if len(record) > 1)
    torn_quotes = sum(any(cell.count('"') % 2 for cell in record) for record in records)
    return widths.total() + max(widths.values(), default=0) - torn_quotes


def _workbook(data: bytes, source: str, max_unpacked: int) -> list[Sheet]:
    import openpyxl

    sheets = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > max_unpacked:
                raise UserError(f"{source}: the workbook is too large. Remove its other sheets.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            tabs = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
            for tab in tabs:
                tab.reset_dimensions()  # some programs state them wrongly
                rows = _rows(map(_cell_text, row) for row in tab.iter_rows(values_only=True))
                name = f"{source}, sheet {tab.title}" if len(tabs) > 1 else source
                sheets.append(Sheet(name, tab.title, rows))
    except UserError:
        raise
    except Exception:  # openpyxl fails in many ways on a damaged file
        raise UserError(f"{source}: is not a readable workbook. Save it again as .xlsx.") from None
    return sheets


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Date(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, float):
        return f"{value:.15g}"  # as the spreadsheet shows it: 0.1 + 0.2 is 0.3
    return "" if value is None else _clean(str(value))
