"""A chip game solved, by whichever method its rounds need."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from facedown.rules.state import BOTH, TABLE, A, B
from facedown_host.analysis.budget import THOROUGH, Budget
from facedown_host.analysis.induction import Induction, distinct
from facedown_host.analysis.sequence import solve_private
from facedown_host.analysis.table import Pair, Table
from facedown_host.analysis.tree import (
    NOTHING,
    Answer,
    TreeNode,
    Utility,
    can_end_early,
    has_private_cards,
    lead,
    own_gain,
    round_trees,
    single_table,
    total,
)
from facedown_host.analysis.words import Words
from facedown_host.model.chips import ChipRules
from facedown_host.model.game import Game

# By step and role: each choice's share of the decisions made there.
Shares = dict[tuple[str, int], dict[str, Fraction]]
_MAX_CARRIED_BACK = 8


@dataclass(frozen=True)
class Round:
    tree: TreeNode
    answers: list[Answer]  # the first is the one put forward


class Solution:
    """Making one solves the game or raises TooLarge. It ignores the `limits_in_force`."""

    def __init__(self, game: Game, units: int = THOROUGH) -> None:
        assert isinstance(game.rules, ChipRules), "only a chip game is solved whole"
        self.game, self.rules, self.words = game, game.rules, Words(game)
        self.budget = Budget(game.source, units)
        self.induction = Induction(self.budget)
        for step in self.rules.steps:
            if step.mover == BOTH:
                self.budget.check_table(*map(len, step.choices))
        self.trees = list(round_trees(game, self.budget))
        self.is_private = any(map(has_private_cards, self.trees))
        self.can_end = any(map(can_end_early, self.trees))
        # Where a choice can end the game, the rounds to come are part of what it costs.
        self.is_linked = self.can_end and self.rules.rounds > 1
        self.table: Table | None = single_table(self.trees[0])
        # One for each round, or for each that differs: the last stands for all later ones.
        self.rounds = self.solve(own_gain)
        self.is_complete = self.induction.complete and not self.is_private

    def solve(self, utility: Utility) -> list[Round]:
        self.budget.renew()
        if not self.is_linked:
            return [Round(tree, self.answers(tree, utility)) for tree in self.trees]
        rounds: list[Round] = []
        for number in range(self.rules.rounds, 0, -1):
            tree = self.trees[min(number, len(self.trees)) - 1]
            futures: list[Answer | None] = [*distinct(rounds[0].answers)] if rounds else [None]
            self.induction.complete &= len(futures) <= _MAX_CARRIED_BACK
            answers = [
                replace(answer, later=later)
                for later in futures[:_MAX_CARRIED_BACK]
                for answer in self.answers(tree, self._then(utility, later))
            ]
            rounds.insert(0, Round(tree, answers))
        return rounds

    def answers(self, tree: TreeNode, utility: Utility) -> list[Answer]:
        if has_private_cards(tree):
            return [solve_private(tree, utility, self.budget)]
        return self.induction.answers(tree, utility)

    def _then(self, utility: Utility, later: Answer | None) -> Utility:
        rest = later.worth if later else NOTHING
        if self.rules.alternate:
            rest = rest[B], rest[A]
        return lambda leaf: utility(leaf) if leaf.ends_game else total([utility(leaf), rest])

    @property
    def main(self) -> Answer:
        return self.rounds[0].answers[0]

    @cached_property
    def for_lead(self) -> Answer:
        """Round 1's answer if each player counts their own chips less the other's."""
        return self.solve(lead)[0].answers[0]

    @cached_property
    def is_unique(self) -> bool:
        """Whether it is sure that theory leaves no choice open in the play that it predicts."""
        return self.is_complete and not any(self._ties())

    def _ties(self) -> Iterator[bool]:
        for played in self.rounds:
            yield len(played.answers) > 1
            for node, _ in played.answers[0].visits(played.tree):
                table = (
                    played.answers[0].tables.get(node.info_sets[TABLE]) if node.children else None
                )
                yield bool(table and len(self.induction.equilibria(table)) > 1)

    def each_round(self) -> Iterator[tuple[Round, Answer]]:
        """Every round of the game in turn, with the answer that is put forward for it."""
        later = None
        for place in range(self.rules.rounds or 1):
            played = self.rounds[min(place, len(self.rounds) - 1)]
            answer = later or played.answers[0]
            yield played, answer
            later = answer.later

    def rounds_reached(self) -> Iterator[tuple[TreeNode, Answer, Fraction]]:
        """The tree and answer of each round that play gets to, and how often it gets that far."""
        often = Fraction(1)
        for played, answer in self.each_round():
            yield played.tree, answer, often
            if self.is_linked:
                visits = answer.visits(played.tree)
                often *= sum(n for node, n in visits if not node.children and not node.ends_game)
                if not often:
                    return

    def shares(self) -> Shares:
        """How often each choice is made over the whole game, in the answer put forward."""
        counts: Shares = {}
        for tree, answer, reached in self.rounds_reached():
            for node, often in answer.visits(tree):
                for role in node.state.movers() if node.children else ():
                    own = counts.setdefault((node.state.step, role), {})
                    for choice, share in answer.mix(node, role).items():
                        own[choice] = own.get(choice, Fraction()) + reached * often * share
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
