"""What .xlsx and .ods have in common: each is a zip archive of XML, with a tag for every cell.

A term's log has a million cells. The libraries make an object of each, which takes a gigabyte, and
when they save they drop charts and the results of formulas. So a sheet is cut at its row and cell
tags, only cells that differ are parsed, and a change is spliced in between the bytes that stay.
"""

import io
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

Span = tuple[int, int]
Splice = tuple[int, int, bytes]  # where bytes start and end, and what replaces them
CELLS_REMEMBERED = 50_000


def part(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as packed:
        shutil.copyfileobj(packed, unpacked := io.BytesIO())  # half the memory of `read`
    return unpacked.getvalue()


def parsed(xml: bytes) -> Element:
    """Tags lose their prefix, since a piece of a file does not say what prefixes stand for."""
    tree, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler = lambda tag, keys: tree.start(tag.rpartition(":")[2], keys)
    parser.EndElementHandler = tree.end
    parser.CharacterDataHandler = tree.data
    parser.Parse(xml, True)
    return tree.close()


def spans(xml: bytes, tag: bytes, within: Span | None = None) -> Iterator[Span]:
    """Where each element with this tag starts and ends. They must not hold one another."""
    opening, closing = re.compile(rb"<%s(?=[\s/>])[^<]*" % tag), b"</%s>" % tag
    end, last = within or (0, len(xml))
    while found := opening.search(xml, end, last):
        is_empty = found[0].rstrip().endswith(b"/>")
        end = found.end() if is_empty else xml.index(closing, found.end(), last) + len(closing)
        yield found.start(), end


def opened(xml: bytes, start: int = 0) -> tuple[bytes, int]:
    """The tag at `start` without its closing bracket, and where what follows it begins."""
    end = xml.find(b"<", start + 1)
    end = xml.rindex(b">", start, end if end > 0 else len(xml))
    return xml[start:end].removesuffix(b"/"), end + 1


def attributes(xml: bytes, start: int = 0) -> dict[str, str]:
    return parsed(opened(xml, start)[0] + b"/>").attrib


def without(tag: bytes, attribute: bytes) -> bytes:
    return re.sub(rb"""\s%s=("[^"]*"|'[^']*')""" % attribute, b"", tag)


def escaped(text: str) -> bytes:
    """XML has no way to hold most control codes."""
    return escape(re.sub(r"[\0-\x08\x0b-\x1f\ufffe\uffff]", "", text), {'"': "&quot;"}).encode()


def spliced(xml: bytes, splices: Iterable[Splice]) -> Iterator[bytes | memoryview]:
    """`splices` are in order, and do not overlap."""
    done = 0
    for start, end, new in splices:
        yield memoryview(xml)[done:start]
        yield new
        done = end
    yield memoryview(xml)[done:]


def repacked(archive: ZipFile, changed: Mapping[str, Iterable[bytes | memoryview]]) -> bytes:
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=2) as new:
        for entry in archive.infolist():
            if entry.filename in changed:
                with new.open(entry.filename, "w") as file:
                    file.writelines(changed[entry.filename])
            else:
                new.writestr(entry.filename, part(archive, entry.filename), entry.compress_type)
    return out.getvalue()
