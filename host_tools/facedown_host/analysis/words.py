"""Numbers and strategies in a game's own words, so that a label set changes every sentence."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from facedown.rules.state import A, B
from facedown.rules.words import say
from facedown_host.analysis.dominance import Dominated
from facedown_host.analysis.pivot import Mix
from facedown_host.analysis.table import Cell, Pair, Table
from facedown_host.common.wording import capitalised, listed
from facedown_host.model.formula import Number
from facedown_host.model.game import Game
from facedown_host.model.theory_words import THEORY_WORDS

_LONGEST_DENOMINATOR = 200
_MOST_CELLS = 8


def number(value: Number) -> str:
    """Write a number exactly if that can be read at a glance, and otherwise roughly."""
    if value.denominator > 8 and 10**6 % value.denominator == 0:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    if value.denominator <= _LONGEST_DENOMINATOR:
        return str(value)
    return f"about {float(value):.3f}"


def share(value: Number) -> str:
    if value.denominator <= _LONGEST_DENOMINATOR:
        return str(value)
    return f"about {float(value) * 100:.3g}%"


def sentence(words: str) -> str:
    return f"{capitalised(words)}."


def is_amount(name: str) -> bool:
    return name.removeprefix("-").isdecimal()


def in_order(words: str) -> list[int | str]:
    """A key by which `card 9` comes before `card 10`."""
    return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(-?\d+)", words))]


def with_runs(names: list[str], run: str = "{first} to {second}") -> Iterator[str]:
    """A long run of whole numbers is written as its two ends."""

    def run_of(item: tuple[int, str]) -> object:
        place, name = item
        return int(name) - place if is_amount(name) else (place,)

    for _, items in itertools.groupby(enumerate(names), run_of):
        own = [name for _, name in items]
        ends = {"first": own[0], "second": own[-1]}
        yield from [say({}, (run, ends))] if len(own) > 4 else own


class Words:
    """For the analysis, which is in English and exact."""

    phrases = THEORY_WORDS

    def __init__(self, game: Game) -> None:
        self.text, self.sign = game.text, game.rules.sign
        self.chips, self.card = self.text["word.chips"], self.text["word.card"]
        self.titles = game.role_titles
        self.labels = {words for key, words in self.text.items() if key.startswith("choice.")}
        self.names = list(map(self._name, self.titles)) if game.rules.roles else self.titles

    def say(self, key: str, **blanks: str) -> str:
        """One of model/theory_words.py."""
        return say({}, (self.phrases[f"theory.{key}"], {"card": self.card, **blanks}))

    def share(self, value: Number) -> str:
        return share(value)

    def _name(self, role: str) -> str:
        if role in self.labels:  # "player Blue plays Red" is clearer than "the Blue plays Red"
            return self.say("player", role=role)
        return role if role.lower().startswith("the ") else self.say("role", role=role)

    def label(self, choice: str) -> str:
        return " ".join(self.text.get(f"choice.{choice}", choice).split())

    def choice(self, choice: str) -> str:
        label = self.label(choice)
        return f'"{label}"' if "," in label or label.count(" ") > 1 else label

    def choices(self, choices: Iterable[str], word: str = "and") -> str:
        names = with_runs(list(map(self.choice, choices)), self.phrases["theory.range"])
        return listed(names, self.say(word))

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
        named = [f"{self.pair(*table.ids(cell))} ({self.amounts(table[cell])})" for cell in shown]
        return listed(named + [f"{len(cells) - len(shown):,} more"] * (len(shown) < len(cells)))

    def in_chips(self, amount: Number) -> str:
        """A label set gives only the plural, so one chip goes without it."""
        return "1" if amount == 1 else f"{number(amount)} {self.chips}"

    def or_better(self, gain: Number) -> str:
        return f"at least {number(gain)}" if self.sign > 0 else f"no more than {number(-gain)}"

    def pair(self, a: str, b: str) -> str:
        return f"both {self.choice(a)}" if a == b else f"{self.choice(a)} against {self.choice(b)}"

    def mix(self, shares: Mapping[str, Number]) -> str:
        played = {choice: part for choice, part in shares.items() if part}
        if len(played) == 1:
            return self.choices(played)
        if len(set(played.values())) == 1:
            return self.say("random", choice=self.choices(played, "or"))
        first, *others = [(self.choice(own), self.share(part)) for own, part in played.items()]
        parts = [self.say("often", choice=first[0], share=first[1])]
        return listed(parts + [f"{choice} ({part})" for choice, part in others], self.say("or"))

    def table_mix(self, table: Table, role: int, mix: Mix) -> str:
        return self.mix(dict(zip(table.choices[role], mix, strict=True)))

    def rival(self, table: Table, out: Dominated) -> str:
        used = [name for name, part in zip(table.choices[out.role], out.by, strict=True) if part]
        return self.choices(used) if len(used) == 1 else f"a mix of {self.choices(used)}"

    def plays(self, what: Mapping[int, str]) -> str:
        """Say who plays what, given the words for each role's play."""
        if len(what) == 2 and what[A] == what[B]:
            is_one_choice = is_amount(what[A]) or what[A].strip('"') in self.labels
            return self.say("both" if is_one_choice else "each", choice=what[A])
        parts = [self.say("plays", who=self.names[role], choice=own) for role, own in what.items()]
        if len(parts) == 2 and any(" " in words for words in what.values()):
            return self.say("while", first=parts[0], second=parts[1])
        return listed(parts, self.say("and"))

    def cell_plays(self, ids: Sequence[str]) -> str:
        return self.plays(dict(enumerate(map(self.choice, ids))))

    def profile(self, table: Table, mixes: Sequence[Mix]) -> str:
        return self.plays({role: self.table_mix(table, role, mixes[role]) for role in table.movers})

    def step(self, step: str, role: int = A) -> str:
        """The question that a step puts to a role, if it has one."""
        return self.text.get(f"step.{step}.{'ab'[role]}") or self.text.get(f"step.{step}", "")


class PlayersWords(Words):
    """For a device's debrief: in the label set's language, and with no fractions."""

    def __init__(self, game: Game) -> None:
        self.phrases = THEORY_WORDS | game.text
        super().__init__(game)

    def share(self, value: Number) -> str:
        return f"{max(1, round(100 * value))}%"

    def in_chips(self, amount: Number) -> str:
        return "1" if amount == 1 else f"{float(amount):z.1f}".removesuffix(".0") + f" {self.chips}"
