"""The rows above a table that set its rules, such as `rounds | 6`, however they are laid out."""

import difflib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from facedown_host.formats.gamefile.schema import check_format
from facedown_host.formats.sheets.cells import (
    is_pair,
    read_chance,
    read_number,
    read_one_or_two,
    read_yes_or_no,
    refuse_thousands_point,
)
from facedown_host.formats.sheets.sheet import Row, Sheet, heading
from facedown_host.model.text import id_from_name, literal

READERS: dict[str, Callable[[str], Any]] = {
    "title": literal,
    "rounds": read_number,
    "continue": read_chance,
    "start": read_one_or_two,
    "floor": read_number,
    "cap": read_number,
    "less_is_better": read_yes_or_no,
    "zero_sum": read_yes_or_no,
    "cooperative": str,
    "format": read_number,
}
_ALIASES = {"starting_chips": "start", "start_chips": "start", "number_of_rounds": "rounds"}
_CAPTION = re.compile(r"(\d+) rounds?\.?|rounds (\d+)", re.IGNORECASE)
_SOUNDS_LIKE_ONE = re.compile(r"\d\W*(rounds?|chips)\b|\b(rounds|start|floor|cap)\b\D{0,9}\d", re.I)


@dataclass
class Setting:
    name: str
    row: Row
    column: int  # of its value, or of its name if it has none
    values: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return ", ".join(self.values)


def _name_and_value(text: str) -> tuple[str, str]:
    """`rounds`, `Rounds: 6` or `6 rounds`. The name is empty if this is no setting."""
    if caption := _CAPTION.fullmatch(text):
        return "rounds", caption[1] or caption[2]
    name, *inline = re.split(r"\s*[:=]\s*", text, maxsplit=1)
    name = _ALIASES.get(heading(name), heading(name))
    return (name, "".join(inline)) if name in READERS else ("", "")


def setting_in(row: Row) -> str:
    """The setting that a row starts with, if any. Two pairs side by side are a table's row."""
    if not (name := _name_and_value(row[row.filled()[0]])[0]):
        return ""
    return "" if any(is_pair(row[c]) and is_pair(row[c + 1]) for c in row.filled()) else name


def _heads_values(row: Row, below: Row) -> bool:
    """Whether `row` holds the names of settings, and `below` their values."""
    names = {column: _name_and_value(row[column]) for column in row.filled()}
    known = [name for name, inline in names.values() if name and not inline]
    is_alone = len(names) == len(known) == 1 and known != ["title"]
    may_be_pairs = ("start", "title", "continue")
    return (
        (len(known) > 1 or is_alone)
        and below.number == row.number + 1
        and set(below.filled()) <= set(names)
        and not setting_in(below)
        # Otherwise they are a table's headings: B may have choices called Floor and Cap.
        and all(names[c][0] in may_be_pairs for c in below.filled() if is_pair(below[c]))
    )


def _along(row: Row) -> Iterator[Setting]:
    """`title | Hunt | rounds | 6` is two settings. In `title | Start`, Start is a value."""
    filled, setting = row.filled(), Setting("", row, 0)
    for column in filled:
        name, inline = _name_and_value(row[column])
        if not setting.name or (name and setting.values and (inline or column != filled[-1])):
            yield (setting := Setting(name, row, column, [inline] if inline else []))
        else:
            setting.column = column
            setting.values.append(row[column])


def find_settings(rows: list[Row]) -> tuple[list[Setting], list[Row]]:
    """The settings among `rows`, and the rows that hold none."""
    settings: list[Setting] = []
    others, left = [], rows[::-1]
    while left:
        row = left.pop()
        if left and _heads_values(row, below := left[-1]):
            left.pop()
            for column in below.filled():
                if name := _name_and_value(row[column])[0]:
                    settings.append(Setting(name, below, column, [below[column]]))
                else:
                    others.append(Row(row.number, (*[""] * column, row[column], below[column])))
        elif setting_in(row):
            settings += _along(row)
        else:
            others.append(row)
    return [setting for setting in settings if setting.values], others


def read_settings(sheet: Sheet, rows: list[Row]) -> tuple[dict[str, Any], list[str]]:
    """What `rows` set, by name, and notes on rows that may have been meant to set something."""
    values: dict[str, Any] = {}
    settings, others = find_settings(rows)
    for setting in settings:
        name, row, column = setting.name, setting.row, setting.column
        if name in values:
            raise sheet.error(row, column, f"{name} is set twice. Remove one.")
        try:
            refuse_thousands_point(setting.text, sheet.delimiter == ";" and name != "title")
            values[name] = READERS[name](setting.text)
        except ValueError as problem:
            raise sheet.error(row, column, f"{name.replace('_', ' ')}: {problem}") from None
        if name == "cooperative":
            values[name] = id_from_name(setting.text, sheet.where(row, column))
    check_format(values, sheet.source)  # now, as a newer table may not read as one
    for row in (row for row in others if len(row.filled()) == 2):
        first = row.filled()[0]
        if near := difflib.get_close_matches(heading(row[first]), READERS, 1, 0.8):
            raise sheet.error(row, first, f"is not a setting. Did you mean {near[0]}?")
    return values, passed_over(sheet, others)


def passed_over(sheet: Sheet, rows: list[Row]) -> list[str]:
    """A note for each caption or footnote that looks like a name and a value."""
    names = ", ".join(READERS).replace("_", " ")
    return [
        f'{sheet.where(row, row.filled()[0])}: "{row[row.filled()[0]][:40]}" is not a setting, so'
        f" its row is ignored. Above the table, a cell may name {names}, with its value in the"
        " next."
        for row in rows
        if len(row.filled()) == 2 or _SOUNDS_LIKE_ONE.search(" ".join(row.cells))
    ]
