"""Equilibria with no mixing, in a round with private cards.

From each of several starting plans, the players keep switching to better choices until neither
can. That finds what talk would: a true hint that is followed, or a signal that tells types apart.
It can miss an equilibrium, but it never gives a false one, or one held up by an empty threat.
"""

import itertools
import math
from collections.abc import Iterator, Sequence

from facedown.rules.state import CHANCE, A, B
from facedown_host.analysis.pivot import pure
from facedown_host.analysis.tree import Answer, TreeNode, Utility, total, valued, whole_gains

Turn = tuple[int, int]  # a role, and one of its information sets
Choices = dict[Turn, int]  # the place of the choice that is made at each
MOST_STARTS = 64
_MOST_WORK = 300_000  # choices weighed


def pure_answers(tree: TreeNode, utility: Utility) -> Iterator[Answer]:
    search = _Search(tree, utility)
    for start, order in search.starts():
        if found := search.settle(start, order):
            plan = {turn: pure(found[turn], len(legal)) for turn, legal in search.legal.items()}
            yield valued(tree, utility, plan)


class _Search:
    def __init__(self, tree: TreeNode, utility: Utility) -> None:
        self.inner = list(tree.forks())
        self.worth = whole_gains(tree, utility)  # of the other nodes too, once there is a plan
        self.turns: dict[Turn, list[TreeNode]] = {}
        for node in self.inner:
            for role in node.state.movers():
                self.turns.setdefault((role, node.info_sets[role]), []).append(node)
        self.legal = {turn: own[0].state.legal_actions(turn[0]) for turn, own in self.turns.items()}
        self.tried: set[object] = set()
        self.left = _MOST_WORK

    def starts(self) -> Iterator[tuple[Choices, list[list[int]]]]:
        """Each with the order in which the roles get to change their minds."""
        telling = {turn: self._telling(turn) for turn in self.turns}
        for order in ([[A, B]], [[B], [A]], [[A], [B]]):
            yield telling, order
        for choice in next(iter(self.legal.values()), ()):
            always = {turn: own.index(choice) for turn, own in self.legal.items() if choice in own}
            yield telling | always, [[A, B]]
        # Every plan of both roles if there are few, or else of either that has few.
        for roles, order in (((A, B), [[A, B]]), ((A,), [[B], [A]]), ((B,), [[A], [B]])):
            sizes = {turn: len(own) for turn, own in self.legal.items() if turn[0] in roles}
            if math.prod(sizes.values()) <= MOST_STARTS:
                for places in itertools.product(*map(range, sizes.values())):
                    yield telling | dict(zip(sizes, places, strict=True)), order

    def _telling(self, turn: Turn) -> int:
        """Name one's own card, or else at least choose differently with each."""
        state, legal = self.turns[turn][0].state, self.legal[turn]
        named = [known for _, known in state.seen(turn[0]) if known in legal]
        if named:
            return legal.index(named[-1])
        steps = [(role, nodes[0].state.step) for (role, _), nodes in self.turns.items()]
        return steps[: list(self.turns).index(turn)].count((turn[0], state.step)) % len(legal)

    def settle(self, plan: Choices, order: list[list[int]]) -> Choices | None:
        """None if the players go round in circles, or come to a plan that was tried before."""
        unchanged = 0
        for roles in itertools.cycle(order):
            if self.left < 0 or (key := (*plan.values(), str(roles))) in self.tried:
                break
            self.tried.add(key)
            changes = self._improvements(plan, roles)
            plan, unchanged = plan | changes, 0 if changes else unchanged + 1
            if unchanged == len(order):
                return plan
        return None

    def _improvements(self, plan: Choices, roles: Sequence[int]) -> Choices:
        worth, changes = self.worth, {}
        for node in reversed(self.inner):
            worth[node] = total([worth[child] for child in self._options(node, plan, CHANCE)])
        for role in roles:
            options = {node: self._options(node, plan, role) for node in self.inner}
            self.left -= sum(map(len, options.values()))
            possible = {self.inner[0]}  # as far as the other's plan goes
            for node in filter(possible.__contains__, self.inner):
                possible.update(options[node])
            for turn in [turn for turn in self.turns if turn[0] == role]:
                gains = {n: [worth[child][role] for child in options[n]] for n in self.turns[turn]}
                likely = [own for node, own in gains.items() if node in possible]
                average = list(map(sum, zip(*likely or gains.values(), strict=True)))
                # After a move that the other never makes, one may believe in any of their cards.
                beliefs = [average] if likely else [average, *gains.values()]
                if all(own[plan[turn]] < max(own) for own in beliefs):
                    changes[turn] = average.index(max(average))
        return changes

    def _options(self, node: TreeNode, plan: Choices, free: int) -> list[TreeNode]:
        """Where play can go next, if all but the role `free` keep to the plan."""
        if node.state.actor == CHANCE:
            return list(node.children.values())
        turns = [(role, node.info_sets[role]) for role in node.state.movers()]
        open_to = [self.legal[t] if t[0] == free else [self.legal[t][plan[t]]] for t in turns]
        return [node.children[move] for move in itertools.product(*open_to)]
