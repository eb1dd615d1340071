"""What an unknown last round allows: cooperation, held together by a grudge."""

from dataclasses import dataclass
from fractions import Fraction

from facedown.rules.state import A, B
from facedown_host.analysis.cooperation import find_cooperation
from facedown_host.analysis.table import Cell, Pair, Table


@dataclass(frozen=True)
class Grudge:
    """Each keeps to `cell` until the other leaves it. Both then play an equilibrium for good."""

    cell: Cell
    # The least chance of another round at which neither gains by leaving; 1 if one always does.
    least_chance: Fraction


def grudge(table: Table, equilibria: list[Pair], named: str | None) -> Grudge | None:
    """None if cooperating means nothing here. `named` is the file's own cooperative choice."""
    if not (cooperation := find_cooperation(table, named)):
        return None
    row, column = (table.choices[role].index(cooperation["cooperate"][role]) for role in (A, B))
    cell, least = (row, column), Fraction()
    for role in (A, B):
        reward = table[cell][role]
        temptation = max(own[cell[1 - role]] for own in table.sides[role])
        punishment = min(worth[role] for worth in equilibria)
        if temptation > reward:
            # Leaving gains the temptation once, and then pays the punishment in every later round.
            needed = (temptation - reward) / (temptation - min(punishment, reward))
            least = max(least, needed)
    return Grudge(cell, least)
