"""Writing rows so that a spreadsheet opens them as they are, and sheet.py reads them back."""

from collections.abc import Mapping, Sequence

from facedown_host.formats.sheets import delimited
from facedown_host.formats.sheets.guard import no_formula
from facedown_host.formats.sheets.sheet import WORKBOOK_SUFFIXES, Sheet, kind_of, workbook_format
from facedown_host.formats.sheets.values import Amendment, Value

Rows = Sequence[Sequence[str]]
_SPARE_COLUMNS = 8


def sheet_bytes(rows: Rows, suffix: str, name: str) -> bytes:
    """A table or label set, for someone to fill in."""
    if suffix in WORKBOOK_SUFFIXES:
        return bytes(workbook_format(suffix).form(rows, name, _widths(rows, _SPARE_COLUMNS)))
    safe = ([no_formula(text) for text in row] for row in rows)
    text = delimited.written(safe, _delimiter(suffix), "\n")
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def list_bytes(rows: Sequence[Sequence[Value]], suffix: str, name: str) -> bytes:
    """A long list under a row of headings, in which numbers are numbers and text stays text."""
    if suffix not in WORKBOOK_SUFFIXES:
        return delimited.amend(b"", _delimiter(suffix), Amendment(rows))
    workbook = workbook_format(suffix)
    return bytes(workbook.amend(workbook.blank(name, _widths(rows[:50])), name, 0, Amendment(rows)))


def amended(data: bytes, sheet: Sheet, amendment: Amendment) -> bytes:
    """`data` is the file that `sheet` was read from."""
    if sheet.delimiter:
        return delimited.amend(data, sheet.delimiter, amendment)
    workbook = workbook_format(kind_of(data))
    return bytes(workbook.amend(data, sheet.name, sheet.rows[-1].number, amendment))


def filled_in(data: bytes, sheet: Sheet, cells: Mapping[int, Mapping[int, str]]) -> bytes | None:
    """A form with these texts, by row and column. None if saving it would lose anything else."""
    if not sheet.delimiter and not workbook_format(kind_of(data)).survives_saving(data):
        return None
    return amended(data, sheet, Amendment([], cells, as_form=True))


def _delimiter(suffix: str) -> str:
    return "\t" if suffix == ".tsv" else ","


def _widths(rows: Sequence[Sequence[Value]], spare: int = 0) -> list[int]:
    """Of each column, in letters."""
    longest = [0] * (max(map(len, rows)) + spare)
    for row in rows:
        for column, value in enumerate(row):
            longest[column] = max(longest[column], len(str(value)))
    return [min(60, max(14, length + 2)) for length in longest]
