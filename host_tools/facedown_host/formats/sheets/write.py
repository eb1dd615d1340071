"""Writing rows so that a spreadsheet opens them as they are, and sheet.py reads them back."""

import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.formats.sheets import delimited, ods, xlsx
from facedown_host.formats.sheets.guard import guarded, no_formula
from facedown_host.formats.sheets.sheet import WORKBOOK_SUFFIXES, Row, Sheet, is_ods
from facedown_host.formats.sheets.values import UNSAVED, Amendment, HoldsFormula, Value

Rows = Sequence[Sequence[Value]]
_SPARE_COLUMNS = 8
_CONTENT = re.compile(r"xl/workbook\.xml|xl/worksheets/.*|content\.xml")
# Formulas, pictures, comments and hidden sheets: as .xlsx has them, and then as .ods does.
_UNSEEN = re.compile(
    rb'<(\w+:)?(f|drawing|legacyDrawing)[ >]| state="(h|veryH)idden"'
    rb'| table:formula=|<draw:|<office:annotation| table:display="false"'
)


def sheet_bytes(rows: Sequence[Sequence[str]], suffix: str, name: str) -> bytes:
    """A table or label set, for someone to fill in. In a workbook, a typed 3/2 stays text."""
    if suffix in WORKBOOK_SUFFIXES:
        return _new_workbook(rows, suffix, name, as_form=True)
    text = delimited.written(([*map(no_formula, row)] for row in rows), _delimiter(suffix), "\n")
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def list_bytes(rows: Rows, suffix: str, name: str) -> bytes:
    """A long list under a row of headings, in which numbers are numbers and text stays text."""
    if suffix in WORKBOOK_SUFFIXES:
        return _new_workbook(rows, suffix, name, as_form=False)
    return amended(b"", Sheet(name, "", [], _delimiter(suffix)), Amendment(rows))


def amended(
    data: bytes, sheet: Sheet, amendment: Amendment, guard: Callable[[str], str] = guarded
) -> bytes:
    """`data` is the file that `sheet` was read from."""
    try:
        if sheet.delimiter:
            return _amended_text(data, sheet.delimiter, amendment, guard)
        held = (row.number for row in reversed(sheet.rows) if set(row.cells) - {"", UNSAVED})
        cells = {**amendment.changed, **_numbered(amendment.added, next(held, 0) + 1)}
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return (ods.amend if is_ods(archive) else xlsx.amend)(archive, sheet.name, cells)
    except HoldsFormula as found:
        number, column = found.args
        problem = "needs changing, but holds a formula. Type plain text in its place."
        raise sheet.error(Row(number, ()), column, problem) from None
    except UnicodeEncodeError:
        raise UserError(
            f"{sheet.source}: its encoding has no way to hold the new letters."
            ' Save it as UTF-8 (in Excel, "CSV UTF-8"), and try again.'
        ) from None


def fill_in(path: Path, sheet: Sheet, cells: Mapping[int, Mapping[int, str]]) -> None:
    """Type these texts, by row and column, into a sheet of the file at `path`."""
    replace_file(path, amended(path.read_bytes(), sheet, Amendment([], cells), no_formula))


def has_only_values(path: Path) -> bool:
    """Whether it is free of what `read_sheets` does not see, so that it may be written afresh."""
    if not zipfile.is_zipfile(path):
        return True
    with zipfile.ZipFile(path) as archive:
        parts = [name for name in archive.namelist() if _CONTENT.fullmatch(name)]
        return not any(_UNSEEN.search(archive.read(name)) for name in parts)


def _amended_text(
    data: bytes, delimiter: str, amendment: Amendment, guard: Callable[[str], str]
) -> bytes:
    def typed(value: Value) -> Value:
        return guard(value) if isinstance(value, str) else value

    changed = {
        number: {column: typed(value) for column, value in row.items()}
        for number, row in amendment.changed.items()
    }
    added = ([*map(typed, row)] for row in amendment.added)
    return delimited.amend(data, delimiter, added, changed)


def _numbered(rows: Rows, first: int) -> dict[int, dict[int, Value]]:
    return {
        number: {column: value for column, value in enumerate(row) if value != ""}
        for number, row in enumerate(rows, first)
    }


def _delimiter(suffix: str) -> str:
    return "\t" if suffix == ".tsv" else ","


def _new_workbook(rows: Rows, suffix: str, name: str, as_form: bool) -> bytes:
    longest = [0] * (max(map(len, rows)) + (_SPARE_COLUMNS if as_form else 0))
    for row in rows[:100]:
        for column, value in enumerate(row):
            longest[column] = max(longest[column], len(str(value)))
    widths = [min(60, max(14, letters + 2)) for letters in longest]
    cells = _numbered(rows, 1)
    if as_form:  # LibreOffice leaves unformatted any column that no row reaches
        cells = {number: {len(widths) - 1: ""} | row for number, row in cells.items()}
    kind = ods if suffix == ".ods" else xlsx
    with zipfile.ZipFile(io.BytesIO(kind.blank(name, widths, as_form))) as archive:
        return bytes(kind.amend(archive, name, cells))
