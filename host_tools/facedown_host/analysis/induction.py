"""Backward induction, for rounds in which the two players always know the same.

A dealer's hidden card is no obstacle: the nodes that it makes alike are solved as one, by their
average. Where a tie leaves several answers, each is carried back to the choices before it.
"""

import itertools
import math
from collections.abc import Iterable
from fractions import Fraction

from facedown.rules.state import BOTH, CHANCE, TABLE, A, B
from facedown_host.analysis.budget import MAX_CELLS, Budget, Unsolved
from facedown_host.analysis.dominance import dominated, elimination
from facedown_host.analysis.nash import extreme_equilibria
from facedown_host.analysis.pivot import Mix, pure
from facedown_host.analysis.table import Equilibrium, Pair, SolvedTable, Table, best_first
from facedown_host.analysis.tree import NOTHING, Answer, TreeNode, Utility, distinct, scaled, total
from facedown_host.model.formula import Number

_MAX_COMBINATIONS = 32


class Induction:
    def __init__(self, budget: Budget, mirrors_ties: bool = False, hasty: bool = False) -> None:
        """With `mirrors_ties`, a table and its mirror image get mirror images for answers.

        If `hasty`, any one equilibrium will do, as in a zero-sum game: all are worth the same.
        """
        self.budget, self.mirrors_ties, self.hasty = budget, mirrors_ties, hasty
        self._solved: dict[Table, SolvedTable] = {}
        self.skipped_mixes = False  # whether any table was too large for them
        self.has_skipped = False  # that, or more combinations of ties than are followed

    def answers(self, tree: TreeNode, utility: Utility) -> list[Answer]:
        """The round's equilibria. The first, as `_ranked` orders them, is put forward."""
        self._subgames: dict[TreeNode, list[Answer]] = {}  # a merged tree meets them many times
        return self._solve([tree], utility)

    def solve_table(self, table: Table) -> SolvedTable:
        if table not in self._solved:
            found, pure_only = self._find(table)
            self._solved[table] = SolvedTable(table, self._ranked(table, found), pure_only)
            self.skipped_mixes |= pure_only
            self.has_skipped |= pure_only
        return self._solved[table]

    def _find(self, table: Table) -> tuple[list[Equilibrium], bool]:
        """The extreme equilibria, and whether only the pure ones were sought."""
        height, width = map(len, table.choices)
        # Fractions can double in length with each round that is carried back.
        digits = max(gain.denominator.bit_length() for c in table.cells for gain in table[c])
        slowness = 1 + (digits // 40) ** 2
        both_choose = min(height, width) > 1
        self.budget.spend((60 if both_choose else 10) * height * width * slowness)
        will_do = self.hasty and height * width > MAX_CELLS and table.pure_equilibria()
        if both_choose and not will_do:
            # No equilibrium uses a strictly dominated choice, so only the rest need be searched.
            rows, columns = elimination(table, weakly=False)[1]
            if len(rows) * len(columns) <= MAX_CELLS:
                self.budget.spend(math.comb(len(rows) + len(columns), len(rows)) * slowness)
                found = extreme_equilibria(table.only(rows, columns))
                whole = [(_widened(a, rows, height), _widened(b, columns, width)) for a, b in found]
                return whole, False
        return [(pure(a, height), pure(b, width)) for a, b in table.pure_equilibria()], both_choose

    def _ranked(self, table: Table, found: list[Equilibrium]) -> list[tuple[Equilibrium, Pair]]:
        """Each equilibrium with its worth, and the most plausible first.

        That is one with no dominated choice; then, in a symmetric table, one that strangers can
        both follow; then the best for the two together, and the most even. But no equilibrium
        leads if another is better for both.
        """
        self.budget.spend((100 + sum(map(len, table.choices))) * len(found))
        needs_ranking = len(found) > 1 and min(map(len, table.choices)) > 1
        beaten = dominated(table, mixes=False) if needs_ranking else []

        def merit(item: tuple[Equilibrium, Pair]) -> tuple[bool | Number, ...]:
            mixes, worth = item
            return (
                not any(mixes[out.role][out.choice] for out in beaten),
                table.is_symmetric and mixes[A] == mixes[B],
                sum(worth),
                min(worth),
                # Favouring a role by its payouts, and not by its seat, treats mirror images alike.
                self.mirrors_ties and worth[table.whole_sides[A] < table.whole_sides[B]],
            )

        ranked = sorted(((mixes, table.worth(*mixes)) for mixes in found), key=merit, reverse=True)
        return best_first(ranked, [worth for _, worth in ranked], self.mirrors_ties)

    def _solve(self, nodes: list[TreeNode], utility: Utility) -> list[Answer]:
        """Solve the nodes of one information set. Each worth is weighted by the deals' chance."""
        state, info_sets = nodes[0].state, nodes[0].info_sets
        if nodes[0] in self._subgames:
            return self._subgames[nodes[0]]
        if state.actor == CHANCE:
            return self._sum([child for node in nodes for child in node.children.values()], utility)

        choices = tuple(state.legal_actions(A)) or ("",), tuple(state.legal_actions(B)) or ("",)
        width, chance = len(choices[B]), sum((node.chance for node in nodes), Fraction())
        given = 1 if chance == 1 else 1 / chance
        outcomes = [
            self._sum([node.children[move] for node in nodes], utility)
            for move in nodes[0].children
        ]
        answers = []
        for rest in self._combinations(outcomes):
            gains = [scaled(answer.worth, given) for answer in rest]
            rows = tuple(tuple(gains[n : n + width]) for n in range(0, len(gains), width))
            solved, after = self.solve_table(Table(choices, rows)), _joined(rest)
            tables = after.tables | {info_sets[TABLE]: solved}
            if not solved.equilibria:
                reason = "It has no pure equilibrium, and too many choices to seek mixed ones."
                raise Unsolved(self.budget.source, reason)
            for mixes, worth in solved.equilibria[: 1 if self.hasty else None]:
                plan = {(role, info_sets[role]): mixes[role] for role in state.movers()}
                answers.append(Answer(scaled(worth, chance), after.plan | plan, tables))
        if state.actor != BOTH:
            # Of the answers to a tie further on, that which shares best comes first.
            answers.sort(key=lambda answer: (sum(answer.worth), min(answer.worth)), reverse=True)
        self._subgames[nodes[0]] = answers
        return answers

    def _sum(self, nodes: list[TreeNode], utility: Utility) -> list[Answer]:
        """Solve nodes of which chance picks one, and add up their weighted worths."""
        if len(nodes) == 1 and not nodes[0].children:  # as in each cell of a plain table
            return [Answer(scaled(utility(nodes[0]), nodes[0].chance))]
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
        found = list(itertools.islice(every, _MAX_COMBINATIONS + 1))
        self.has_skipped |= len(found) > _MAX_COMBINATIONS
        self.budget.spend(10 * len(parts) * len(found))
        return found[:_MAX_COMBINATIONS]


def _widened(mix: Mix, places: list[int], count: int) -> Mix:
    """A mix of the choices at `places`, as a mix of all `count` of them."""
    shares = dict(zip(places, mix, strict=True))
    return tuple(shares.get(place, 0) for place in range(count))


def _joined(answers: Iterable[Answer]) -> Answer:
    answers = list(answers)
    plan = {key: mix for answer in answers for key, mix in answer.plan.items()}
    tables = {key: table for answer in answers for key, table in answer.tables.items()}
    return Answer(total([answer.worth for answer in answers]), plan, tables)
