"""CSV and TSV files: finding the delimiter, reading records, and adding to a file in place."""

import codecs
import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from facedown_host.common.errors import UserError
from facedown_host.common.files import text_and_encoding
from facedown_host.formats.sheets.guard import guarded, no_formula
from facedown_host.formats.sheets.values import Amendment, Value

_DELIMITERS = "\t;,|"
_STATED = re.compile(r'"?sep=(.)"?(?:\r\n?|\n)')  # Excel obeys this first line, and hides it
_QUOTED = r' *"(?:[^"]|"")*+"'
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


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def records(text: str, delimiter: str, source: str) -> Iterator[tuple[list[str], int, int]]:
    """Each record's cells, and where in `text` it starts and ends."""
    lines = io.StringIO(text, newline="")
    start = lines.seek(stated.end() if (stated := _STATED.match(text)) else 0)
    try:
        for cells in _reader(lines, delimiter):
            end = lines.tell()
            if end == len(text) or text.find("\n", start, end - 1) >= 0:
                _check_quotes(text, start, delimiter, source)
            yield cells, start, end
            start = end
    except (csv.Error, ValueError) as error:  # a cell too long, or a delimiter that cannot be one
        _check_quotes(text, start, delimiter, source)
        raise UserError(f"{source}: line {_line(text, start)}: {error}.") from None


def _cells_as_typed(text: str, start: int, delimiter: str) -> Iterator[re.Match[str]]:
    """The cells of the record at `start`: each one's part in quotes, if any, and the rest."""
    cell = re.compile(rf"({_QUOTED})?([^{re.escape(delimiter)}\r\n]*)")
    while found := cell.match(text, start):
        yield found
        if not text.startswith(delimiter, found.end()):
            return
        start = found.end() + 1


def _check_quotes(text: str, start: int, delimiter: str, source: str) -> None:
    """A stray quote swallows all up to the next one, and Python's reader makes no complaint."""
    cells = list(_cells_as_typed(text, start, delimiter))
    for cell in cells:
        quoted, rest = cell[1] or "", cell[2].strip()
        if "\n" in quoted:
            # The quote that ends it may be one that opens another cell, or a ditto mark.
            breaks = quoted.count(delimiter) - quoted.count(f"{delimiter} ")
            is_open = bool(rest) or _WIDE <= len(cells) <= breaks + 1
        else:
            is_open = not quoted and cell[2].lstrip(" ").startswith('"')
        if is_open:
            opening = cell[0].strip().partition("\n")[0][:30]
            raise UserError(
                f"{source}: line {_line(text, cell.start())}: a quote opens at {opening} and is"
                " never closed. Close it or remove it, in a text editor."
            )


def _line(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def written(rows: Iterable[Sequence[Value]], delimiter: str, line_end: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=line_end).writerows(rows)
    return out.getvalue()


def amend(data: bytes, delimiter: str, amendment: Amendment) -> bytes:
    """The file's own bytes stay, even if its encoding was guessed wrongly.

    New rows follow its encoding and line ends. A letter that the encoding lacks becomes `?`.
    """
    text, encoding = text_and_encoding(data)
    mark = data[: len(data) - len(text.encode(encoding))]
    line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\r\n"
    guard = no_formula if amendment.as_form else guarded

    def typed(value: Value) -> str:
        return guard(value) if isinstance(value, str) else str(value)

    if text and not text.endswith(("\r", "\n")):
        text += line_end
    if changed := amendment.changed:
        missing = max(changed) - sum(1 for _ in records(text, delimiter, "the file"))
        text = "".join(_with_changes(text + line_end * missing, delimiter, changed, typed))
    text += written(([*map(typed, row)] for row in amendment.added), delimiter, line_end)
    if not data or (data.isascii() and not text.isascii()):
        mark = codecs.BOM_UTF8  # without it, Excel garbles accents
    return mark + text.encode(encoding, "replace")


def _with_changes(
    text: str,
    delimiter: str,
    changed: Mapping[int, Mapping[int, Value]],
    typed: Callable[[Value], str],
) -> Iterator[str]:
    done = 0
    for number, (_, start, _) in enumerate(records(text, delimiter, "the file"), 1):
        if number in changed:
            found = list(_cells_as_typed(text, start, delimiter))
            cells = [cell[0] for cell in found]
            for column, value in changed[number].items():
                cells += [""] * (column + 1 - len(cells))
                own = typed(value)
                cells[column] = own and written([[own]], delimiter, "\r\n").removesuffix("\r\n")
            yield text[done:start] + delimiter.join(cells)
            done = found[-1].end()
    yield text[done:]
