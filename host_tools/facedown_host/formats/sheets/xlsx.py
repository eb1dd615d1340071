"""Excel's workbooks. openpyxl starts new ones; `markup` says why it reads and saves none."""

import datetime
import functools
import io
import posixpath
import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from facedown_host.formats.sheets import markup
from facedown_host.formats.sheets.markup import Splice, attributes, opened, parsed, part, spans
from facedown_host.formats.sheets.values import (
    UNSAVED,
    Date,
    HoldsFormula,
    Tab,
    Value,
    clean,
    column_letters,
    shown,
)

_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}  # built in
_ROW_NUMBER = re.compile(rb"""<[^<]*?\sr=["'](\d+)""")
_CODED_LETTER = "_(x[0-9A-Ca-cE-Fe-f][0-9A-Fa-f]{3})_"  # a carriage return is _x000D_


class _Book:
    """Where a workbook's parts are, and what its cells refer to."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.path = next(path for _, kind, path in self._links("") if kind == "officeDocument")
        root, links = parsed(part(archive, self.path)), self._links(self.path)
        tabs = {key: path for key, kind, path in links if kind == "worksheet"}
        self.visible = {
            tab.attrib["name"]: tabs[value]
            for tab in root.iterfind("sheets/sheet")
            for name, value in tab.items()
            if name.endswith(":id") and value in tabs and tab.get("state", "visible") == "visible"
        }
        from_1904 = any(each.get("date1904") in ("1", "true") for each in root.iter("workbookPr"))
        self.day_0 = datetime.datetime(*((1904, 1, 1) if from_1904 else (1899, 12, 30)))
        self.parts = {kind: path for _, kind, path in links}

    def _links(self, path: str) -> list[tuple[str, str, str]]:
        """The id, kind and path of each part that the one at `path` refers to."""
        folder, name = posixpath.split(path)
        links = parsed(part(self.archive, posixpath.join(folder, "_rels", f"{name}.rels")))
        return [
            (
                link.attrib["Id"],
                link.attrib["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in links
        ]

    def _part(self, kind: str) -> Element:
        return parsed(part(self.archive, self.parts[kind]) if kind in self.parts else b"<none/>")

    @functools.cached_property
    def strings(self) -> list[str]:
        return [_text(string) for string in self._part("sharedStrings").iter("si")]

    @functools.cached_property
    def date_styles(self) -> set[int]:
        styles, dates = self._part("styles"), set(_DATE_FORMATS)
        for own in styles.iterfind("numFmts/numFmt"):
            letters = re.sub(r'"[^"]*"|\[[^]]{3,}\]|[\\_*].', "", own.attrib["formatCode"])
            is_date = re.search("[dmyhs]", letters.replace("General", ""), re.IGNORECASE)
            if is_date:
                dates.add(int(own.attrib["numFmtId"]))
            else:
                dates.discard(int(own.attrib["numFmtId"]))
        formats = enumerate(styles.iterfind("cellXfs/xf"))
        return {style for style, each in formats if int(each.get("numFmtId", 0)) in dates}

    def value(self, cell: Element) -> str:
        kind, saved = cell.get("t", "n"), cell.findtext("v")
        if (inline := cell.find("is")) is not None:
            return _text(inline)
        if not saved:
            is_empty_text = kind == "str" and saved is not None
            return "" if cell.find("f") is None or is_empty_text else UNSAVED
        if kind == "n" and int(cell.get("s", 0)) in self.date_styles and 0 <= float(saved) < 2e6:
            moment = self.day_0 + datetime.timedelta(seconds=round(float(saved) * 86_400))
            return Date(
                str(moment if float(saved) >= 1 else moment.time()).removesuffix(" 00:00:00")
            )
        if kind == "s":
            return self.strings[int(saved)]
        if kind == "b":
            return str(saved == "1")
        if kind == "d":
            return Date(saved)
        return shown(saved) if kind == "n" else _decoded(saved)


def _text(string: Element) -> str:
    runs = [*string.iterfind("t"), *string.iterfind("r/t")]
    return _decoded("".join(run.text or "" for run in runs))


def _decoded(text: str) -> str:
    return clean(re.sub(_CODED_LETTER, lambda code: chr(int(code[1][1:], 16)), text))


class _Grid:
    """One sheet's XML, cut into rows and cells."""

    def __init__(self, xml: bytes) -> None:
        self.xml = xml
        root = re.search(rb"<(\w+:|)worksheet", xml)
        self.prefix = root[1] if root else b""
        self.data = next(spans(xml, self.prefix + b"sheetData"))
        # A cell's address is left out of its piece, so that equal cells are equal bytes.
        self.cell = re.compile(rb'<%sc(?=[\s/>])(?: r="([A-Z]{1,3})\d+")?' % self.prefix)

    def rows(self) -> Iterator[tuple[int, int, int]]:
        """Each row's number, start and end."""
        number = 0
        for start, end in spans(self.xml, self.prefix + b"row", self.data):
            number = int(own[1]) if (own := _ROW_NUMBER.match(self.xml, start)) else number + 1
            yield number, start, end

    def pieces(self, row: bytes) -> Iterator[tuple[bytes | None, bytes]]:
        """Each cell's column letters, if they come first in its tag, and the rest of its XML."""
        cut = self.cell.split(row.removesuffix(b"</%srow>" % self.prefix))
        return zip(cut[1::2], cut[2::2], strict=True)

    def element(self, rest: bytes) -> Element:
        return parsed(b"<row><%sc%s</row>" % (self.prefix, rest))[0]

    def column(self, rest: bytes, following: int) -> int:
        """Of a cell whose address comes later in its tag, or is left out."""
        address = self.element(rest).get("r")
        return _column(address.rstrip("0123456789").encode()) if address else following


@functools.cache
def _column(letters: bytes) -> int:
    return functools.reduce(lambda number, letter: number * 26 + letter - 64, letters[:3], 0) - 1


def visible_tabs(archive: ZipFile) -> list[Tab]:
    book = _Book(archive)
    return [(name, _rows(book, path)) for name, path in book.visible.items()]


def _rows(book: _Book, path: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    grid = _Grid(part(book.archive, path))
    value = functools.lru_cache(markup.CELLS_REMEMBERED)(lambda xml: book.value(grid.element(xml)))
    for number, start, end in grid.rows():
        cells: list[str] = []
        column = -1
        for letters, rest in grid.pieces(grid.xml[start:end]):
            column = _column(letters) if letters else grid.column(rest, column + 1)
            if text := value(rest):
                if column > len(cells):
                    cells += [""] * (column - len(cells))
                cells.append(text)
        if cells:
            yield number, tuple(cells)


def blank(name: str, widths: Sequence[int], as_form: bool) -> bytes:
    """A form's columns are formatted as text. A list's first row stays in view."""
    import openpyxl
    from openpyxl.styles import Alignment

    book = openpyxl.Workbook()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = name, None if as_form else "A2"
    for place, width in enumerate(widths):
        column = tab.column_dimensions[column_letters(place)]
        column.width = width
        if as_form:
            column.number_format, column.alignment = "@", Alignment(vertical="top", wrap_text=True)
    book.save(out := io.BytesIO())
    return out.getvalue()


def amend(archive: ZipFile, name: str, cells: Mapping[int, Mapping[int, Value]]) -> bytes:
    book = _Book(archive)
    grid = _Grid(part(archive, book.visible[name]))
    sheet = markup.spliced(grid.xml, _splices(grid, cells))
    # Totals keep their saved results, which new rows may outdate. Ask Excel to work them out again.
    settings = markup.without(part(archive, book.path), b"fullCalcOnLoad")
    settings = re.sub(rb"<(\w+:)?calcPr\b", rb'\g<0> fullCalcOnLoad="1"', settings)
    return markup.repacked(archive, {book.visible[name]: sheet, book.path: [settings]})


def _splices(grid: _Grid, cells: Mapping[int, Mapping[int, Value]]) -> Iterator[Splice]:
    xml, prefix, (first, last) = grid.xml, grid.prefix, grid.data
    for start, end in spans(xml, prefix + b"dimension", (0, first)):
        yield start, end, b""  # optional, and about to be wrong
    styles = {
        column - 1: own["style"]
        for start, _ in spans(xml, prefix + b"col", (0, first))
        if "style" in (own := attributes(xml, start))
        for column in range(int(own["min"]), min(int(own["max"]), 1000) + 1)
    }
    wanted, empty = deque(sorted(cells)), b"<%srow/>" % prefix
    tag, end = opened(xml, first)
    yield first, end, tag + b">"
    for number, start, end in grid.rows():
        while wanted and wanted[0] <= number:
            row = wanted.popleft()
            old = xml[start:end] if row == number else empty
            yield start, end if row == number else start, _row(grid, old, row, cells[row], styles)
    for row in wanted:
        yield end, end, _row(grid, empty, row, cells[row], styles)
    yield end, last, b"</%ssheetData>" % prefix


def _row(
    grid: _Grid, old: bytes, number: int, values: Mapping[int, Value], styles: Mapping[int, str]
) -> bytes:
    """A changed cell keeps its style, and a new one takes its column's."""
    cells, column = {}, -1
    for letters, rest in grid.pieces(old):
        column = _column(letters) if letters else grid.column(rest, column + 1)
        cells[column] = rest if letters else markup.without(rest, b"r")
    for column, value in values.items():
        style = styles.get(column)
        if column in cells:
            if (cell := grid.element(cells[column])).find("f") is not None:
                raise HoldsFormula(number, column)
            style = cell.get("s")
        cells[column] = _cell(grid.prefix, value, style)
    tag = markup.without(opened(old)[0], b"(?:r|spans)") + b' r="%d">' % number
    return b"".join(
        [
            tag,
            *(
                b'<%sc r="%s%d"%s' % (grid.prefix, column_letters(column).encode(), number, rest)
                for column, rest in sorted(cells.items())
            ),
            b"</%srow>" % grid.prefix,
        ]
    )


@functools.lru_cache(maxsize=4096)
def _cell(prefix: bytes, value: Value, style: str | None) -> bytes:
    """All of a cell that follows its address."""
    start = b' s="%d"' % int(style) if style else b""
    if value == "":
        return start + b"/>"
    if isinstance(value, int):
        xml = b"><v>%d</v></c>" % value
    else:
        text = markup.escaped(re.sub(f"(?={_CODED_LETTER})", "_x005F", value))
        space = b' xml:space="preserve"' if "\n" in value else b""
        xml = b' t="inlineStr"><is><t%s>%s</t></is></c>' % (space, text)
    return start + re.sub(b"</?", lambda bracket: bracket[0] + prefix, xml)
