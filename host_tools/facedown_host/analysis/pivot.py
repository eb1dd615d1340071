"""Linear equations pivoted in whole numbers, so that nothing is rounded and ties stay ties."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

Matrix = Sequence[Sequence[Fraction | int]]
Mix = tuple[Fraction | int, ...]  # how often each choice is played


@dataclass(slots=True)
class Tableau:
    """Row `n` gives the variable of column `basis[n]`, times `scale`."""

    rows: list[list[int]]
    basis: list[int]
    # The right-hand side, then the first basis. Ratios compared in this order are never equal
    # (the lexicographic rule), so a table full of ties cannot make the pivoting go in circles.
    order: Sequence[int]
    scale: int = 1

    def blocking_row(self, column: int) -> int:
        """The row whose variable first reaches zero as that of `column` grows."""
        best, top = -1, None
        for place, row in enumerate(self.rows):
            if row[column] <= 0:
                continue
            if top is None:
                best, top = place, row
                continue
            for other in self.order:
                if difference := row[other] * top[column] - top[other] * row[column]:
                    if difference < 0:
                        best, top = place, row
                    break
        assert top is not None, "every system that is built here is bounded"
        return best

    def pivot(self, place: int, column: int) -> "Tableau":
        """Bareiss's step: each division by the last pivot is exact."""
        top, scale = self.rows[place], self.scale
        if top[column] < 0:
            top = [-entry for entry in top]
        pivot = top[column]
        rows = []
        for number, row in enumerate(self.rows):
            factor = row[column]
            if number == place:
                rows.append(top)
            elif factor or pivot != scale:
                pairs = zip(row, top, strict=True)
                rows.append([(own * pivot - factor * other) // scale for own, other in pairs])
            else:
                rows.append(row)
        basis = self.basis.copy()
        basis[place] = column
        return Tableau(rows, basis, self.order, pivot)

    def values(self, column: int = -1) -> list[int]:
        """Every variable for the right-hand side in `column`, times `scale`."""
        values = [0] * len(self.rows[0])
        for variable, row in zip(self.basis, self.rows, strict=True):
            values[variable] = row[column]
        return values


def whole(matrix: Matrix) -> list[list[int]]:
    """The matrix, multiplied up until it has no fractions."""
    common = math.lcm(*(entry.denominator for row in matrix for entry in row))
    return [[entry.numerator * (common // entry.denominator) for entry in row] for row in matrix]


def polytope(matrix: Matrix) -> Tableau:
    """The points z >= 0 with `matrix` z <= 1, once the matrix is shifted to be above zero.

    The columns are z, then a slack for each row of the matrix, then the right-hand side.
    """
    numbers = whole(matrix)
    shift = 1 - min(map(min, numbers))
    height, width = len(numbers), len(numbers[0])
    rows = [
        [entry + shift for entry in row] + [int(n == place) for n in range(height)] + [1]
        for place, row in enumerate(numbers)
    ]
    slacks = list(range(width, width + height))
    return Tableau(rows, slacks, [-1, *slacks])


def as_mix(weights: Sequence[int]) -> Mix:
    total = sum(weights)
    return tuple(Fraction(weight, total) for weight in weights)


def maximin(gains: Matrix) -> tuple[Fraction | int, Mix]:
    """The most that a mix of rows can be sure of on average, and such a mix. By simplex."""
    height = len(gains)
    tableau = polytope([[-gain for gain in column] for column in zip(*gains, strict=True)])
    while True:
        # A variable is worth raising if it adds more to the sum of z than it takes away.
        held = [row for row, z in zip(tableau.rows, tableau.basis, strict=True) if z < height]
        rises = [
            tableau.scale * (column < height) - sum(row[column] for row in held)
            for column in range(len(tableau.rows[0]) - 1)
        ]
        if max(rises) <= 0:
            break
        column = rises.index(max(rises))
        tableau = tableau.pivot(tableau.blocking_row(column), column)
    mix = as_mix(tableau.values()[:height])
    return min(average(mix, column) for column in zip(*gains, strict=True)), mix


def pure(choice: int, count: int) -> Mix:
    """The mix that always plays one of `count` choices."""
    return (0,) * choice + (1,) + (0,) * (count - choice - 1)


def average(mix: Mix, gains: Sequence[Fraction | int]) -> Fraction | int:
    return sum(share * gain for share, gain in zip(mix, gains, strict=True) if share)
