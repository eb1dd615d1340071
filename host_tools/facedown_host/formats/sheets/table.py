"""A payout table while it is being read, from a grid, a long form or an .nfg file."""

from dataclasses import dataclass, field
from typing import Any

from facedown_host.common.errors import UserError
from facedown_host.model.formula import Number
from facedown_host.model.limits import MAX_CHOICES
from facedown_host.model.text import id_from_name, literal, plain_name

DEFAULT_ROUNDS = 4


@dataclass
class TableDraft:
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
        name = stem = id_from_name(label, where)
        number = 1
        while plain_name(self.labels.setdefault(name, label)) != plain_name(label):
            name = f"{stem[:35]}-{(number := number + 1)}"  # an id drops signs, as in A+ and A-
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
            **({} if "continue" in self.settings else {"rounds": DEFAULT_ROUNDS}),
            **{name: value for name, value in self.settings.items() if name != "zero_sum"},
            "choices": {"a": rows, "b": columns},
            "grid": {a: [list(self.payouts[a, b]) for b in columns] for a in rows},
            "text": {"choice": labels},
        }
