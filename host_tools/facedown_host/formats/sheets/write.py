"""Writing rows so that a spreadsheet opens them as they are, and sheet.py reads them back."""

import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from facedown_host.common.files import replace_file
from facedown_host.formats.sheets import delimited
from facedown_host.formats.sheets.guard import no_formula
from facedown_host.formats.sheets.sheet import (
    WORKBOOK_SUFFIXES,
    Row,
    Sheet,
    kind_of,
    workbook_format,
)
from facedown_host.formats.sheets.values import Amendment, HoldsFormula, Value

Rows = Sequence[Sequence[str]]
_SPARE_COLUMNS = 8
_CONTENT = re.compile(r"xl/workbook\.xml|xl/worksheets/.*|content\.xml")
# Formulas, pictures, comments and hidden sheets: as .xlsx has them, and then as .ods does.
_UNSEEN = re.compile(
    rb'<(\w+:)?(f|drawing|legacyDrawing)[ >]| state="(h|veryH)idden"'
    rb'| table:formula=|<draw:|<office:annotation| table:display="false"'
)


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
    try:
        return bytes(workbook.amend(data, sheet.name, sheet.rows[-1].number, amendment))
    except HoldsFormula as found:
        number, column = found.args
        problem = "needs changing, but holds a formula. Type plain text in its place."
        raise sheet.error(Row(number, ()), column, problem) from None


def fill_in(path: Path, sheet: Sheet, cells: Mapping[int, Mapping[int, str]]) -> None:
    """Type these texts, by row and column, into a sheet of the file at `path`."""
    replace_file(path, amended(path.read_bytes(), sheet, Amendment([], cells, as_form=True)))


def has_only_values(path: Path) -> bool:
    """Whether it is free of what `read_sheets` does not see, so that it may be written afresh."""
    if not zipfile.is_zipfile(path):
        return True
    with zipfile.ZipFile(path) as archive:
        parts = [name for name in archive.namelist() if _CONTENT.fullmatch(name)]
        return not any(_UNSEEN.search(archive.read(name)) for name in parts)


def _delimiter(suffix: str) -> str:
    return "\t" if suffix == ".tsv" else ","


def _widths(rows: Sequence[Sequence[Value]], spare: int = 0) -> list[int]:
    """Of each column, in letters."""
    longest = [0] * (max(map(len, rows)) + spare)
    for row in rows:
        for column, value in enumerate(row):
            longest[column] = max(longest[column], len(str(value)))
    return [min(60, max(14, length + 2)) for length in longest]
