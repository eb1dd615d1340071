"""One payout table for both players, worked out by playing every way through a round."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from facedown.rules.state import CHANCE, A, B
from facedown_host.model.explore import Turn, paths
from facedown_host.model.formula import Number
from facedown_host.model.game import Game

# A game that also gives its payouts as a rule in words can do without a large table.
_MOST_CELLS, _MOST_CELLS_BESIDE_A_RULE = 2_500, 150
_MOST_CASES = 6

Case = tuple[str, ...]  # what is settled before the players choose: the round, and cards dealt


@dataclass(frozen=True)
class PayoutTable:
    """The first role chooses a row, and the second a column. An empty choice is no move."""

    cases: list[Case]
    rows: list[str]
    columns: list[str]
    paid: dict[tuple[Case, str, str], tuple[Number, Number]]

    @property
    def is_symmetric(self) -> bool:
        cells = self.paid.items()
        return all(self.paid.get((case, b, a)) == pays[::-1] for (case, a, b), pays in cells)


def payout_table(game: Game) -> PayoutTable | None:
    """None if it would be too large, a player chooses twice, or earlier rounds can change it."""
    if game.rules.depends_on_earlier_rounds:
        return None
    most = _MOST_CELLS_BESIDE_A_RULE if game.text.get("about.pays") else _MOST_CELLS
    firsts = game.rules.rounds_alone()
    ways = (
        (f"Round {number}" if len(firsts) > 1 else "", way)
        for number, first in enumerate(firsts, 1)
        for way in paths(first)
    )
    paid: dict[tuple[Case, str, str], tuple[Number, Number]] = {}
    for done, (when, way) in enumerate(ways):
        chosen = [_choices(way, role) for role in (A, B)]
        if done >= most or any(len(own) > 1 for own in chosen):
            return None
        case = tuple(filter(None, (when, *_deals(game, way))))
        first, second = (sum(report.paid[role] for _, _, report in way) for role in (A, B))
        paid[case, "".join(chosen[A]), "".join(chosen[B])] = first, second
    cases = list(dict.fromkeys(case for case, _, _ in paid))
    rows = list(dict.fromkeys(row for _, row, _ in paid))
    if not 0 < len(cases) <= _MOST_CASES:
        return None
    # Where the second player only sometimes moves, the other rows run across every column.
    columns = list(dict.fromkeys(column for _, _, column in paid if column)) or [""]
    return PayoutTable(cases, rows, columns, paid)


def _choices(way: Sequence[Turn], role: int) -> list[str]:
    moved = itertools.chain(*(zip(state.movers(), move, strict=False) for state, move, _ in way))
    return [choice for mover, choice in moved if mover == role]


def _deals(game: Game, way: Sequence[Turn]) -> Iterator[str]:
    for state, move, _ in way:
        if state.actor == CHANCE:
            yield " and ".join(game.text[f"card.{card}"] for card in move)
