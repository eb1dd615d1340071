"""A chip game solved, by whichever method its rounds need."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from facedown.rules.state import BOTH, TABLE, A, B
from facedown_host.analysis.effort import THOROUGH, Budget
from facedown_host.analysis.induction import Induction, distinct
from facedown_host.analysis.plans import Answer
from facedown_host.analysis.sequence import solve_private
from facedown_host.analysis.table import Pair, Table
from facedown_host.analysis.tree import (
    NOTHING,
    Aim,
    Node,
    can_end_early,
    has_private_cards,
    own_gain,
    round_tree,
    single_table,
    total,
)
from facedown_host.model.game import Game

# By step and role: each choice's share of the decisions made there.
Shares = dict[tuple[str, int], dict[str, Fraction]]
_MAX_CARRIED_BACK = 8


@dataclass(frozen=True)
class Round:
    tree: Node
    answers: list[Answer]  # the first is the one put forward


class Solution:
    """Raises TooLarge. Floor, cap and bank are left out: see scores.limits_in_force."""

    def __init__(self, game: Game, units: int = THOROUGH) -> None:
        self.game, self.budget = game, Budget(game.source, units)
        self.induction = Induction(self.budget)
        rules = game.rules
        for step in rules["steps"]:
            if step["mover"] == BOTH:
                self.budget.check_table(*map(len, step["choices"]))
        self.trees = [round_tree(game, self.budget, n + 1) for n in range(len(rules["entry"]))]
        self.is_private = any(map(has_private_cards, self.trees))
        self.can_end = any(map(can_end_early, self.trees))
        # Where a choice can end the game, the rounds to come are part of what it costs.
        self.is_linked = self.can_end and rules["rounds"] > 1
        self.table: Table | None = single_table(self.trees[0])
        # One for each round, or for each that differs: the last stands for all later ones.
        self.rounds = self.solve(own_gain)
        self.is_complete = self.induction.complete and not self.is_private

    def solve(self, aim: Aim) -> list[Round]:
        self.budget.renew()
        if not self.is_linked:
            return [Round(tree, self.answers(tree, aim)) for tree in self.trees]
        rounds: list[Round] = []
        for number in range(self.game.rules["rounds"], 0, -1):
            tree = self.trees[min(number, len(self.trees)) - 1]
            futures: list[Answer | None] = [*distinct(rounds[0].answers)] if rounds else [None]
            self.induction.complete &= len(futures) <= _MAX_CARRIED_BACK
            answers = [
                replace(answer, later=later)
                for later in futures[:_MAX_CARRIED_BACK]
                for answer in self.answers(tree, self._then(aim, later))
            ]
            rounds.insert(0, Round(tree, answers))
        return rounds

    def answers(self, tree: Node, aim: Aim) -> list[Answer]:
        if has_private_cards(tree):
            return [solve_private(tree, aim, self.budget)]
        return self.induction.answers(tree, aim)

    def _then(self, aim: Aim, later: Answer | None) -> Aim:
        rest = later.worth if later else NOTHING
        if self.game.rules["alternate"]:
            rest = rest[B], rest[A]
        return lambda leaf: aim(leaf) if leaf.ends_game else total([aim(leaf), rest])

    @property
    def main(self) -> Answer:
        return self.rounds[0].answers[0]

    @cached_property
    def is_unique(self) -> bool:
        """Whether it is sure that theory leaves no choice open in the play that it predicts."""
        return self.is_complete and not any(self._ties())

    def _ties(self) -> Iterator[bool]:
        for played in self.rounds:
            yield len(played.answers) > 1
            for node, _ in played.answers[0].visits(played.tree):
                table = played.answers[0].tables.get(node.sights[TABLE]) if node.children else None
                yield bool(table and len(self.induction.equilibria(table)) > 1)

    def course(self) -> Iterator[tuple[int, Node, Answer, Fraction]]:
        """Each round's number, tree and answer, and how often the game gets that far."""
        answer, often = self.main, Fraction(1)
        for number in range(1, (self.game.rules["rounds"] or 1) + 1):
            played = self.rounds[min(number, len(self.rounds)) - 1]
            if number > 1:
                answer = answer.later or played.answers[0]
            yield number, played.tree, answer, often
            if self.is_linked:
                visits = answer.visits(played.tree)
                often *= sum(n for node, n in visits if not node.children and not node.ends_game)
                if not often:
                    return

    def shares(self) -> Shares:
        """Over the whole game, in the answer put forward."""
        counts: Shares = {}
        for _, tree, answer, reached in self.course():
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

    def harm(leaf: Node) -> Pair:
        own = leaf.gain[role]
        return (own, -own) if role == A else (-own, own)

    solution.budget.renew()
    return solution.answers(solution.trees[0], harm)[0].worth[role]
