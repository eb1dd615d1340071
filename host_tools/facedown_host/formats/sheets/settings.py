"""The rows above a table that set its rules, such as `rounds | 6`, however they are laid out."""

import difflib
import re
from typing import Any

from facedown_host.formats.gamefile.schema import check_format
from facedown_host.formats.sheets.cells import (
    YES_OR_NO,
    is_pair,
    read_number,
    read_one_or_two,
    refuse_thousands_point,
)
from facedown_host.formats.sheets.sheet import Row, Sheet, heading
from facedown_host.model.text import id_from_name, literal

SETTINGS = ("format", "title", "rounds", "start", "floor", "cap", "less_is_better", "cooperative")
_ALIASES = {"starting_chips": "start", "start_chips": "start", "number_of_rounds": "rounds"}


def setting_in(row: Row) -> tuple[str, list[str]] | None:
    """A row's setting and its values, whether in cells of their own or as `rounds: 6`."""
    first, *values = (row[column] for column in row.filled())
    name, inline = _name_and_value(first)
    return (name, [*filter(None, [inline]), *values]) if name in SETTINGS else None


def _name_and_value(text: str) -> tuple[str, str]:
    name, *inline = re.split(r"\s*[:=]\s*", text, maxsplit=1)
    return _ALIASES.get(heading(name), heading(name)), "".join(inline)


def one_setting_a_row(rows: list[Row]) -> list[Row]:
    """Settings may also run across the sheet: in one row, or as names with their values below.

    Each is given a row of its own here, in which its value keeps its address.
    """
    apart: list[Row] = []
    for place, row in enumerate(rows):
        if place and _heads_values(rows[place - 1], row):
            names = rows[place - 1]
            apart = [other for other in apart if other.number != names.number]
            apart += [_named_from_above(row, column, names[column]) for column in row.filled()]
        else:
            apart += _split(row) if setting_in(row) else [row]
    return apart


def _heads_values(row: Row, below: Row) -> bool:
    """Whether `row` holds the names of settings, and `below` their values."""
    names = {column: _name_and_value(row[column]) for column in row.filled()}
    known = [name for name, inline in names.values() if name in SETTINGS and not inline]
    is_alone = len(names) == len(known) == 1 and known != ["title"]
    return (
        (len(known) > 1 or is_alone)
        and below.number == row.number + 1
        and set(below.filled()) <= set(names)
        and not setting_in(below)
        # Otherwise they are a table's headings: B may have choices called Floor and Cap.
        and all(names[c][0] in ("start", "title") for c in below.filled() if is_pair(below[c]))
    )


def _named_from_above(row: Row, column: int, name: str) -> Row:
    if _name_and_value(name)[0] not in SETTINGS:
        return Row(row.number - 1, (*[""] * column, name, row[column]))
    return Row(row.number, (*[""] * column, f"{name.rstrip(':= ')}: {row[column]}"))


def _split(row: Row) -> list[Row]:
    """`title | Hunt | rounds | 6` as two rows. In `title | Start`, Start is a value."""
    filled = row.filled()
    starts, has_value = [0], bool(_name_and_value(row[filled[0]])[1])
    for column in filled[1:]:
        name, inline = _name_and_value(row[column])
        if name in SETTINGS and has_value and (inline or column != filled[-1]):
            starts.append(column)
            has_value = bool(inline)
        else:
            has_value = True
    spans = zip(starts, [*starts[1:], len(row.cells)], strict=True)
    return [Row(row.number, (*[""] * start, *row.cells[start:end])) for start, end in spans]


def read_settings(sheet: Sheet, rows: list[Row]) -> tuple[dict[str, Any], list[str]]:
    """The top-level keys of a game file that `rows` set, and notes on rows that set nothing."""
    settings: dict[str, Any] = {}
    notes = []
    for row in rows:
        first, last = row.filled()[0], row.filled()[-1]
        if not (found := setting_in(row)):
            if len(row.filled()) != 2:
                continue
            if near := difflib.get_close_matches(heading(row[first]), SETTINGS, 1, 0.8):
                raise sheet.error(row, first, f"is not a setting. Did you mean {near[0]}?")
            notes.append(
                f'{sheet.where(row, first)}: "{row[first][:40]}" is not a setting, so its row is'
                f" ignored. The settings are {', '.join(SETTINGS[1:]).replace('_', ' ')}."
            )
        elif found[0] in settings:
            raise sheet.error(row, first, f"{found[0]} is set twice. Remove one.")
        elif found[1]:
            try:
                settings[found[0]] = _value(*found, sheet.where(row, last), sheet.delimiter)
            except ValueError as problem:
                raise sheet.error(row, last, f"{found[0]}: {problem}") from None
    check_format(settings, sheet.source)  # now, as a newer table may not read as one
    return settings, notes


def _value(name: str, values: list[str], where: str, delimiter: str) -> object:
    text = values[0] if len(values) == 1 else ", ".join(values)
    if name == "title":
        return literal(text)
    if name == "cooperative":
        return id_from_name(text, where)
    if name == "less_is_better":
        if text.lower() not in YES_OR_NO:
            raise ValueError("should be yes or no.")
        return YES_OR_NO[text.lower()]
    refuse_thousands_point(text, delimiter == ";")
    return read_one_or_two(text) if name == "start" else read_number(text)
