"""Backward induction, for rounds in which the two players always know the same.

A dealer's hidden card is no obstacle: the nodes that it makes alike are solved as one, by their
average. Where a tie leaves several answers, each is carried back to the choices before it.
"""

import itertools
import math
from collections.abc import Iterable
from fractions import Fraction

from facedown.rules.state import BOTH, CHANCE, TABLE, A, B
from facedown_host.analysis.budget import Budget
from facedown_host.analysis.dominance import dominated
from facedown_host.analysis.nash import Equilibrium, extreme_equilibria
from facedown_host.analysis.table import Pair, Table
from facedown_host.analysis.tree import NOTHING, Answer, TreeNode, Utility, scaled, total

MAX_COMBINATIONS = 32


class Induction:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.solved: dict[Table, list[tuple[Equilibrium, Pair]]] = {}
        self.complete = True  # until ties leave more combinations than are followed

    def answers(self, tree: TreeNode, utility: Utility) -> list[Answer]:
        """The round's equilibria. The first, as `equilibria` ranks them, is put forward."""
        return self._solve([tree], utility)

    def equilibria(self, table: Table) -> list[tuple[Equilibrium, Pair]]:
        """A table's extreme equilibria, each with its worth, and the most plausible first.

        That is one with no dominated choice; then, in a symmetric table, one that strangers can
        both follow; then the best for the two together, and the most even.
        """
        if table not in self.solved:
            rows, columns = map(len, table.choices)
            # Fractions can double in length with each round that is carried back.
            digits = max(gain.denominator.bit_length() for c in table.cells for gain in table[c])
            work = 60 * rows * columns + math.comb(rows + columns, rows)
            self.budget.spend(work * (1 + (digits // 40) ** 2))
            poor = dominated(table, mixes=False)

            def merit(item: tuple[Equilibrium, Pair]) -> tuple[bool, bool, Fraction, Fraction]:
                mixes, worth = item
                sound = not any(mixes[out.role][out.choice] for out in poor)
                return (
                    sound,
                    table.is_symmetric and mixes[A] == mixes[B],
                    sum(worth, Fraction()),
                    min(worth),
                )

            found = extreme_equilibria(table)
            self.budget.spend(100 * len(found))
            worths = [(mixes, table.worth(*mixes)) for mixes in found]
            self.solved[table] = sorted(worths, key=merit, reverse=True)
        return self.solved[table]

    def _solve(self, nodes: list[TreeNode], utility: Utility) -> list[Answer]:
        """Solve the nodes of one information set. Each worth is weighted by the deals' chance."""
        state, info_sets = nodes[0].state, nodes[0].info_sets
        if state.actor == CHANCE:
            return self._sum([child for node in nodes for child in node.children.values()], utility)

        choices = state.legal_actions(A) or ("",), state.legal_actions(B) or ("",)
        width, chance = len(choices[B]), sum((node.chance for node in nodes), Fraction())
        outcomes = [
            self._sum([node.children[move] for node in nodes], utility)
            for move in nodes[0].children
        ]
        answers = []
        for rest in self._combinations(outcomes):
            gains = [scaled(answer.worth, 1 / chance) for answer in rest]
            rows = tuple(tuple(gains[n : n + width]) for n in range(0, len(gains), width))
            table, after = Table(choices, rows), _joined(rest)
            tables = after.tables | {info_sets[TABLE]: table}
            for mixes, worth in self.equilibria(table):
                plan = {(role, info_sets[role]): mixes[role] for role in state.movers()}
                answers.append(Answer(scaled(worth, chance), after.plan | plan, tables))
        if state.actor != BOTH:
            # Of the answers to a tie further on, that which shares best comes first.
            answers.sort(key=lambda answer: (sum(answer.worth), min(answer.worth)), reverse=True)
        return answers

    def _sum(self, nodes: list[TreeNode], utility: Utility) -> list[Answer]:
        """Solve nodes of which chance picks one, and add up their weighted worths."""
        alike: dict[int, list[TreeNode]] = {}
        ended = NOTHING
        for node in nodes:
            if node.children:
                alike.setdefault(node.info_sets[TABLE], []).append(node)
            else:
                ended = total([ended, scaled(utility(node), node.chance)])
        parts = [[Answer(ended)], *(self._solve(group, utility) for group in alike.values())]
        return [_joined(combination) for combination in self._combinations(parts)]

    def _combinations(self, parts: list[list[Answer]]) -> list[tuple[Answer, ...]]:
        every = itertools.product(*map(distinct, parts))
        found = list(itertools.islice(every, MAX_COMBINATIONS + 1))
        self.complete &= len(found) <= MAX_COMBINATIONS
        self.budget.spend(20 * len(parts) * len(found))
        return found[:MAX_COMBINATIONS]


def distinct(answers: list[Answer]) -> list[Answer]:
    """Keep the first answer of each worth, since earlier choices depend on nothing else."""
    by_worth: dict[Pair, Answer] = {}
    for answer in answers:
        by_worth.setdefault(answer.worth, answer)
    return list(by_worth.values())


def _joined(answers: Iterable[Answer]) -> Answer:
    answers = list(answers)
    plan = {key: mix for answer in answers for key, mix in answer.plan.items()}
    tables = {key: table for answer in answers for key, table in answer.tables.items()}
    return Answer(total([answer.worth for answer in answers]), plan, tables)
