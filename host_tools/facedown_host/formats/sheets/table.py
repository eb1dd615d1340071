"""A payout table in any form, and the rows above it, such as `rounds | 6`, that set its rules."""

import difflib
import re
from dataclasses import dataclass, field
from typing import Any

from facedown_host.common.errors import UserError
from facedown_host.formats.gamefile.schema import check_format
from facedown_host.formats.sheets.cells import is_pair, read_number, read_pair
from facedown_host.formats.sheets.sheet import Row, Sheet, heading
from facedown_host.model.formula import Number
from facedown_host.model.limits import MAX_CHOICES
from facedown_host.model.text import id_from_name, literal, plain_name

DEFAULT_ROUNDS = 4
SETTINGS = ("format", "title", "rounds", "start", "floor", "cap", "less_is_better", "cooperative")
_ALIASES = {"starting_chips": "start", "start_chips": "start", "number_of_rounds": "rounds"}
ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


@dataclass
class TableDraft:
    """A payout table while it is being read."""

    choices: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))
    labels: dict[str, str] = field(default_factory=dict)  # by id, as first typed
    payouts: dict[tuple[str, str], tuple[Number, Number]] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)  # top-level keys of a game file
    notes: list[str] = field(default_factory=list)

    def choice(self, seat: int, label: str, where: str, repeats: bool = False) -> str:
        """Return the id for a heading, and add it to the seat's choices if it is new."""
        label = " ".join(label.split())
        if not label:
            raise UserError(f"{where}: is empty. Type the name of {'AB'[seat]}'s choice there.")
        name = id_from_name(label, where)
        first = self.labels.setdefault(name, label)
        if plain_name(first) != plain_name(label):
            raise UserError(f'{where}: "{label}" and "{first}" have one id, {name}. Rename one.')
        if name not in self.choices[seat]:
            self.choices[seat].append(name)
        elif not repeats:
            raise UserError(f'{where}: "{label}" is repeated. Rename or remove one of the two.')
        if len(self.choices[seat]) > MAX_CHOICES:
            raise UserError(f"{where}: is over the limit of {MAX_CHOICES} choices a player.")
        return name

    def game_data(self) -> dict[str, Any]:
        """What a game file with this table would hold."""
        rows, columns = self.choices
        typed = self.labels.items()
        labels = {n: literal(label) for n, label in typed if label not in (n, plain_name(n))}
        return {
            "rounds": DEFAULT_ROUNDS,
            **self.settings,
            "choices": {"a": rows, "b": columns},
            "grid": {a: [list(self.payouts[a, b]) for b in columns] for a in rows},
            "text": {"choice": labels},
        }


def setting_in(row: Row) -> tuple[str, list[str]] | None:
    """A row's setting and its values, whether in cells of their own or as `rounds: 6`."""
    first, *values = (row[column] for column in row.filled())
    name, *inline = re.split(r"\s*[:=]\s*", first, maxsplit=1)
    name = _ALIASES.get(heading(name), heading(name))
    return (name, [*filter(None, inline), *values]) if name in SETTINGS else None


def table_with_settings(sheet: Sheet, rows: list[Row]) -> TableDraft:
    """Start a table with the settings in `rows`. Rows that set nothing are passed over."""
    table = TableDraft()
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
