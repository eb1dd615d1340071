"""What a cell can hold, whatever kind of file it is read from or written to."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

LAST_COLUMN = 16_384  # of Excel and of LibreOffice
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff\x1a"))

# A sheet's name, and its rows that hold something: each one's number from 1, and its cells.
Tab = tuple[str, Iterator[tuple[int, tuple[str, ...]]]]
Value = str | int


class Date(str):
    """The text of a workbook's cell that holds a date or a time."""


class Unsaved(str):
    """The text of a formula that was saved without its result."""


UNSAVED = Unsaved("#NO RESULT")


class TooLarge(Exception):
    """A workbook unfolds to far more than its file could hold."""


class HoldsFormula(Exception):
    """A cell that was to be changed holds a formula. The arguments are its row and column."""


@dataclass(frozen=True)
class Amendment:
    """What to change in one sheet. All else in its file stays as it is."""

    added: Sequence[Sequence[Value]]  # rows for the end
    changed: Mapping[int, Mapping[int, Value]] = field(default_factory=dict)  # by row and column


@functools.lru_cache(maxsize=4096)  # a long log repeats itself, and so shares its strings
def clean(text: str) -> str:
    """A cell's text without what its author could not see."""
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE).replace("\xa0", " ").strip()
    text = re.sub(r"\r\n?", "\n", text)
    # An apostrophe is how a spreadsheet is told that what follows is no formula.
    return text[1:] if re.match(r"'[=+\-@]", text) else text


def shown(number: str) -> str:
    """A stored number as the spreadsheet shows it: 0.1 + 0.2 is 0.3."""
    return f"{float(number):.15g}"


def column_letters(column: int) -> str:
    """A for 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)
