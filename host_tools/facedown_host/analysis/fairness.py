"""Whether a game treats its players alike, and who comes out ahead if it does not."""

import itertools
from dataclasses import dataclass
from fractions import Fraction

from facedown.rules.state import BOTH, SEAT_NAMES, A, B
from facedown_host.analysis.solution import Round, Solution
from facedown_host.analysis.tree import TreeNode, single_table
from facedown_host.analysis.words import number
from facedown_host.model.chips import ChipRules
from facedown_host.model.formula import Number


@dataclass(frozen=True)
class Edge:
    seat: str | None  # the seat that is never behind and sometimes ahead, if there is one
    sentence: str


def is_symmetric(solution: Solution) -> bool:
    return all(map(_mirrors, solution.trees))


def _mirrors(tree: TreeNode) -> bool:
    if any(node.state.actor != BOTH for node in tree.decisions()):
        return False
    ends = {tuple(move for _, move in leaf.path): leaf for leaf in tree.leaves()}
    twins = [(leaf, ends.get(tuple(move[::-1] for move in way))) for way, leaf in ends.items()]
    if not all(twin and twin.ends_game == leaf.ends_game for leaf, twin in twins):
        return False
    if table := single_table(tree):
        return table.is_symmetric
    return all(twin and twin.gain == leaf.gain[::-1] for leaf, twin in twins)


def constant_sum(solution: Solution) -> Fraction | None:
    """What the two gains of a round add up to, if that is the same whatever is played."""
    sums = {leaf.gain[A] + leaf.gain[B] for tree in solution.trees for leaf in tree.leaves()}
    return sums.pop() if len(sums) == 1 else None


def edge(solution: Solution) -> Edge:
    rules, words = solution.rules, solution.words
    head_start = words.sign * (rules.start[A] - rules.start[B])
    if rules.role_draws:
        low = high = Fraction()
        reason = "the roles are dealt at random"
    elif is_symmetric(solution):
        low = high = Fraction()
        reason = "the rules treat them alike"
    else:
        low, high = _leads_over_game(solution)
        reason = "in theory they do equally well"
    if not rules.rounds and head_start and (low or high):
        return _head_start(rules, head_start)
    if low == high == 0:
        if head_start:
            return _head_start(rules, head_start)
        return Edge(None, f"Neither seat has an edge: {reason}.")

    low, high = low + head_start, high + head_start
    if low == high == 0:
        return Edge(None, "Neither seat has an edge: the uneven start makes up for the play.")
    if low < 0 < high:
        return Edge(None, "Which seat does better depends on which equilibrium is played.")
    seat = SEAT_NAMES[A if high > 0 else B]
    least, most = sorted((abs(low), abs(high)))
    size = number(most) if least == most else f"{number(least)} to {number(most)}"
    span = "over the game" if rules.rounds else "in the first round"
    span += ", counting the uneven start" if head_start else ""
    where = "in theory" if solution.is_complete else "in the play that theory found"
    return Edge(seat, f"Seat {seat} has an edge: {where} it does better by {size} {span}.")


def _head_start(rules: ChipRules, head_start: Number) -> Edge:
    ahead = A if head_start > 0 else B
    starts = f"{number(rules.start[ahead])} against {number(rules.start[1 - ahead])}"
    seat = SEAT_NAMES[ahead]
    return Edge(seat, f"Seat {seat} has a head start: it begins with {starts}.")


def leads(played: Round) -> list[Fraction]:
    """How far the first role is ahead, in each answer."""
    return [answer.worth[A] - answer.worth[B] for answer in played.answers]


def _leads_over_game(solution: Solution) -> tuple[Fraction, Fraction]:
    low = high = Fraction()
    # Where the rounds are linked, round 1's answers already count all the others.
    counted = itertools.islice(solution.each_round(), 1 if solution.is_linked else None)
    for place, (played, _) in enumerate(counted):
        turn = -1 if solution.rules.alternate and place % 2 else 1
        ahead = [turn * lead for lead in leads(played)]
        low, high = low + min(ahead), high + max(ahead)
    return low, high
