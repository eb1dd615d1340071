"""LibreOffice's workbooks, through odfdo.

The format folds equal neighbours into one cell or row with a count, so that a few bytes can stand
for a billion cells. Nothing here unfolds what is empty, and sheet.py limits the rest.
"""

import functools
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from odfdo import Cell, Column, Document, Element, Style, Table

from facedown_host.formats.sheets.values import (
    LAST_COLUMN,
    Amendment,
    HoldsFormula,
    Tab,
    TooLarge,
    Value,
)

_ROWS = "descendant::table:table-row"
_CELLS = "table:table-cell|table:covered-table-cell"
_MAX_SPACES = 1_000_000  # runs of spaces are folded too
_INCHES_A_LETTER = 0.08
_TEXT_FORMAT = '<number:text-style style:name="as-text"><number:text-content/></number:text-style>'
_TEXT_CELL = """<style:style style:name="text" style:family="table-cell"
    style:data-style-name="as-text"><style:table-cell-properties fo:wrap-option="wrap"
    style:vertical-align="top"/></style:style>"""


def visible_tabs(data: bytes) -> list[Tab]:
    book = Document(io.BytesIO(data))
    if sum(abs(int(str(count))) for count in book.body.xpath("//text:s/@text:c")) > _MAX_SPACES:
        raise TooLarge
    tabs = [tab for tab in book.body.tables if not tab.style or book.get_table_displayed(tab)]
    return [(tab.name or "", _rows(tab)) for tab in tabs]


def _rows(tab: Table) -> Iterator[tuple[int, Sequence[object]]]:
    number = 1
    for row in tab.get_elements(_ROWS):
        count = _count(row, "table:number-rows-repeated")
        if values := _values(row):
            yield from ((each, values) for each in range(number, number + count))
        number += count


def _values(row: Element) -> list[object]:
    values: list[object] = []
    column = 0
    for cell in row.get_elements(_CELLS):
        end = column + _count(cell, "table:number-columns-repeated")
        if (value := _value(cell)) is not None:
            if end > LAST_COLUMN:
                raise TooLarge
            values += [None] * (column - len(values)) + [value] * (end - column)
        column = end
    return values


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get_attribute_string(attribute) or 1))


def _value(cell: Any) -> object:
    if (number := cell.get_attribute_string("office:value")) is not None:
        return float(number)
    if (value := cell.value) == "":  # an error, such as #DIV/0!, is only in what the cell shows
        return "".join(line.inner_text for line in cell.get_elements("text:p"))
    return value


def form(rows: Sequence[Sequence[str]], name: str, widths: Sequence[int]) -> bytes:
    """Every column is formatted as text, so that a typed 3/2 is never a date."""
    book, tab = _new(name, widths, "text")
    styles: Any = book.content.get_element("//office:automatic-styles")
    for style in (_TEXT_FORMAT, _TEXT_CELL):
        styles.append(Element.from_tag(style))
    # LibreOffice leaves unformatted any column that no row reaches.
    tab.extend_rows([_row([*row, *[""] * (len(widths) - len(row))]) for row in rows])
    return _saved(book)


def blank(name: str, widths: Sequence[int]) -> bytes:
    return _saved(_new(name, widths, None)[0])


def amend(data: bytes, name: str, last_row: int, amendment: Amendment) -> bytes:
    book = Document(io.BytesIO(data))
    tab = next(tab for tab in book.body.tables if tab.name == name)
    for number, values in amendment.changed.items():
        for column, value in values.items():
            old = tab.get_cell((column, number - 1), keep_repeated=False)
            if old.formula:
                raise HoldsFormula(number, column)
            tab.set_cell((column, number - 1), _cell(value, old.style))
    for place, row in enumerate(amendment.added, last_row):
        tab.set_row(place, _row(row), clone=False)
    return _saved(book)


def _row(values: Sequence[Value]) -> Any:
    cells = "".join(map(_cell_xml, values))
    return Element.from_tag(f"<table:table-row>{cells}</table:table-row>")


@functools.lru_cache(maxsize=4096)  # making a cell is slow, and a log repeats itself
def _cell_xml(value: Value) -> str:
    return _cell(value).serialize()


def _cell(value: Value, style: str | None = None) -> Cell:
    if isinstance(value, str):
        value = re.sub(r"[\0-\x08\x0b-\x1f]", "", value)  # XML cannot hold these
    return Cell(None if value == "" else value, style=style)


def _new(name: str, widths: Sequence[int], cell_style: str | None) -> tuple[Document, Table]:
    book, tab = Document("spreadsheet"), Table(name)
    book.body.clear()
    book.body.append(tab)
    for width in widths:
        style = Style("table-column", width=f"{width * _INCHES_A_LETTER:.2f}in")
        style_name = book.insert_style(style, automatic=True)
        tab.append_column(Column(default_cell_style=cell_style, style=style_name))
    return book, tab


def _saved(book: Document) -> bytes:
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
