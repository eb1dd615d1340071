"""Rows above a table, such as `rounds | 6`, that say how it is played."""

import difflib
import re

from facedown_host.formats.gamefile.schema import check_format
from facedown_host.formats.sheets.cells import is_pair, read_number, read_pair
from facedown_host.formats.sheets.sheet import Row, Sheet, heading
from facedown_host.formats.sheets.table import Table
from facedown_host.model.ids import id_from_name
from facedown_host.model.text import literal

SETTINGS = ("format", "title", "rounds", "start", "floor", "cap", "less_is_better", "cooperative")
_ALIASES = {"starting_chips": "start", "start_chips": "start", "number_of_rounds": "rounds"}
ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def setting_in(row: Row) -> tuple[str, list[str]] | None:
    """A row's setting and its values, whether in cells of their own or as `rounds: 6`."""
    first, *values = (row[column] for column in row.filled())
    name, *inline = re.split(r"\s*[:=]\s*", first, maxsplit=1)
    name = _ALIASES.get(heading(name), heading(name))
    return (name, [*filter(None, inline), *values]) if name in SETTINGS else None


def table_with_settings(sheet: Sheet, rows: list[Row]) -> Table:
    """An empty table. Rows that set nothing, such as a caption, are passed over."""
    table = Table()
    settings = table.settings
    for row in rows:
        first, last = row.filled()[0], row.filled()[-1]
        if not (found := setting_in(row)):
            if len(row.filled()) != 2:
                continue
            if near := difflib.get_close_matches(heading(row[first]), SETTINGS, 1, 0.8):
                raise sheet.error(row, first, f"is not a setting. Did you mean {near[0]}?")
            table.notes.append(
                f'{sheet.where(row, first)}: "{row[first][:40]}" is not a setting, so its row is'
                f" ignored. The settings are {', '.join(SETTINGS[1:]).replace('_', ' ')}."
            )
        elif found[0] in settings:
            raise sheet.error(row, first, f"{found[0]} is set twice. Remove one.")
        elif found[1]:
            try:
                settings[found[0]] = _value(*found, sheet.where(row, last))
            except ValueError as problem:
                raise sheet.error(row, last, f"{found[0]}: {problem}") from None
    check_format(settings, sheet.source)  # now, as a newer table may not read as one
    return table


def _value(name: str, values: list[str], where: str) -> object:
    text = values[0] if len(values) == 1 else ", ".join(values)
    if name == "title":
        return literal(text)
    if name == "cooperative":
        return id_from_name(text, where)
    if name == "less_is_better":
        if text.lower() not in ANSWERS:
            raise ValueError("should be yes or no.")
        return ANSWERS[text.lower()]
    return list(read_pair(text)) if name == "start" and is_pair(text) else read_number(text)
