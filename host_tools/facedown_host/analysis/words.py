"""Numbers and strategies in a game's own words, so that a label set changes every sentence."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from facedown.rules.state import A, B
from facedown_host.analysis.dominance import Dominated
from facedown_host.analysis.pivot import Mix
from facedown_host.analysis.table import Cell, Pair, Table
from facedown_host.common.wording import capitalised, listed
from facedown_host.model.formula import Number
from facedown_host.model.game import Game

_LONGEST_DENOMINATOR = 200
_MOST_CELLS = 8


def number(value: Number) -> str:
    """Write a number exactly if that can be read at a glance, and otherwise roughly."""
    if value.denominator > 8 and 10**6 % value.denominator == 0:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    if value.denominator <= _LONGEST_DENOMINATOR:
        return str(value)
    return f"about {float(value):.3f}"


def share(value: Fraction) -> str:
    if value.denominator <= _LONGEST_DENOMINATOR:
        return str(value)
    return f"about {float(value) * 100:.3g}%"


def sentence(words: str) -> str:
    return f"{capitalised(words)}."


def with_runs(names: list[str]) -> Iterator[str]:
    """A long run of whole numbers is written as its two ends."""

    def run_of(item: tuple[int, str]) -> object:
        place, name = item
        return int(name) - place if name.isdecimal() else (place,)

    for _, items in itertools.groupby(enumerate(names), run_of):
        run = [name for _, name in items]
        yield from [f"{run[0]} to {run[-1]}"] if len(run) > 4 else run


def _name(role: str, labels: set[str]) -> str:
    if role in labels:  # "player Blue plays Red" is clearer than "the Blue plays Red"
        return f"player {role}"
    return role if role.lower().startswith("the ") else f"the {role}"


class Words:
    def __init__(self, game: Game) -> None:
        self.text, self.sign = game.text, game.rules.sign
        self.chips, self.card = self.text["word.chips"], self.text["word.card"]
        self.titles = game.role_titles
        keys = [key for key in self.text if key.startswith("choice.")]
        self.choice_ids = [key.removeprefix("choice.") for key in keys]
        labels = {self.text[key] for key in keys}
        self.names = [_name(title, labels) if game.rules.roles else title for title in self.titles]

    def label(self, choice: str) -> str:
        return " ".join(self.text.get(f"choice.{choice}", choice).split())

    def choice(self, choice: str) -> str:
        label = self.label(choice)
        return f'"{label}"' if "," in label or label.count(" ") > 1 else label

    def choices(self, choices: Iterable[str], word: str = "and") -> str:
        return listed(with_runs([self.choice(choice) for choice in choices]), word)

    def amount(self, gain: Number) -> str:
        return number(self.sign * gain)

    def amounts(self, gains: Pair) -> str:
        return f"{self.amount(gains[A])}, {self.amount(gains[B])}"

    def worth(self, gains: Pair) -> str:
        a, b = map(self.amount, gains)
        if gains[A] == gains[B]:
            return f"{a} each"
        return f"{a} for {self.names[A]} and {b} for {self.names[B]}"

    def cells(self, table: Table, cells: Sequence[Cell]) -> str:
        """Each with its payouts, but only the first few of many."""
        shown = cells if len(cells) <= _MOST_CELLS + 1 else cells[:_MOST_CELLS]
        named = [f"{self.cell(table, cell)} ({self.amounts(table[cell])})" for cell in shown]
        return listed(named + [f"{len(cells) - len(shown):,} more"] * (len(shown) < len(cells)))

    def in_chips(self, amount: Number) -> str:
        """A label set gives only the plural, so one chip goes without it."""
        return "1" if amount == 1 else f"{number(amount)} {self.chips}"

    def or_better(self, gain: Number) -> str:
        return f"at least {number(gain)}" if self.sign > 0 else f"no more than {number(-gain)}"

    def pair(self, a: str, b: str) -> str:
        return f"both {self.choice(a)}" if a == b else f"{self.choice(a)} against {self.choice(b)}"

    def cell(self, table: Table, cell: Cell) -> str:
        return self.pair(table.choices[A][cell[A]], table.choices[B][cell[B]])

    def mix(self, shares: Mapping[str, Fraction]) -> str:
        played = {choice: part for choice, part in shares.items() if part}
        if len(played) == 1:
            return self.choices(played)
        if len(set(played.values())) == 1:
            return f"{self.choices(played, 'or')} at random"
        parts = [f"{self.choice(choice)} ({share(part)}" for choice, part in played.items()]
        return listed([parts[0] + " of the time)", *(part + ")" for part in parts[1:])], "or")

    def table_mix(self, table: Table, role: int, mix: Mix) -> str:
        return self.mix(dict(zip(table.choices[role], mix, strict=True)))

    def rival(self, table: Table, out: Dominated) -> str:
        used = [name for name, part in zip(table.choices[out.role], out.by, strict=True) if part]
        return self.choices(used) if len(used) == 1 else f"a mix of {self.choices(used)}"

    def plays(self, what: Mapping[int, str]) -> str:
        """Say who plays what, given the words for each role's play."""
        if len(what) == 2 and what[A] == what[B]:
            is_one_choice = what[A] in map(self.choice, self.choice_ids)
            return f"{'both play' if is_one_choice else 'each plays'} {what[A]}"
        joint = ", while " if any(" " in words for words in what.values()) else " and "
        return joint.join(f"{self.names[role]} plays {words}" for role, words in what.items())

    def profile(self, table: Table, mixes: Sequence[Mix]) -> str:
        movers = [role for role in (A, B) if table.choices[role] != ("",)]
        return self.plays({role: self.table_mix(table, role, mixes[role]) for role in movers})

    def step(self, step: str, role: int = A) -> str:
        """The question that a step puts to a role, if it has one."""
        return self.text.get(f"step.{step}.{'ab'[role]}") or self.text.get(f"step.{step}", "")
