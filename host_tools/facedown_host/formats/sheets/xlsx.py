"""Excel's workbooks, through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter

from facedown_host.formats.sheets.guard import guarded
from facedown_host.formats.sheets.values import MAX_COLUMNS, MAX_ROW_NUMBER, Amendment, Tab, Value

_SPARE = 8  # rows and columns


def visible_tabs(data: bytes) -> list[Tab]:
    book = _open(data, read_only=True, data_only=True)
    return [(tab.title, _rows(tab)) for tab in book.worksheets if tab.sheet_state == "visible"]


def _open(data: bytes, **options: bool) -> Any:
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        return openpyxl.load_workbook(io.BytesIO(data), **options)


def _rows(tab: Any) -> Iterator[tuple[int, Sequence[object]]]:
    rows = tab.iter_rows(max_row=MAX_ROW_NUMBER, max_col=MAX_COLUMNS, values_only=True)
    for number, row in enumerate(rows, 1):
        if filled := len(row) - row.count(None):
            end = filled  # no nearer than this, and seldom much further
            while end - row[:end].count(None) < filled:
                end += 1
            yield number, row[:end]


def form(rows: Sequence[Sequence[str]], name: str, widths: Sequence[int]) -> bytes:
    """Every cell is formatted as text, spare ones too, so that a typed 3/2 is never a date."""
    book, tab = _new(name, widths)
    for column in range(len(widths)):
        texts = [row[column] if column < len(row) else "" for row in rows] + [""] * _SPARE
        for number, text in enumerate(texts, 1):
            _put(tab.cell(number, column + 1), text, as_form=True)
    return _saved(book)


def blank(name: str, widths: Sequence[int]) -> bytes:
    """For a long list, whose first row stays in view."""
    book, tab = _new(name, widths)
    tab.freeze_panes = "A2"
    return _saved(book)


def amend(data: bytes, name: str, last_row: int, amendment: Amendment) -> bytes:
    book = _open(data, rich_text=True)
    tab = book[name]
    for number, values in amendment.changed.items():
        for column, value in values.items():
            _put(tab.cell(number, column + 1), value, amendment.as_form)
    for number, row in enumerate(amendment.added, last_row + 1):
        for column, value in enumerate(row):
            if value != "":
                _put(tab.cell(number, column + 1), value, as_form=False)
    return _saved(book)


def survives_saving(data: bytes) -> bool:
    """openpyxl spoils charts, and drops the values that a spreadsheet worked out for formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if any("drawings/" in name for name in archive.namelist()):
            return False
        tabs = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        return not any(re.search(rb"<(\w+:)?f[ >]", tab) for tab in tabs)


def _put(cell: Any, value: Value, as_form: bool) -> None:
    if isinstance(value, int):
        cell.value = value
        return
    cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) or None
    cell.data_type = "s" if value else "n"  # so that a label such as =Walk is no formula
    if as_form:
        cell.number_format, cell.alignment = "@", Alignment(wrap_text=True, vertical="top")
    elif guarded(value) != value:
        cell.quotePrefix = True


def _new(name: str, widths: Sequence[int]) -> tuple[Any, Any]:
    book = openpyxl.Workbook()
    tab = book.worksheets[0]
    tab.title = name
    for column, width in enumerate(widths, 1):
        tab.column_dimensions[get_column_letter(column)].width = width
    return book, tab


def _saved(book: Any) -> bytes:
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
