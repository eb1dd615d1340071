"""A table of gains, and what can be read straight off it."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from facedown.rules.state import A, B
from facedown_host.analysis.budget import MAX_MIXED_CELLS
from facedown_host.analysis.pivot import Matrix, Mix, average, maximin, pure, whole
from facedown_host.model.formula import Number

Pair = tuple[Number, Number]
Equilibrium = tuple[Mix, Mix]
Cell = tuple[int, int]
T = TypeVar("T")


def unbeaten(pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs that no other improves for one player without harming the other."""
    kept: list[Pair] = []
    for pair in sorted(pairs, reverse=True):
        if not kept or pair[B] > kept[-1][B]:
            kept.append(pair)
    return kept


def beats(pair: Pair, other: Pair) -> bool:
    return pair[A] > other[A] and pair[B] > other[B]


def best_first(items: list[T], worths: Sequence[Pair], keep_level: bool = False) -> list[T]:
    """The first gives up its place to the best of any that are better for both players.

    With `keep_level`, one that pays both the same gives way only to another that does.
    """
    better = [place for place, worth in enumerate(worths) if beats(worth, worths[0])]
    if keep_level and worths and worths[0][A] == worths[0][B]:
        better = [place for place in better if worths[place][A] == worths[place][B]]
    best = max(better, key=lambda place: (sum(worths[place]), min(worths[place])), default=0)
    return items[best : best + 1] + items[:best] + items[best + 1 :]


@dataclass(frozen=True)
class Table:
    """The first role picks a row. A player who does not move has one choice, named ""."""

    choices: tuple[tuple[str, ...], tuple[str, ...]]
    gains: tuple[tuple[Pair, ...], ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:  # a large table is slow to hash, and is often a key
        return hash((self.choices, self.gains))

    def __getitem__(self, cell: Cell) -> Pair:
        return self.gains[cell[A]][cell[B]]

    def ids(self, cell: Cell) -> tuple[str, str]:
        return self.choices[A][cell[A]], self.choices[B][cell[B]]

    @property
    def movers(self) -> list[int]:
        return [role for role in (A, B) if self.choices[role] != ("",)]

    @cached_property
    def cells(self) -> list[Cell]:
        return list(itertools.product(range(len(self.gains)), range(len(self.gains[0]))))

    @cached_property
    def sides(self) -> tuple[Matrix, Matrix]:
        """Each role's own gains, with its own choices as the rows."""
        return (
            [[pair[A] for pair in row] for row in self.gains],
            [[pair[B] for pair in column] for column in zip(*self.gains, strict=True)],
        )

    @cached_property
    def whole_sides(self) -> tuple[list[list[int]], list[list[int]]]:
        """`sides` in whole numbers, which are in the same order and far quicker to compare."""
        return whole(self.sides[A]), whole(self.sides[B])

    @cached_property
    def is_symmetric(self) -> bool:
        """Whether swapping the two choices swaps the gains, whatever the choices are called."""
        return self.sides[A] == self.sides[B]

    @property
    def is_alike(self) -> bool:
        """Whether what is said of one player holds for the other, word for word."""
        return self.choices[A] == self.choices[B] and self.is_symmetric

    def only(self, rows: Sequence[int], columns: Sequence[int]) -> "Table":
        """The part of the table that these choices make."""
        names = tuple(self.choices[A][a] for a in rows), tuple(self.choices[B][b] for b in columns)
        return Table(names, tuple(tuple(self[a, b] for b in columns) for a in rows))

    def worth(self, a: Mix, b: Mix) -> Pair:
        """What an equilibrium gives each role. Every choice that a player uses there pays alike."""
        row, column = (next(n for n, share in enumerate(mix) if share) for mix in (a, b))
        return average(b, self.sides[A][row]), average(a, self.sides[B][column])

    def is_best_reply(self, role: int, cell: Cell) -> bool:
        reply = cell[1 - role]
        return self.whole_sides[role][cell[role]][reply] == self._best_gains[role][reply]

    @cached_property
    def _best_gains(self) -> list[list[int]]:
        return [[max(column) for column in zip(*side, strict=True)] for side in self.whole_sides]

    def pure_equilibria(self) -> list[Cell]:
        return [c for c in self.cells if self.is_best_reply(A, c) and self.is_best_reply(B, c)]

    def safest(self, role: int) -> tuple[Number, Mix]:
        """The most that a role can be sure of, and how. In a large table, no mix is tried."""
        side = self.sides[role]
        if len(self.cells) <= MAX_MIXED_CELLS:
            return maximin(side)
        choice = max(range(len(side)), key=lambda n: min(self.whole_sides[role][n]))
        return min(side[choice]), pure(choice, len(side))

    def pareto_best(self) -> list[Cell]:
        best = set(unbeaten({self[cell] for cell in self.cells}))
        return [cell for cell in self.cells if self[cell] in best]

    def best_together(self) -> list[Cell]:
        most = max(sum(self[cell]) for cell in self.cells)
        return [cell for cell in self.cells if sum(self[cell]) == most]


@dataclass(frozen=True, eq=False)
class SolvedTable:
    table: Table
    equilibria: list[tuple[Equilibrium, Pair]]  # each with its worth, the most plausible first
    pure_only: bool  # whether the table is too large for the mixed ones to be sought

    @cached_property
    def better_for_both(self) -> list[Cell]:
        """The cells that both players prefer to every equilibrium, as in a dilemma."""
        a, b = (max(worth[role] for _, worth in self.equilibria) for role in (A, B))
        return [cell for cell in self.table.cells if beats(self.table[cell], (a, b))]
