"""A table of gains, and what can be read straight off it."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from facedown.rules.state import A, B
from facedown_host.analysis.pivot import Matrix, Mix, average

Pair = tuple[Fraction, Fraction]
Cell = tuple[int, int]


def unbeaten(pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs that no other improves for one player without harming the other."""
    kept: list[Pair] = []
    for pair in sorted(pairs, reverse=True):
        if not kept or pair[B] > kept[-1][B]:
            kept.append(pair)
    return kept


@dataclass(frozen=True)
class Table:
    """The first role picks a row. A player who does not move has one choice, named ""."""

    choices: tuple[tuple[str, ...], tuple[str, ...]]
    gains: tuple[tuple[Pair, ...], ...]

    def __getitem__(self, cell: Cell) -> Pair:
        return self.gains[cell[A]][cell[B]]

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
    def is_symmetric(self) -> bool:
        return self.choices[A] == self.choices[B] and self.sides[A] == self.sides[B]

    def worth(self, a: Mix, b: Mix) -> Pair:
        """What an equilibrium gives each role. Every choice that a player uses there pays alike."""
        row, column = (next(n for n, share in enumerate(mix) if share) for mix in (a, b))
        return average(b, self.sides[A][row]), average(a, self.sides[B][column])

    def is_best_reply(self, role: int, cell: Cell) -> bool:
        return self[cell][role] == max(row[cell[1 - role]] for row in self.sides[role])

    def pareto_best(self) -> list[Cell]:
        best = unbeaten(self[cell] for cell in self.cells)
        return [cell for cell in self.cells if self[cell] in best]

    def best_together(self) -> list[Cell]:
        most = max(sum(self[cell]) for cell in self.cells)
        return [cell for cell in self.cells if sum(self[cell]) == most]
