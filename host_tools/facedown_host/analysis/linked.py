"""Rounds that depend on one another: by memory, by what is used up, or by a choice that ends it.

Each different way for a round to open is grown as a tree. The trees are solved from the last
backwards, so that a way of ending a round is worth what best play would give after it.
"""

import graphlib
import itertools
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from facedown.rules.chips import first_chip_state
from facedown.rules.state import A, B, State
from facedown_host.analysis.budget import Budget, Unsolved
from facedown_host.analysis.positions import (
    has_unseen_past,
    in_role_order,
    position_key,
    without_limits,
)
from facedown_host.analysis.table import Pair, best_first
from facedown_host.analysis.tree import Answer, TreeNode, Utility, distinct, grow, total
from facedown_host.model.chips import ChipRules

_MAX_CARRIED_BACK = 8


class LinkedRounds:
    def __init__(self, rules: ChipRules, budget: Budget) -> None:
        self.rules, self.source = rules, budget.source
        if rules.go_on:
            raise Unsolved(self.source, "It both goes on by chance and remembers earlier rounds.")
        first = first_chip_state(without_limits(rules, rules.rounds) | {"role_draws": []})
        self.trees = [grow(first, rules.sign, budget)]
        self.openings = openings = {self._key(first): self.trees[0]}
        for tree in self.trees:  # which grows as new openings are met
            for leaf in tree.leaves():
                if leaf.ends_game:
                    continue
                opening = in_role_order(leaf.state)
                if has_unseen_past(opening):
                    raise Unsolved(self.source, "It uses up cards that a player has not seen.")
                if (key := self._key(opening)) not in openings:
                    openings[key] = grow(opening, rules.sign, budget)
                    self.trees.append(openings[key])
                leaf.following = openings[key]
        self.has_skipped = False  # whether a later round had answers that were not carried back

    def tree_from(self, opening: State) -> TreeNode:
        return self.openings[self._key(in_role_order(opening))]

    def _key(self, opening: State) -> Hashable:
        return position_key(opening), opening.round if self.rules.rounds else 0

    def solve(
        self, solver: Callable[[TreeNode, Utility], list[Answer]], utility: Utility
    ) -> dict[TreeNode, list[Answer]]:
        """The answers from each opening to the end of the game. `solver` solves one round."""
        following = {
            tree: list(dict.fromkeys(leaf.following for leaf in tree.leaves() if leaf.following))
            for tree in self.trees
        }
        try:
            last_first = list(graphlib.TopologicalSorter(following).static_order())
        except graphlib.CycleError:
            reason = "Play can come back to the same position, and only the score ends it."
            raise Unsolved(self.source, reason) from None
        solved: dict[TreeNode, list[Answer]] = {}
        for tree in last_first:
            after = following[tree]
            # Rival answers multiply with each way to go on, so they are followed only along one.
            most = _MAX_CARRIED_BACK if len(after) == 1 else 1
            futures = [distinct(solved[other]) for other in after]
            self.has_skipped |= any(len(own) > most for own in futures)
            solved[tree] = []
            for future in itertools.product(*(own[:most] for own in futures)):
                later = dict(zip(after, future, strict=True))
                answers = solver(tree, partial(self._with_future, utility, later))
                solved[tree] += [replace(answer, later=later) for answer in answers]
            worths = [answer.worth for answer in solved[tree]]
            solved[tree] = best_first(solved[tree], worths, self.rules.depends_on_earlier_rounds)
        return solved

    def _with_future(self, utility: Utility, later: dict[TreeNode, Answer], leaf: TreeNode) -> Pair:
        if not leaf.following:
            return utility(leaf)
        rest = later[leaf.following].worth
        return total([utility(leaf), (rest[B], rest[A]) if self.rules.alternate else rest])
