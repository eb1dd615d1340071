"""A chip game solved, by whichever method its rounds need."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from facedown.rules.state import TABLE, A, State
from facedown_host.analysis.bayesian import BayesianTable, is_one_choice
from facedown_host.analysis.budget import THOROUGH, Budget
from facedown_host.analysis.induction import Induction
from facedown_host.analysis.linked import LinkedRounds
from facedown_host.analysis.repetition import Grudge, grudge
from facedown_host.analysis.sequence import solve_private
from facedown_host.analysis.table import Pair, Table
from facedown_host.analysis.tree import (
    Answer,
    TreeNode,
    Utility,
    has_private_cards,
    lead,
    own_gain,
    round_trees,
    single_table,
)
from facedown_host.analysis.words import Words
from facedown_host.model.chips import ChipRules
from facedown_host.model.game import Game

# By step and role: each choice's share of the decisions made there.
Shares = dict[tuple[str, int], dict[str, Fraction]]


@dataclass(frozen=True)
class Round:
    tree: TreeNode
    answers: list[Answer]  # the first is the one put forward


class Solution:
    """Making one solves the game or raises Unsolved. It ignores the `limits_in_force`."""

    def __init__(self, game: Game, units: int = THOROUGH) -> None:
        assert isinstance(game.rules, ChipRules), "only a chip game is solved whole"
        self.game, self.rules, self.words = game, game.rules, Words(game)
        self.budget = Budget(game.source, units)
        self.remembers = self.rules.depends_on_earlier_rounds
        self.induction = Induction(self.budget, mirrors_ties=self.remembers)
        # Rounds are solved together if later ones depend on earlier ones, or if a choice can end
        # the game, since the rounds to come are then part of what that choice costs.
        self.is_linked = self.remembers or (self.rules.has_ending_move and self.rules.rounds > 1)
        self.linked = LinkedRounds(self.rules, self.budget) if self.is_linked else None
        self.trees = self.linked.trees if self.linked else list(round_trees(game, self.budget))
        self.is_private = any(map(has_private_cards, self.trees))
        self.table: Table | None = single_table(self.trees[0])
        # One for each tree. Unless they are linked, the last stands for all later rounds too.
        self.rounds = self.solve(own_gain)
        # Whether every answer was found. With private cards, only some are sought.
        self.is_complete = not (
            self.is_private
            or self.induction.skipped_mixes
            or self.induction.skipped_ties
            or (self.linked and self.linked.skipped_answers)
        )

    def solve(self, utility: Utility) -> list[Round]:
        self.budget.renew()
        if not self.linked:
            return [Round(tree, self.answers(tree, utility)) for tree in self.trees]
        solved = self.linked.solve(self.answers, utility)
        return [Round(tree, solved[tree]) for tree in self.trees]

    def answers(self, tree: TreeNode, utility: Utility) -> list[Answer]:
        if not has_private_cards(tree):
            return self.induction.answers(tree, utility)
        if is_one_choice(tree) and (found := BayesianTable(tree, utility).solve(self.budget)):
            return [found]
        return solve_private(tree, utility, self.budget)

    @property
    def main(self) -> Answer:
        return self.rounds[0].answers[0]

    @cached_property
    def for_lead(self) -> "Solution":
        """The same game, if each player counts their own chips less the other's."""
        contest = copy.copy(self)
        # All equilibria of a zero-sum game are worth the same, so any will do.
        contest.induction = Induction(self.budget, self.remembers, hasty=True)
        contest.rounds = contest.solve(lead)
        vars(contest).pop("put_forward", None)
        return contest

    @cached_property
    def go_on(self) -> Fraction | None:
        """The chance of another round, if chance decides that."""
        weights = self.rules.go_on
        return Fraction(weights.go, weights.go + weights.stop) if weights else None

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
        solved = map(self.induction.solve_table, tables)
        is_single = self.is_complete and len(played.answers) == 1
        return is_single and all(len(own.equilibria) == 1 for own in solved)

    def each_round(self) -> Iterator[tuple[Round, Answer]]:
        """Every round in turn, with the answer that is put forward for it.

        Where rounds are linked, that is every way in which one can open.
        """
        if not self.linked:
            for place in range(self.rules.rounds or 1):
                played = self.rounds[min(place, len(self.rounds) - 1)]
                yield played, played.answers[0]
            return
        yield from ((played, self.put_forward[played.tree]) for played in self.rounds)

    @cached_property
    def put_forward(self) -> dict[TreeNode, Answer]:
        """Each tree's answer. Where rounds are linked, an earlier answer counts on later ones."""
        if not self.linked:
            return {played.tree: played.answers[0] for played in self.rounds}
        answers = dict(self.rounds_reached())
        for tree in self.trees:
            for following, later in answers[tree].later.items():
                answers.setdefault(following, later)
        return answers

    @cached_property
    def _by_tree(self) -> dict[TreeNode | None, Round]:
        return {played.tree: played for played in self.rounds}

    def round_from(self, opening: State) -> Round | None:
        """The round that a real play opens at this position."""
        if self.linked:
            return self._by_tree.get(self.linked.tree_from(opening))
        return self.rounds[min(opening.round, len(self.rounds)) - 1]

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

    def shares(self) -> Shares:
        """How often each choice is made over the whole game, in the answer put forward."""
        counts: Shares = {}
        ahead = {self.trees[0]: Fraction(1)}  # how often play gets to each linked round
        for tree, answer in self.rounds_reached():
            reached = ahead.pop(tree, Fraction()) if self.linked else Fraction(1)
            for node, often in answer.visits(tree, reached):
                if node.following:
                    ahead[node.following] = ahead.get(node.following, Fraction()) + often
                for role in node.state.movers() if node.children else ():
                    own = counts.setdefault((node.state.step, role), {})
                    for choice, share in answer.mix(node, role).items():
                        own[choice] = own.get(choice, Fraction()) + often * share
        return {
            key: {choice: count / sum(own.values()) for choice, count in own.items()}
            for key, own in counts.items()
        }


def guarantee(solution: Solution, role: int) -> Fraction:
    """What a role can be sure of on average in round 1, against a player bent on harming it."""

    def harm(leaf: TreeNode) -> Pair:
        own = leaf.gain[role]
        return (own, -own) if role == A else (-own, own)

    solution.budget.renew()
    return solution.answers(solution.trees[0], harm)[0].worth[role]
