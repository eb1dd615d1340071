"""LibreOffice's workbooks.

The format folds equal neighbours into one cell or row with a count, so that a few bytes can stand
for a billion cells. Nothing here unfolds what is empty, and sheet.py limits the rest.
"""

import functools
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from facedown_host.formats.sheets import markup
from facedown_host.formats.sheets.markup import Span, attributes, opened, parsed, spans
from facedown_host.formats.sheets.values import (
    LAST_COLUMN,
    UNSAVED,
    Date,
    HoldsFormula,
    Tab,
    TooLarge,
    Value,
    clean,
    shown,
)

_ROW = b"table:table-row"
_CELL = re.compile(rb"<table:(?:covered-)?table-cell(?=[\s/>])")
_ROWS, _COLUMNS = "table:number-rows-repeated", "table:number-columns-repeated"
_MAX_SPACES = 32_767  # runs of spaces are folded too
_SPACE = "urn:oasis:names:tc:opendocument:xmlns"
_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_MANIFEST = f"""<manifest:manifest xmlns:manifest="{_SPACE}:manifest:1.0" manifest:version="1.2">
<manifest:file-entry manifest:full-path="/" manifest:media-type="{_TYPE}"/>
<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>
<manifest:file-entry manifest:full-path="styles.xml" manifest:media-type="text/xml"/>
<manifest:file-entry manifest:full-path="meta.xml" manifest:media-type="text/xml"/>
</manifest:manifest>"""
_EMPTY_PART = """<office:document-{1} xmlns:office="{0}:office:1.0" office:version="1.2">
<office:{1}/></office:document-{1}>"""
_CONTENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document-content office:version="1.2" xmlns:office="{0}:office:1.0"
 xmlns:table="{0}:table:1.0" xmlns:text="{0}:text:1.0" xmlns:style="{0}:style:1.0"
 xmlns:number="{0}:datastyle:1.0" xmlns:fo="{0}:xsl-fo-compatible:1.0"><office:automatic-styles>
<number:text-style style:name="as-text"><number:text-content/></number:text-style>
<style:style style:name="text" style:family="table-cell" style:data-style-name="as-text">
<style:table-cell-properties fo:wrap-option="wrap" style:vertical-align="top"/></style:style>
{styles}</office:automatic-styles><office:body><office:spreadsheet><table:table table:name="{name}">
{columns}<table:table-row><table:table-cell/></table:table-row></table:table></office:spreadsheet>
</office:body></office:document-content>"""
_WIDTH = """<style:style style:name="w{0}" style:family="table-column">
<style:table-column-properties style:column-width="{1}mm"/></style:style>"""


def visible_tabs(archive: ZipFile) -> list[Tab]:
    xml = markup.part(archive, "content.xml")
    return [(name, _rows(xml, table)) for name, table in _tables(xml)]


def _tables(xml: bytes) -> Iterator[tuple[str, Span]]:
    hidden = {
        attributes(xml, start)["style:name"]
        for start, end in spans(xml, b"style:style", (0, xml.index(b"<office:body")))
        if b'table:display="false"' in xml[start:end]
    }
    for table in spans(xml, b"table:table"):
        own = attributes(xml, table[0])
        if own.get("table:style-name") not in hidden:
            yield own.get("table:name", ""), table


def _rows(xml: bytes, table: Span) -> Iterator[tuple[int, tuple[str, ...]]]:
    read, number = functools.lru_cache(markup.CELLS_REMEMBERED)(_read_cell), 1
    for start, end in spans(xml, _ROW, table):
        cells: list[str] = []
        column = 0
        for text, count in map(read, _CELL.split(xml[start:end].removesuffix(b"</%s>" % _ROW))[1:]):
            if text:
                if column + count > LAST_COLUMN:
                    raise TooLarge
                cells += [""] * (column - len(cells)) + [text] * count
            column += count
        count = _count(attributes(xml, start), _ROWS)
        if cells:
            yield from ((each, tuple(cells)) for each in range(number, number + count))
        number += count


def _count(own: Mapping[str, str], repeated: str) -> int:
    return max(1, int(own.get(repeated, 1)))


def _read_cell(rest: bytes) -> tuple[str, int]:
    """The text and count of a cell, from all of it that follows the name of its tag."""
    cell = parsed(b"<table:table-cell" + rest.replace(b"</table:covered-", b"</table:"))
    lines = [_line(line) for line in cell.iterfind("p")]
    text = clean(cell.get("office:string-value") or "\n".join(lines))
    kind = cell.get("office:value-type")
    if kind in ("date", "time"):
        text = Date(cell.get("office:date-value", text).replace("T", " ").removesuffix(" 00:00:00"))
    elif kind == "boolean":
        text = cell.attrib["office:boolean-value"].capitalize()
    elif (number := cell.get("office:value")) and not text.startswith(("#", "Err:")):
        text = shown(number)
    elif cell.get("table:formula") and not (text or kind or lines):
        text = UNSAVED
    return text, _count(cell.attrib, _COLUMNS)


def _line(words: Element) -> str:
    if (spaces := _count(words.attrib, "text:c")) > _MAX_SPACES:
        raise TooLarge
    own = {"s": " " * min(spaces, 80), "tab": "\t", "line-break": "\n"}.get(words.tag, words.text)
    return (own or "") + "".join(_line(inner) + (inner.tail or "") for inner in words)


def blank(name: str, widths: Sequence[int], as_form: bool) -> bytes:
    """A form's columns are formatted as text."""
    as_text = ' table:default-cell-style-name="text"' if as_form else ""
    content = _CONTENT.format(
        _SPACE,
        name=markup.escaped(name).decode(),
        styles="".join(_WIDTH.format(width, width * 2) for width in sorted(set(widths))),
        columns="".join(f'<table:table-column table:style-name="w{w}"{as_text}/>' for w in widths),
    )
    with ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", _TYPE)
        archive.writestr("META-INF/manifest.xml", _MANIFEST)
        archive.writestr("content.xml", content)
        for part in ("styles", "meta"):
            archive.writestr(f"{part}.xml", _EMPTY_PART.format(_SPACE, part))
    return out.getvalue()


def amend(archive: ZipFile, name: str, cells: Mapping[int, Mapping[int, Value]]) -> bytes:
    xml = markup.part(archive, "content.xml")
    rows = spans(xml, _ROW, dict(_tables(xml))[name])
    splices = _splices(
        xml,
        rows,
        _ROW,
        _ROWS,
        [n - 1 for n in cells],
        lambda n, old: _row(old, n + 1, cells[n + 1]),
    )
    return markup.repacked(archive, {"content.xml": markup.spliced(xml, splices)})


def _splices(
    xml: bytes,
    runs: Iterable[Span],
    tag: bytes,
    repeated: str,
    places: Iterable[int],
    changed: Callable[[int, bytes], bytes],
) -> Iterator[markup.Splice]:
    """Change the rows, or a row's cells, at these places. A folded run is cut round each."""
    wanted, place, end = deque(sorted(places)), 0, len(xml)

    def cut(run: bytes, count: int) -> Iterator[bytes]:
        start, inside = opened(run)
        start = markup.without(start, repeated.encode())
        rest = run[inside - 2 :] if run[:inside].endswith(b"/>") else run[inside - 1 :]
        done, last = place, place + count
        while done < last:
            if wanted and wanted[0] == done:
                yield changed(wanted.popleft(), start + rest)
                done += 1
            else:
                same = min(wanted[0] if wanted else last, last) - done
                yield b'%s %s="%d"%s' % (start, repeated.encode(), same, rest)
                done += same

    for start, end in runs:
        count = _count(attributes(xml, start), repeated)
        if wanted and wanted[0] < place + count:
            yield start, end, b"".join(cut(xml[start:end], count))
        place += count
    if wanted:
        yield from ((end, end, new) for new in cut(b"<%s/>" % tag, wanted[-1] + 1 - place))


def _row(old: bytes, number: int, values: Mapping[int, Value]) -> bytes:
    def changed(column: int, cell: bytes) -> bytes:
        own = attributes(cell) if b" " in cell else {}
        if "table:formula" in own:
            raise HoldsFormula(number, column)
        return _cell(values[column], own.get("table:style-name"))

    tag, inside = opened(old)
    cells = old[inside:].removesuffix(b"</%s>" % _ROW)
    starts = [found.start() for found in _CELL.finditer(cells)]
    runs = zip(starts, [*starts[1:], len(cells)], strict=False)
    splices = _splices(cells, runs, b"table:table-cell", _COLUMNS, values, changed)
    return b"%s>%s</%s>" % (tag, b"".join(markup.spliced(cells, splices)), _ROW)


@functools.lru_cache(maxsize=4096)
def _cell(value: Value, style: str | None) -> bytes:
    own = b' table:style-name="%s"' % markup.escaped(style) if style else b""
    if value == "":
        return b"<table:table-cell%s/>" % own
    kind = b'"float" office:value="%d"' % value if isinstance(value, int) else b'"string"'
    text = re.sub(b"(?<= ) ", b"<text:s/>", markup.escaped(str(value)))
    lines = b"".join(b"<text:p>%s</text:p>" % line for line in text.split(b"\n"))
    return b"<table:table-cell%s office:value-type=%s>%s</table:table-cell>" % (own, kind, lines)
