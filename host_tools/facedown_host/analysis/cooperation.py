"""What it is to cooperate in a game, or to defect, and when a grudge holds."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from facedown.rules.chips import first_chip_state
from facedown.rules.state import BOTH, CHANCE, A, B, State
from facedown.trilemma.cards import SUITS
from facedown_host.analysis.table import Pair, Table

if TYPE_CHECKING:
    from facedown.bots.reciprocal import Cooperation


def cooperation_in(rules: Any) -> "Cooperation | None":
    """For the bots, from a game's stored rules. None where it means nothing, as in taking turns."""
    if rules["kind"] == "trilemma":
        gains = tuple(tuple(cell[:2] for cell in map(tuple, row)) for row in rules["first"])
        return find_cooperation(Table((SUITS, SUITS), gains), rules["cooperative"])
    table = _first_table(rules)
    found = find_cooperation(table, rules["cooperative"]) if table else None
    # Where roles swap, a remembered choice must mean the same in both.
    return None if found and rules["alternate"] and not found["can_copy"] else found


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


def _first_table(rules: Any) -> Table | None:
    """Round 1's table, net of costs and over all deals, if a round has one secret choice."""
    decisions = [step for step in rules["steps"] if step["mover"] != CHANCE]
    if len(decisions) != 1 or decisions[0]["mover"] != BOTH:
        return None
    # No one table describes a round in which things are used up or values are private.
    if any(key in step for step in rules["steps"] for key in ("once", "counts", "owner")):
        return None
    plain = rules | {"floor": None, "cap": None, "bank": None, "role_draws": ()}
    dealt = _after_deals(first_chip_state(plain), 1)
    rows, columns = map(tuple, decisions[0]["choices"])
    if not dealt or any(any(state.barred) for state, _ in dealt):
        return None
    scale = Fraction(-1 if rules["less_is_better"] else 1) / sum(chance for _, chance in dealt)

    def cell(move: tuple[str, str]) -> Any:
        a = b = 0
        for state, chance in dealt:
            chips = state.child(move).chips
            a += chance * (chips[A] - state.chips[A])
            b += chance * (chips[B] - state.chips[B])
        return (a, b) if scale == 1 else (a * scale, b * scale)

    return Table((rows, columns), tuple(tuple(cell((a, b)) for b in columns) for a in rows))


def _after_deals(state: State, chance: Fraction | int) -> list[tuple[Any, Any]]:
    """Each position in which the round's choice is made, with its probability."""
    if state.actor != CHANCE:
        return [(state, chance)]
    draws = state.chance_outcomes()
    deck = sum(weight for _, weight in draws)
    after = [(state.child(move), Fraction(chance * weight, deck)) for move, weight in draws]
    return [found for child, own in after if child.seen(A) for found in _after_deals(child, own)]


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
