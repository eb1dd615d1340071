"""What a whole round pays, for pages, paper and the terminal to lay out.

The rules core plays each way through the round. A floor, cap or bank is left out, since what it
cuts depends on the play so far; `State.payout_table` has that, for the step in hand.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from facedown.rules.state import CHANCE, NOBODY, SEAT_NAMES, A, B, State
from facedown.rules.words import fill_blanks
from facedown_host.model.explore import Move, dealt_line, moves
from facedown_host.model.formula import Number, as_typed
from facedown_host.model.rules import Rules
from facedown_host.model.text import WORDS

Text = Mapping[str, str]
Paid = tuple[Number, Number]  # by role
Case = tuple[str, ...]  # in words, what the players do not choose: the round, and the cards dealt
_MOST_LISTED = 12
_MOST_CASES, _MOST_CELLS = 6, 100


class Way(NamedTuple):
    """One way through a round."""

    turns: tuple[tuple[State, Move], ...]
    paid: Paid
    ends_game: bool

    def choices(self, role: int) -> list[str]:
        made = (zip(state.movers(), move, strict=False) for state, move in self.turns)
        return [choice for pairs in made for mover, choice in pairs if mover == role]


@dataclass(frozen=True)
class PayoutTable:
    """The first role chooses a row, and the second a column. An empty choice is no move."""

    cases: list[Case]
    rows: list[str]
    columns: list[str]
    paid: dict[tuple[Case, str, str], Paid]

    @property
    def is_symmetric(self) -> bool:
        cells = self.paid.items()
        return all(self.paid.get((case, b, a)) == pays[::-1] for (case, a, b), pays in cells)

    @property
    def is_full(self) -> bool:
        """Whether both players always choose, and any choice can meet any other."""
        has_all = len(self.paid) == len(self.cases) * len(self.rows) * len(self.columns)
        return has_all and all(row and column for _, row, column in self.paid)


def round_starts(rules: Rules) -> list[State]:
    """Those of the rounds that differ. A second round follows, to show which ways end the game."""
    return rules.rounds_alone(repeats=2)


def round_names(rules: Rules, text: Text, tables: int) -> list[str]:
    """A heading for each round's table. The last is `Round 2+` if it serves later rounds too."""
    word = text.get("screen.round", WORDS["screen.round"])
    names = [f"{word} {number}" for number in range(1, tables + 1)]
    if tables != rules.rounds:
        names[-1] += "+"
    return names


def ways(first: State) -> Iterator[Way]:
    """Each way through the round that starts at `first`. There may be too many to take them all."""

    def onwards(state: State, turns: tuple[tuple[State, Move], ...]) -> Iterator[Way]:
        for move in moves(state):
            after, so_far = state.child(move), (*turns, (state, move))
            if after.actor != NOBODY and after.round == first.round:
                yield from onwards(after, so_far)
            else:
                paid = after.chips[A] - first.chips[A], after.chips[B] - first.chips[B]
                yield Way(so_far, paid, after.actor == NOBODY)

    return onwards(first, ())


def few_ways(first: State, most: int = _MOST_LISTED) -> list[Way]:
    """All the ways through a round, or none if there are more than `most`."""
    found = list(islice(ways(first), most + 1))
    return found if len(found) <= most else []


def role_titles(rules: Rules, text: Text) -> list[str]:
    """What the game calls its two roles, or "A" and "B" if it names none."""
    return [text[f"role.{role}"] for role in rules.roles] or list(SEAT_NAMES)


def payout_table(
    rules: Rules, text: Text, most: int, starts: Sequence[State] = ()
) -> PayoutTable | None:
    """For all rounds, or those at `starts`. None past `most` cells, or if anyone chooses twice."""
    starts, titles = starts or round_starts(rules), role_titles(rules, text)
    if not starts:
        return None
    paid: dict[tuple[Case, str, str], Paid] = {}
    for name, first in zip(round_names(rules, text, len(starts)), starts, strict=True):
        when = [name] if len(starts) > 1 else []
        found = few_ways(first, most - len(paid))
        if not found or any(len(way.choices(role)) > 1 for way in found for role in (A, B)):
            return None
        for way in found:
            deals = ((state, move) for state, move in way.turns if state.actor == CHANCE)
            case = (*when, *(dealt_line(text, state, move, titles) for state, move in deals))
            paid[case, "".join(way.choices(A)), "".join(way.choices(B))] = way.paid
    cases = list(dict.fromkeys(case for case, _, _ in paid))
    rows = list(dict.fromkeys(row for _, row, _ in paid))
    # Where the second player only sometimes moves, the other rows run across every column.
    columns = list(dict.fromkeys(column for _, _, column in paid if column)) or [""]
    is_short = len(cases) <= _MOST_CASES * len(starts)
    return PayoutTable(cases, rows, columns, paid) if is_short else None


def is_shown_whole(rules: Rules, text: Text) -> bool:
    """Whether each round's payouts fit a small table, or else a short list."""

    def has_table(first: State) -> bool:
        table = payout_table(rules, text, _MOST_CELLS, [first])
        return table is not None and table.is_full and not rules.has_typed_amounts

    starts = [] if rules.depends_on_earlier_rounds else round_starts(rules)
    return bool(starts) and all(few_ways(first) or has_table(first) for first in starts)


def listed_payouts(rules: Rules, text: Text, first: State) -> list[str]:
    """A heading, and a line for each way through a round. Nothing, if there are too many."""
    lines = []
    for way in few_ways(first):
        played = (
            "/".join(text[f"{'card' if state.actor == CHANCE else 'choice'}.{n}"] for n in move)
            for state, move in way.turns
        )
        lines.append(f"{', '.join(played)}: {', '.join(map(as_typed, way.paid))}")
    return [payout_words(text, "pairs", role_titles(rules, text)), *lines] if lines else []


def payout_words(text: Text, name: str, titles: Sequence[str] = "AB", value: Number = 0) -> str:
    words = text.get(f"payout.{name}", WORDS[f"payout.{name}"])
    return fill_blanks({}, words, {"a": titles[A], "b": titles[B], "value": as_typed(value)})


def limit_lines(rules: Rules, text: Text) -> list[str]:
    """What may cut a payout short, to go with a table that leaves it out."""
    return [payout_words(text, name, value=getattr(rules, name)) for name in rules.limits_in_reach]


def speaks_only_for_a(template: str, rules: Rules) -> bool:
    """Whether some rules quote A's numbers as if they were B's too, which an edit made false."""
    names = "".join(rf"|\{{(?i:(role\.)?{role})\}}" for role in rules.roles)
    tells_of_b = re.compile(rf"\bB\b|/b\}}{names}").search
    of_start = (part for part in template.split("\n\n") if "{start}" in part)
    if len(set(rules.first_state().chips)) > 1 and not all(map(tells_of_b, of_start)):
        return True
    if tells_of_b(template):
        return False
    cells = re.findall(r"\{([^{}\s/]+)/([^{}\s/]+)\}", template.lower())
    return any(rules.quoted(f"{a}/{b}") != rules.quoted(f"{b}/{a}/b") for a, b in cells)
