"""What the readers and writers of each kind of spreadsheet file have in common."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384  # of Excel and of LibreOffice

# A sheet's name, and its rows that hold something: each one's number from 1, and its values.
Tab = tuple[str, Iterator[tuple[int, Sequence[object]]]]
Value = str | int


class TooLarge(Exception):
    """A workbook unfolds to far more than its file could hold."""


class HoldsFormula(Exception):
    """A cell that was to be changed holds a formula. The arguments are its row and column."""


@dataclass(frozen=True)
class Amendment:
    """What to change in one sheet. All else in its file stays as it is."""

    added: Sequence[Sequence[Value]]  # rows for the end
    changed: Mapping[int, Mapping[int, Value]] = field(default_factory=dict)  # by row and column
    as_form: bool = False  # whether people will type in the changed cells
