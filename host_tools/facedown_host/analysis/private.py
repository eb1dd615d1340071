"""Rounds with private cards: which method to use, and the one that suits sealed-bid auctions."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from facedown.rules.state import BOTH, A, B
from facedown_host.analysis.budget import Budget, Unsolved
from facedown_host.analysis.pivot import pure
from facedown_host.analysis.pure import MOST_STARTS, pure_answers
from facedown_host.analysis.sequence import perfect_answer
from facedown_host.analysis.table import beats
from facedown_host.analysis.tree import (
    Answer,
    Plan,
    TreeNode,
    Utility,
    distinct,
    valued,
    whole_gains,
)

_MOST_PLANS = 5_000
_HASTY_UNITS = 200_000


def private_answers(tree: TreeNode, utility: Utility, budget: Budget, hasty: bool) -> list[Answer]:
    """Some equilibria, the most plausible first. If `hasty`, any one will do."""
    is_sealed = all(node.state.actor == BOTH and node.is_first_choice for node in tree.decisions())
    alike = _BayesianTable(tree, utility).solve(budget) if is_sealed else None
    if alike and (alike.is_dominant or hasty):
        return [alike]
    budget.spend(10 * len(tree.leaves()))
    unmixed = list(itertools.islice(pure_answers(tree, utility), 1 if hasty else None))
    unmixed.sort(key=lambda answer: (min(answer.worth), sum(answer.worth)), reverse=True)
    try:
        allowed = Budget(budget.source, _HASTY_UNITS) if hasty and unmixed else budget
        first = alike or perfect_answer(tree, utility, allowed)
    except Unsolved:
        if not unmixed:
            raise
        return unmixed[:1]
    # One choice at every turn is easier to follow, if it is an equilibrium too and as good.
    as_good = [own for own in unmixed if all(own.worth[r] >= first.worth[r] for r in (A, B))]
    plain = [answer for answer in as_good if _is_one_choice(tree, answer) and not alike]
    # A large game has many poor equilibria, which would only bury the answer.
    is_small = math.prod(map(len, first.plan.values())) <= MOST_STARTS
    others = [answer for answer in unmixed if is_small or beats(answer.worth, first.worth)]
    return distinct([*plain[:1], first, *others])


def _is_one_choice(tree: TreeNode, answer: Answer) -> bool:
    mixes = (answer.mix(node, role) for node in tree.decisions() for role in node.state.movers())
    return len({choice for mix in mixes for choice, share in mix.items() if share}) == 1


class _BayesianTable:
    """Some deals, and then one secret choice each.

    A *type* is what a player knows when choosing. A *plan* has a choice's place for each.
    """

    def __init__(self, tree: TreeNode, utility: Utility) -> None:
        self.tree, self.utility = tree, utility
        nodes, worth = tree.decisions(), whole_gains(tree, utility)
        self.types = [_types(nodes, role) for role in (A, B)]
        # By role, own type and own choice: the weighted gain against each type and choice.
        self.gains: list[list[list[list[int]]]] = []
        for role, theirs in zip((A, B), reversed(self.types), strict=True):
            starts = dict(zip(theirs, itertools.accumulate([0, *theirs.values()]), strict=False))
            columns, counts = sum(theirs.values()), self.types[role].items()
            gains = {own: [[0] * columns for _ in range(count)] for own, count in counts}
            for node in nodes:
                rows, start = gains[node.info_sets[role]], starts[node.info_sets[1 - role]]
                width = len(node.state.legal_actions(B))
                for place, child in enumerate(node.children.values()):
                    cell = divmod(place, width)
                    for leaf in child.leaves():
                        rows[cell[role]][start + cell[1 - role]] += worth[leaf][role]
            self.gains.append(list(gains.values()))

    def solve(self, budget: Budget) -> Answer | None:
        """The dominant plans; or else the best equilibrium in which both follow the same plan."""
        undominated = [list(map(_undominated, own)) for own in self.gains]
        if all(len(left) == 1 for own in undominated for left in own):
            plans = [[left[0] for left in own] for own in undominated]
            return replace(self._answer(plans), is_dominant=True)
        count = math.prod(map(len, undominated[A]))
        if self.gains[A] != self.gains[B] or count > _MOST_PLANS:
            return None
        budget.spend(count * sum(self.types[A].values()))
        stable = filter(self._answers_itself, itertools.product(*undominated[A]))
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
