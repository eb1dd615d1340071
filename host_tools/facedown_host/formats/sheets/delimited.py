"""CSV and TSV files: finding the delimiter, reading records, and adding to a file in place."""

import codecs
import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from facedown_host.common.errors import UserError
from facedown_host.common.files import text_and_encoding
from facedown_host.formats.sheets.values import Value

_DELIMITERS = "\t;,|"
_STATED = re.compile(r'"?sep=(.)"?(?:\r\n?|\n)')  # Excel obeys this first line, and hides it
_WIDE = 6  # columns: enough that a line of prose is not mistaken for a row


def find_delimiter(text: str) -> str:
    if stated := _STATED.match(text):
        return stated[1]
    return max(_DELIMITERS, key=lambda each: _fit(text[:20_000], each))


def _fit(sample: str, delimiter: str) -> int:
    """The true delimiter splits the most rows, headings included, and splits them alike.

    csv.Sniffer is no use here, since payout cells hold commas and semicolons themselves.
    """
    rows = list(itertools.islice(_reader(io.StringIO(sample), delimiter), 60))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    torn_quotes = sum(any(cell.count('"') % 2 for cell in row) for row in rows)
    return widths.total() + max(widths.values(), default=0) - torn_quotes


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def records(text: str, delimiter: str, source: str) -> Iterator[tuple[list[str], int, int]]:
    """Each record's cells, and where in `text` it starts and ends."""
    lines = io.StringIO(text, newline="")
    start = lines.seek(stated.end() if (stated := _STATED.match(text)) else 0)
    try:
        for cells in _reader(lines, delimiter):
            end = lines.tell()
            if end == len(text) or text.find("\n", start, end - 1) >= 0:
                _check_quotes(text[start:end], cells, delimiter)
            yield cells, start, end
            start = end
    except (csv.Error, ValueError):  # or a cell too long, which only an open quote makes
        line = text.count("\n", 0, start) + 1
        raise UserError(
            f"{source}: line {line}: a quote opens and is never closed."
            " Close it or remove it, in a text editor."
        ) from None


def _check_quotes(record: str, cells: list[str], delimiter: str) -> None:
    """A stray quote swallows all up to the next one, and only a strict reader complains.

    A strict reader also refuses `"So" she said`, so only cells of several lines are put to it.
    """
    if folded := [cell for cell in cells if "\n" in cell]:
        list(_reader([re.sub('" +', '"', record)], delimiter, strict=True))
    # Two ditto marks make a well-formed cell, with a whole row inside it.
    breaks = (cell.count(delimiter) - cell.count(f"{delimiter} ") for cell in folded)
    if _WIDE <= len(cells) <= max(breaks, default=0) + 1:
        raise csv.Error


def written(rows: Iterable[Sequence[Value]], delimiter: str, line_end: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=line_end).writerows(rows)
    return out.getvalue()


def amend(
    data: bytes,
    delimiter: str,
    added: Iterable[Sequence[Value]],
    changed: Mapping[int, Mapping[int, Value]],
) -> bytes:
    """Other rows keep their bytes, and new ones follow the file's encoding and line ends.

    If that encoding lacks a new letter, the file becomes UTF-8. Raises UnicodeEncodeError where
    that would spoil it, because its bytes show that its encoding is not the one that was guessed.
    """
    text, encoding = text_and_encoding(data, "surrogateescape")
    line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\r\n"
    if text and not text.endswith(("\r", "\n")):
        text += line_end
    if changed:
        text = "".join(_with_changes(text, delimiter, line_end, changed))
    text += written(added, delimiter, line_end)
    if data.startswith(codecs.BOM_UTF16_BE):
        text, encoding = f"\ufeff{text}", "utf-16-be"
    try:
        return text.encode(encoding if data else "utf-8-sig", "surrogateescape")
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")  # without the mark, Excel garbles accents


def _with_changes(
    text: str, delimiter: str, line_end: str, changed: Mapping[int, Mapping[int, Value]]
) -> Iterator[str]:
    done, old = 0, records(text, delimiter, "the file")
    for number in range(1, max(changed) + 1):
        cells, start, end = next(old, ([], len(text), len(text)))
        if number in changed or start == end:
            new = dict(enumerate(cells)) | dict(changed.get(number, {}))
            row = [new.get(column, "") for column in range(max(new, default=-1) + 1)]
            yield text[done:start] + written([row], delimiter, line_end)
            done = end
    yield text[done:]
