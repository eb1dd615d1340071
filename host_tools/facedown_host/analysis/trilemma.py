"""Trilemma has too many deals to solve. This is what can be said exactly."""

from fractions import Fraction
from typing import Any

from facedown.rules.state import A, B
from facedown.trilemma.cards import SUITS
from facedown_host.analysis.effort import QUICK, Budget
from facedown_host.analysis.induction import Induction
from facedown_host.analysis.nash import Equilibrium
from facedown_host.analysis.table import Pair, Table
from facedown_host.model.game import Game

FIRST_STEP = "first"


def first_table(game: Game) -> Table:
    rows = game.rules["first"]
    gains = tuple(tuple((Fraction(cell[A]), Fraction(cell[B])) for cell in row) for row in rows)
    return Table((SUITS, SUITS), gains)


def first_equilibria(game: Game) -> list[tuple[Equilibrium, Pair]]:
    return Induction(Budget(game.source, QUICK)).equilibria(first_table(game))


def treats_seats_alike(rules: dict[str, Any]) -> bool:
    def mirrored(actions: list[Any]) -> list[Any]:
        return [[1 - who if who in (A, B) else who, *deed] for who, *deed in actions]

    first, second, suits = rules["first"], rules["second"], range(len(SUITS))
    return all(
        first[a][b] == [first[b][a][n] for n in (1, 0, 3, 2)]
        and second[a][b] == mirrored(second[b][a])
        for a in suits
        for b in suits
    )
