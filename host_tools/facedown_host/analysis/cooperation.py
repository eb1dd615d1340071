"""What it is to cooperate in a game, or to defect, and when a grudge holds."""

import contextlib
import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from facedown.rules.state import BOTH, CHANCE, A, B
from facedown_host.analysis.budget import THOROUGH, Budget, Unsolved
from facedown_host.analysis.table import Pair, Table
from facedown_host.analysis.tree import average_table, round_trees
from facedown_host.analysis.trilemma import first_table
from facedown_host.model.game import Game
from facedown_host.model.trilemma import TrilemmaRules

if TYPE_CHECKING:
    from facedown.bots.reciprocal import Cooperation


def cooperation_in(game: Game) -> "Cooperation | None":
    """For the bots. None where it means nothing, as when the players take turns."""
    rules: Any = game.rules
    if isinstance(rules, TrilemmaRules):
        return find_cooperation(first_table(rules), rules.cooperative)
    # No one table describes a round in which things are used up or barred, or values are private.
    is_odd = any(step.once or step.counts or step.owner is not None for step in rules.steps)
    decisions = [mover for mover in rules.step_movers if mover != CHANCE]
    if is_odd or decisions != [BOTH] or any(any(node.barred) for node in rules.nodes):
        return None
    with contextlib.suppress(Unsolved):
        if nodes := next(round_trees(game, Budget(game.source, THOROUGH))).decisions():
            found = find_cooperation(average_table(nodes), rules.cooperative)
            # Where roles swap, a remembered choice must mean the same in both.
            return None if found and rules.alternate and not found["can_copy"] else found
    return None


def find_cooperation(table: Table, named: str | None) -> "Cooperation | None":
    """None if a side has no choice, or if one's gain is the other's loss.

    `named` is the file's own cooperative choice.
    """
    ids, pay = table.choices, {cell: table[cell] for cell in table.cells}
    if min(map(len, ids)) < 2 or not (named or len(set(map(sum, pay.values()))) > 1):
        return None
    # Equals should cooperate alike.
    places = [(a, b) for a, b in pay if a == b or not table.is_alike]
    for role in (A, B):
        if named in ids[role]:
            places = [place for place in places if ids[role][place[role]] == named]
    # To cooperate is to aim for the best joint outcome: of equals the fairest, and then the first.
    row, column = max(places, key=lambda at: (sum(pay[at]), min(pay[at]), -at[A], -at[B]))
    # To defect is to get the most out of a cooperator: of equals, to leave them the least.
    first = max((p[A], -p[B], -a) for (a, b), p in pay.items() if b == column and a != row)
    second = max((p[B], -p[A], -b) for (a, b), p in pay.items() if a == row and b != column)
    scale = math.lcm(*(gain.denominator for gain in pay[row, column]))
    return {
        "cooperate": (ids[A][row], ids[B][column]),
        "defect": (ids[A][-first[2]], ids[B][-second[2]]),
        "can_copy": ids[A] == ids[B] and row == column,
        "reward": [int(gain * scale) for gain in pay[row, column]],
        "scale": scale,
    }


@dataclass(frozen=True)
class Grudge:
    """Each cooperates until the other does not. Both then play an equilibrium for good."""

    ids: tuple[str, str]
    worth: Pair  # of a round of that
    # The least chance of another round at which neither gains by leaving; 1 if one always does.
    least_chance: Fraction


def grudge(table: Table, equilibria: list[Pair], named: str | None) -> Grudge | None:
    """None if cooperating means nothing here."""
    if not (cooperation := find_cooperation(table, named)):
        return None
    row, column = (table.choices[role].index(cooperation["cooperate"][role]) for role in (A, B))
    cell, least = (row, column), Fraction()
    for role in (A, B):
        reward = table[cell][role]
        temptation = max(own[cell[1 - role]] for own in table.sides[role])
        punishment = min(reward, *(worth[role] for worth in equilibria))
        if temptation > reward:
            # Leaving gains the temptation once, and then pays the punishment in every later round.
            least = max(least, Fraction(temptation - reward, temptation - punishment))
    return Grudge(table.ids(cell), table[cell], least)
