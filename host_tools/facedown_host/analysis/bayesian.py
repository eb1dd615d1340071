"""A round in which the players look at private cards and then make one secret choice each.

Sealed-bid auctions are like this. They are large as trees, but often have an answer with no mixing.
"""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction

from facedown.rules.state import BOTH, A, B
from facedown_host.analysis.budget import Budget
from facedown_host.analysis.pivot import pure, whole
from facedown_host.analysis.tree import Answer, Plan, TreeNode, Utility, valued

_MOST_PLANS = 5_000


def is_one_choice(tree: TreeNode) -> bool:
    """Whether the round is some deals and then one secret choice."""
    return all(node.state.actor == BOTH and node.is_first_choice for node in tree.decisions())


class BayesianTable:
    """A *type* is what a player knows when choosing. A *plan* has a choice's place for each."""

    def __init__(self, tree: TreeNode, utility: Utility) -> None:
        self.tree, self.utility = tree, utility
        nodes = tree.decisions()
        self.types = [_types(nodes, role) for role in (A, B)]
        # By role, own type and own choice: the weighted gain against each type and choice.
        self.gains = [self._gains(nodes, role) for role in (A, B)]
        self.undominated = [list(map(_undominated, own)) for own in self.gains]

    @property
    def has_dominant_plans(self) -> bool:
        """Whether every type has a choice that no other ever beats."""
        return all(len(left) == 1 for own in self.undominated for left in own)

    def solve(self, budget: Budget) -> Answer | None:
        """The dominant plans; or else the best equilibrium in which both follow the same plan."""
        if self.has_dominant_plans:
            return self._answer([[left[0] for left in own] for own in self.undominated])
        plans = math.prod(map(len, self.undominated[A]))
        if self.gains[A] != self.gains[B] or plans > _MOST_PLANS:
            return None
        budget.spend(plans * sum(self.types[A].values()))
        stable = filter(self._answers_itself, itertools.product(*self.undominated[A]))
        answers = [self._answer([plan, plan]) for plan in itertools.islice(stable, 8)]
        return max(answers, key=lambda answer: answer.worth, default=None)

    def _answers_itself(self, plan: Sequence[int]) -> bool:
        starts = itertools.accumulate(self.types[B].values(), initial=0)
        columns = [start + choice for start, choice in zip(starts, plan, strict=False)]
        for choice, rows in zip(plan, self.gains[A], strict=True):
            worths = [sum(row[column] for column in columns) for row in rows]
            if worths[choice] < max(worths):
                return False
        return True

    def _answer(self, plans: Sequence[Sequence[int]]) -> Answer:
        plan: Plan = {
            (role, info_set): pure(choice, count)
            for role in (A, B)
            for (info_set, count), choice in zip(self.types[role].items(), plans[role], strict=True)
        }
        return valued(self.tree, self.utility, plan)

    def _gains(self, nodes: list[TreeNode], role: int) -> list[list[list[int]]]:
        theirs = self.types[1 - role]
        starts = dict(zip(theirs, itertools.accumulate(theirs.values(), initial=0), strict=False))
        gains = {
            own: [[Fraction()] * sum(theirs.values()) for _ in range(count)]
            for own, count in self.types[role].items()
        }
        for node in nodes:
            rows, start = gains[node.info_sets[role]], starts[node.info_sets[1 - role]]
            width = len(node.state.legal_actions(B))
            for place, child in enumerate(node.children.values()):
                cell = divmod(place, width)
                for leaf in child.leaves():
                    gain = leaf.chance * self.utility(leaf)[role]
                    rows[cell[role]][start + cell[1 - role]] += gain
        return [whole(rows) for rows in gains.values()]


def _types(nodes: list[TreeNode], role: int) -> dict[int, int]:
    """How many choices each information set has, in an order that is the same for both roles."""
    ordered = sorted(nodes, key=lambda node: repr(node.state.seen(role)))
    return {node.info_sets[role]: len(node.state.legal_actions(role)) for node in ordered}


def _undominated(rows: list[list[int]]) -> list[int]:
    """The places of the rows that no other beats. Of equal rows, only the first is kept."""
    return [
        place
        for place, row in enumerate(rows)
        if rows.index(row) == place
        and not any(other != row and all(map(int.__ge__, other, row)) for other in rows)
    ]
