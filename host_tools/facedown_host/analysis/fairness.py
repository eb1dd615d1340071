"""Whether a game treats its players alike, and who comes out ahead if it does not."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from facedown.rules.state import BOTH, SEAT_NAMES, A, B
from facedown_host.analysis.solution import Round, Solution
from facedown_host.analysis.tree import single_table
from facedown_host.analysis.words import number
from facedown_host.model.chips import ChipRules
from facedown_host.model.explore import Move
from facedown_host.model.formula import Number


@dataclass(frozen=True)
class Edge:
    seat: str | None  # the seat that is never behind and sometimes ahead, if there is one
    sentence: str


@lru_cache(maxsize=2)
def is_symmetric(solution: Solution) -> bool:
    """Whether swapping what the two players do and are dealt always swaps what they get."""
    steps = [solution.rules.steps[place] for place in {node.step for node in solution.rules.nodes}]
    if any(step.mover < BOTH or step.owner is not None for step in steps):
        return False
    # Choices correspond by their places, whatever they are called.
    twins = {step.id: step.choices for step in steps if step.mover == BOTH}
    if any(len(a) != len(b) for a, b in twins.values()):
        return False
    waiting = [(tree, tree) for tree in solution.trees[: 1 if solution.is_linked else None]]
    met = set(waiting)
    while waiting:
        tree, other = waiting.pop()
        ends = {tuple(move for _, move in leaf.path): leaf for leaf in other.leaves()}
        # A dealer's card may favour either player, so long as it does not on average.
        table = single_table(tree) if tree is other and tree.has_deals() else None
        if len(ends) != len(tree.leaves()) or (table and not table.is_symmetric):
            return False
        for leaf in tree.leaves():
            twin = ends.get(tuple(_swapped(move, twins.get(s.step)) for s, move in leaf.path))
            if not twin or twin.ends_game != leaf.ends_game:
                return False
            if not table and (twin.gain != leaf.gain[::-1] or twin.chance != leaf.chance):
                return False
            if leaf.following and twin.following and (leaf.following, twin.following) not in met:
                waiting.append((leaf.following, twin.following))
                met.add(waiting[-1])
    return True


def _swapped(move: Move, choices: Sequence[Sequence[str]] | None) -> Move:
    if not choices or choices[A] == choices[B]:
        return move[::-1]
    return choices[A][choices[B].index(move[B])], choices[B][choices[A].index(move[A])]


def lead_value(solution: Solution) -> Number:
    """How far ahead the first role gets when both play for the lead. It may raise Unsolved."""
    return 0 if is_symmetric(solution) else solution.for_lead.main.worth[A]


def constant_sum(solution: Solution) -> Number | None:
    """What the two gains of a round add up to, if that is the same whatever is played."""
    sums = {leaf.gain[A] + leaf.gain[B] for tree in solution.trees for leaf in tree.leaves()}
    return sums.pop() if len(sums) == 1 else None


def edge(solution: Solution) -> Edge:
    rules, words = solution.rules, solution.words
    head_start = words.sign * (rules.start[A] - rules.start[B])
    is_alike = rules.role_draws or is_symmetric(solution)
    low, high = (0, 0) if is_alike else _leads_over_game(solution)
    reason = "the rules treat them alike" if is_alike else "in theory they do equally well"
    reason = "the roles are dealt at random" if rules.role_draws else reason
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
    least, most = (low, high) if high > 0 else (-high, -low)
    size = number(most) if least == most else f"{number(least)} to {number(most)}"
    span = "over the game" if rules.rounds or solution.is_linked else "in the first round"
    span += ", counting the uneven start" if head_start else ""
    where = "in theory" if solution.is_complete else "in the play that theory found"
    return Edge(seat, f"Seat {seat} has an edge: {where} it does better by {size} {span}.")


def _head_start(rules: ChipRules, head_start: Number) -> Edge:
    ahead = A if head_start > 0 else B
    starts = f"{number(rules.start[ahead])} against {number(rules.start[1 - ahead])}"
    seat = SEAT_NAMES[ahead]
    return Edge(seat, f"Seat {seat} has a head start: it begins with {starts}.")


def leads(played: Round) -> list[Number]:
    """How far the first role is ahead, in each answer."""
    return [answer.worth[A] - answer.worth[B] for answer in played.answers]


def _leads_over_game(solution: Solution) -> tuple[Number, Number]:
    low: Number = 0
    high: Number = 0
    # Where the rounds are linked, round 1's answers already count all the others.
    counted = itertools.islice(solution.each_round(), 1 if solution.is_linked else None)
    for place, (played, _) in enumerate(counted):
        turn = -1 if solution.rules.alternate and place % 2 else 1
        ahead = [turn * lead for lead in leads(played)]
        low, high = low + min(ahead), high + max(ahead)
    return low, high
