"""A chip game solved, by whichever method its rounds need."""

import copy
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from facedown.rules.state import TABLE, A
from facedown_host.analysis.budget import THOROUGH, Budget
from facedown_host.analysis.cooperation import Grudge, grudge
from facedown_host.analysis.induction import Induction
from facedown_host.analysis.linked import LinkedRounds
from facedown_host.analysis.private import private_answers
from facedown_host.analysis.table import Pair, best_first
from facedown_host.analysis.tree import (
    Answer,
    TreeNode,
    Utility,
    has_private_cards,
    lead,
    needs_merging,
    own_gain,
    round_trees,
    single_table,
)
from facedown_host.analysis.words import Words
from facedown_host.model.chips import ChipRules
from facedown_host.model.formula import Number
from facedown_host.model.game import Game

# By step and role: each choice's share of the decisions made there.
Shares = dict[tuple[str, int], dict[str, Number]]


@dataclass(frozen=True)
class Round:
    tree: TreeNode
    answers: list[Answer]  # the first is the one put forward


def _answers(induction: Induction, tree: TreeNode, utility: Utility) -> list[Answer]:
    if has_private_cards(tree):
        found = private_answers(tree, utility, induction.budget, induction.hasty)
    else:
        found = induction.answers(tree, utility)
    return best_first(found, [answer.worth for answer in found], induction.mirrors_ties)


class Solution:
    """Making one solves the game or raises Unsolved. It ignores the `limits_in_force`."""

    def __init__(self, game: Game, units: int = THOROUGH) -> None:
        assert isinstance(game.rules, ChipRules), "only a chip game is solved whole"
        self.game, self.rules, self.words = game, game.rules, Words(game)
        self._budget = partial(Budget, game.source, units)  # a new one for each question
        self.remembers = self.rules.depends_on_earlier_rounds
        # Rounds are solved together if later ones depend on earlier ones, or if a choice can end
        # the game, since the rounds to come are then part of what that choice costs.
        self.is_linked = self.remembers or (self.rules.rounds > 1 and self.rules.has_ending_move)
        self.linked = LinkedRounds(self.rules, self._budget()) if self.is_linked else None
        self.is_merged = not self.linked and needs_merging(self.rules)
        alone = round_trees(game, self._budget(), self.is_merged)
        self.trees = self.linked.trees if self.linked else list(alone)
        self.is_private = any(map(has_private_cards, self.trees))
        self.table = single_table(self.trees[0])
        self._solve(own_gain)
        # Whether every answer was found. With private cards, only some are sought.
        self.is_complete = not (
            self.is_private
            or self.induction.has_skipped
            or (self.linked and self.linked.has_skipped)
        )
        weights = self.rules.go_on
        # The chance of another round, if chance decides that.
        self.go_on = Fraction(weights.go, weights.go + weights.stop) if weights else None

    def _solve(self, utility: Utility, hasty: bool = False) -> None:
        self.induction = Induction(self._budget(), self.remembers, hasty)
        solver = partial(_answers, self.induction)
        if self.linked:
            found = self.linked.solve(solver, utility)
        else:
            found = {tree: solver(tree, utility) for tree in self.trees}
        # One for each tree. Unless they are linked, the last stands for all later rounds too.
        self.rounds = [Round(tree, found[tree]) for tree in self.trees]
        self._found, self.main = found, found[self.trees[0]][0]
        # Where rounds are linked, an answer counts on certain answers in the later ones.
        self.put_forward = dict(self.rounds_reached()) if self.linked else {}
        for tree in self.trees:
            for following, later in self.put_forward.setdefault(tree, found[tree][0]).later.items():
                self.put_forward.setdefault(following, later)

    @cached_property
    def for_lead(self) -> "Solution":
        """The same game, if each player counts their own chips less the other's."""
        contest = copy.copy(self)
        contest._solve(lead, hasty=True)
        return contest

    @cached_property
    def grudge(self) -> Grudge | None:
        """It is worked out for a game that goes on by chance, with the same table every round."""
        table, rules = self.table, self.rules
        if not (self.go_on and table) or rules.has_ending_move:
            return None
        if rules.alternate and not table.is_alike:
            return None
        return grudge(table, [answer.worth for answer in self.rounds[0].answers], rules.cooperative)

    @cached_property
    def is_unique(self) -> bool:
        """Whether it is sure that theory leaves no choice open in the play that it predicts."""
        return not self.go_on and all(map(self.is_settled, self.rounds))

    def is_settled(self, played: Round) -> bool:
        """The same, for one round."""
        answer = played.answers[0]
        nodes = (node for node, _ in answer.visits(played.tree) if node.children)
        tables = filter(None, (answer.tables.get(node.info_sets[TABLE]) for node in nodes))
        is_single = self.is_complete and len(played.answers) == 1
        return is_single and all(len(own.equilibria) == 1 for own in tables)

    def guarantee(self, role: int) -> Number:
        """What a role can be sure of on average in round 1, against a player bent on harm."""

        def harm(leaf: TreeNode) -> Pair:
            own = leaf.gain[role]
            return (own, -own) if role == A else (-own, own)

        return _answers(Induction(self._budget(), hasty=True), self.trees[0], harm)[0].worth[role]

    def each_round(self) -> Iterator[tuple[Round, Answer]]:
        """Every round in turn, with the answer that is put forward for it.

        Where rounds are linked, that is every way in which one can open.
        """
        rounds = itertools.chain(self.rounds, itertools.repeat(self.rounds[-1]))
        count = len(self.rounds) if self.linked else self.rules.rounds or 1
        return ((own, self.put_forward[own.tree]) for own in itertools.islice(rounds, count))

    def rounds_reached(self) -> Iterator[tuple[TreeNode, Answer]]:
        """The tree and the answer of each round that play can get to, in the order of play."""
        if not self.linked:
            yield from ((played.tree, answer) for played, answer in self.each_round())
            return
        reached = {self.trees[0]: self.main}
        while reached:
            yield from reached.items()
            reached = {
                node.following: answer.later[node.following]
                for tree, answer in reached.items()
                for node, _ in answer.visits(tree)
                if node.following
            }

    @cached_property
    def shares(self) -> Shares:
        """How often each choice is made over the whole game, in the answer put forward."""
        counts: Shares = {}
        ahead: dict[TreeNode, Number] = {self.trees[0]: 1}  # how often a linked round is reached
        for tree, answer in self.rounds_reached():
            for node, often in answer.visits(tree, ahead.pop(tree, 0) if self.linked else 1):
                if node.following:
                    ahead[node.following] = ahead.get(node.following, 0) + often
                for role in node.state.movers() if node.children else ():
                    own = counts.setdefault((node.state.step, role), {})
                    for choice, share in answer.mix(node, role).items():
                        own[choice] = own.get(choice, 0) + (share and often * share)
        totals = {key: sum(own.values()) for key, own in counts.items()}
        return {k: {c: Fraction(n, totals[k]) for c, n in own.items()} for k, own in counts.items()}

    def locate(self, state: Any) -> tuple[Round, TreeNode]:
        """The round that a real play is in, and its place in that round's tree."""
        tree = self.trees[min(state.round, len(self.trees)) - 1]
        node = tree = self.linked.tree_from(state.opening or state) if self.linked else tree
        for _, move in state.events:
            node = node.children[state.reorder(move)]
        return Round(tree, self._found[tree]), node

    def advise(self, state: Any, seat: int) -> dict[str, Fraction] | None:
        """The choices that theory plays in a real play. None if `seat` cannot afford them."""
        played, node = self.locate(state)
        mix = self.put_forward[played.tree].mix(node, seat ^ state.first)
        shares = {choice: Fraction(share) for choice, share in mix.items() if share}
        legal = state.legal_actions(seat)
        return shares if all(choice in legal for choice in shares) else None
