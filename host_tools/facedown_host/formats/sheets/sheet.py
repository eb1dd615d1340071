"""Any spreadsheet as rows of text, however it was saved. Tables, labels and logs all read this."""

import io
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from facedown_host.common.errors import UserError
from facedown_host.common.files import decode, read_bytes
from facedown_host.formats.sheets import delimited, ods, xlsx
from facedown_host.formats.sheets.values import UNSAVED, TooLarge, clean, column_letters

WORKBOOK_SUFFIXES = (".xlsx", ".ods")
SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
MAX_SHEET_BYTES = 2_000_000
_MAX_UNPACKED = 25  # times the limit on the file: a workbook is a zip archive
# A workbook stores a repeated text or row only once. What is read from it may be larger than its
# unpacked size by this many letters, counting one for each cell and `_ROW_COST` for each row.
_REPEATED_LETTERS = 1_000_000
_ROW_COST = 10
_NO_RESULT = (
    "holds a formula with no saved result. Open the workbook in Excel or LibreOffice, and save it."
)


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
        return f"{column_letters(column)}{self.number}"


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

    def check_saved(self, rows: Iterable[Row], columns: Collection[int] | None = None) -> None:
        """Refuse a formula that has no saved result, in these columns or in any."""
        if self.delimiter:
            return
        for row in (row for row in rows if UNSAVED in row.cells):
            for column in row.filled() if columns is None else columns:
                if row[column] is UNSAVED:
                    raise self.error(row, column, _NO_RESULT)


def heading(text: str) -> str:
    """`Pay A` and ` pay_a:` are the same heading."""
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def read_sheets(path: Path, max_bytes: int = MAX_SHEET_BYTES) -> list[Sheet]:
    """The one sheet of a CSV or TSV file, or a workbook's visible sheets that are not empty."""
    data = read_bytes(path, max_bytes)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{path}: is an old .xls file, or has a password. Save it as plain .xlsx.")
    if data.startswith(b"PK\x03\x04") or path.suffix.lower() in WORKBOOK_SUFFIXES:
        sheets = _workbook(data, str(path), max_bytes * _MAX_UNPACKED)
    else:
        sheets = [sheet_of_text(decode(data, path), str(path))]
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise UserError(f"{path}: the file is empty. Fill it in and save it again.")
    return sheets


def sheet_of_text(text: str, source: str, delimiter: str = "") -> Sheet:
    if "\0" in text:
        raise UserError(f"{source}: is not a text file. Save it as CSV or .xlsx.")
    delimiter = delimiter or delimited.find_delimiter(text)
    records = enumerate(delimited.records(text, delimiter, source), 1)
    rows = (Row(number, tuple(map(clean, cells))) for number, (cells, _, _) in records)
    return Sheet(source, "", [row for row in rows if any(row.cells)], delimiter)


def is_ods(archive: ZipFile) -> bool:
    """Whatever the file is called."""
    return "content.xml" in archive.namelist()


def _workbook(data: bytes, source: str, max_unpacked: int) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            if unpacked > max_unpacked:
                raise TooLarge
            return _workbook_sheets(archive, source, unpacked + _REPEATED_LETTERS)
    except TooLarge:
        raise UserError(
            f"{source}: the workbook is too large. Remove its other sheets, and any cells that"
            " were filled down or across to the edge."
        ) from None
    except Exception:  # a damaged archive, or damaged XML, fails in many ways
        raise UserError(
            f"{source}: is not a readable workbook. Save it again as .xlsx or .ods, with no"
            " password."
        ) from None


def _workbook_sheets(archive: ZipFile, source: str, letters_left: int) -> list[Sheet]:
    sheets = []
    tabs = (ods if is_ods(archive) else xlsx).visible_tabs(archive)
    for name, numbered in tabs:
        rows = []
        for number, cells in numbered:
            if (letters_left := letters_left - sum(map(len, cells)) - len(cells) - _ROW_COST) < 0:
                raise TooLarge
            rows.append(Row(number, cells))
        sheets.append(Sheet(f"{source}, sheet {name}" if len(tabs) > 1 else source, name, rows))
    return sheets
