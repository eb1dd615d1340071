"""Excel's workbooks. openpyxl reads them and starts new ones, but never saves a user's.

It would redraw the charts in its own way, and drop shapes, newer conditional formats and all else
that it does not know. So a change is made in the XML of one sheet, and the other parts are copied.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.xml.constants import ARC_STYLE, SHEET_MAIN_NS, XML_NS

from facedown_host.formats.sheets.guard import guarded
from facedown_host.formats.sheets.values import LAST_ROW, Amendment, HoldsFormula, Tab, Value

_SPARE_ROWS = 8
_NS = f"{{{SHEET_MAIN_NS}}}"
_STYLE = f'<xf xmlns="{SHEET_MAIN_NS}" fontId="0" fillId="0" borderId="0" xfId="0"'
# Number format 49 is Text. A quote prefix is the apostrophe that keeps a cell text when edited.
_AS_TEXT = f"""{_STYLE} numFmtId="49" applyNumberFormat="1" applyAlignment="1"
    ><alignment vertical="top" wrapText="1"/></xf>"""
_QUOTED = f'{_STYLE} numFmtId="0" quotePrefix="1"/>'
_HAS_FORMULA = re.compile(rb"<(\w+:)?f[ >]")


def visible_tabs(data: bytes) -> list[Tab]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    return [(tab.title, _rows(tab)) for tab in book.worksheets if tab.sheet_state == "visible"]


def _rows(tab: Any) -> Iterator[tuple[int, Sequence[object]]]:
    tab.reset_dimensions()  # the size that a sheet declares may be wrong
    for number, row in enumerate(tab.iter_rows(max_row=LAST_ROW, values_only=True), 1):
        # Formatting can add thousands of empty cells, too many to look at one by one.
        if filled := len(row) - row.count(None):
            end = filled
            while len(head := row[:end]) - head.count(None) < filled:
                end *= 2
            yield number, head[: max(n for n, value in enumerate(head, 1) if value is not None)]


def form(rows: Sequence[Sequence[str]], name: str, widths: Sequence[int]) -> bytes:
    """Every cell is formatted as text, spare ones too, so that a typed 3/2 is never a date."""
    cells = {
        number: dict.fromkeys(range(len(widths)), "") | dict(enumerate(row))
        for number, row in enumerate([*rows, *[[]] * _SPARE_ROWS], 1)
    }
    return amend(blank(name, widths, freeze=False), name, 0, Amendment([], cells, as_form=True))


def blank(name: str, widths: Sequence[int], freeze: bool = True) -> bytes:
    """With `freeze`, the first row stays in view."""
    book = openpyxl.Workbook()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = name, "A2" if freeze else None
    for column, width in enumerate(widths, 1):
        tab.column_dimensions[get_column_letter(column)].width = width
    book.save(out := io.BytesIO())
    return out.getvalue()


def amend(data: bytes, name: str, last_row: int, amendment: Amendment) -> bytes:
    reader = ExcelReader(io.BytesIO(data), read_only=True)
    reader.read_manifest()
    reader.read_workbook()
    paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    parts = {path: reader.archive.read(path) for path in reader.archive.namelist()}

    cells = dict(amendment.changed)
    for number, row in enumerate(amendment.added, last_row + 1):
        cells[number] = {column: value for column, value in enumerate(row) if value != ""}
    parts[ARC_STYLE], style = _with_style(
        parts[ARC_STYLE], _AS_TEXT if amendment.as_form else _QUOTED
    )
    parts[paths[name]] = _with_cells(parts[paths[name]], cells, style, amendment.as_form)
    if not amendment.as_form:  # a form's payouts may be formulas, whose results are needed
        parts |= {path: _without_results(parts[path]) for path in paths.values()}

    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, part in parts.items():
            archive.writestr(path, part)
    return out.getvalue()


def _with_style(xml: bytes, wanted: str) -> tuple[bytes, int]:
    """The workbook's styles with `wanted` among them, and the number that cells know it by."""
    root, style = etree.fromstring(xml), etree.fromstring(wanted)
    styles = root.find(f"{_NS}cellXfs")
    known = [[dict(tag.attrib) for tag in each.iter()] for each in (*styles, style)]
    if (number := known.index(known[-1])) == len(styles):
        styles.append(style)
        styles.set("count", str(len(styles)))
    return _xml(root), number


def _with_cells(
    xml: bytes, values: Mapping[int, Mapping[int, Value]], text_style: int, as_form: bool
) -> bytes:
    root = etree.fromstring(xml)
    etree.strip_elements(root, f"{_NS}dimension")  # optional, and about to be wrong
    for number, row in _children(root.find(f"{_NS}sheetData"), "row", list(values), int):
        row.set("r", str(number))
        row.attrib.pop("spans", None)  # likewise
        columns = [column + 1 for column in values[number]]
        for column, cell in _children(row, "c", columns, lambda r: coordinate_to_tuple(r)[1]):
            if cell.find(f"{_NS}f") is not None:
                raise HoldsFormula(number, column - 1)
            value = values[number][column - 1]
            needs_style = as_form or (isinstance(value, str) and guarded(value) != value)
            style = int(cell.get("s", 0)) or (text_style if needs_style else 0)
            cell.clear()
            cell.set("r", f"{get_column_letter(column)}{number}")
            if style:
                cell.set("s", str(style))
            _put(cell, value)
    return _xml(root)


def _children(
    parent: Any, tag: str, wanted: list[int], number_in: Callable[[str], int]
) -> list[tuple[int, Any]]:
    """The rows or cells with these numbers. Any that are missing are made, each in its place."""
    children, number = {}, 0
    for child in parent.iterchildren(_NS + tag):
        number = number_in(child.get("r")) if child.get("r") else number + 1
        children[number] = child
    children |= {n: etree.SubElement(parent, _NS + tag) for n in wanted if n not in children}
    parent.extend(children[n] for n in sorted(children))
    return [(n, children[n]) for n in wanted]


def _put(cell: Any, value: Value) -> None:
    if isinstance(value, int):
        etree.SubElement(cell, f"{_NS}v").text = str(value)
    elif value:
        cell.set("t", "inlineStr")
        text = etree.SubElement(etree.SubElement(cell, f"{_NS}is"), f"{_NS}t")
        text.text = ILLEGAL_CHARACTERS_RE.sub("", value)
        if "\n" in value:
            text.set(f"{{{XML_NS}}}space", "preserve")


def _without_results(xml: bytes) -> bytes:
    """A spreadsheet shows a formula's saved result, however stale. With none, it works it out."""
    if not _HAS_FORMULA.search(xml):
        return xml
    root = etree.fromstring(xml)
    for formula in list(root.iter(f"{_NS}f")):
        etree.strip_elements(formula.getparent(), f"{_NS}v")
    return _xml(root)


def _xml(root: Any) -> bytes:
    return bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True))
