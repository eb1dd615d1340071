"""What can still be said of a chip game that the solvers have no answer for."""

import contextlib
from collections.abc import Iterator
from typing import Any

from facedown_host.analysis.budget import THOROUGH, Budget, Unsolved
from facedown_host.analysis.explain import tables
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.explain.page import Section
from facedown_host.analysis.induction import Induction
from facedown_host.analysis.theory import Theory
from facedown_host.analysis.tree import round_trees, single_table
from facedown_host.model.game import Game


class UnsolvedFindings(Findings):
    def __init__(self, game: Game, theory: Theory, reason: str) -> None:
        super().__init__(game, theory)
        self.reason = reason
        budget = Budget(game.source, THOROUGH)
        induction = Induction(budget)
        with contextlib.suppress(Unsolved):  # then there is not even a first table
            if table := single_table(next(round_trees(game, budget))):
                self.table, self.solved = table, induction.equilibria(table)
                self.pure_only = table in induction.pure_only

    def edge(self) -> str:
        return "Whether either seat has an edge was not solved."

    def summary(self) -> list[Section]:
        words, table = self.words, self.table
        short = [f"This game was not solved. {self.reason}", *self.score_lines()]
        if not table:
            return [Section("In short", short)]
        lines = tables.in_short(words, table, self.solved, self.pure_only)
        # The reason may be the very thing that the table's own lines say.
        notes = [line for line in lines if line not in self.reason]
        heading = "The table" if self.game.rules.is_one_grid else "Round 1's table, taken alone"
        return [Section("In short", short), tables.table_section(heading, words, table, notes)]

    def details(self) -> Iterator[Section]:
        if table := self.table:
            yield from tables.solved_sections(self.words, table, self.solved, self.pure_only)
            yield Section("Playing safe", list(tables.safety(self.words, table)))
            yield Section("Playing together", list(tables.together(self.words, table)))

    def as_json(self) -> dict[str, Any]:
        data = {"solved": False, "reason": self.reason}
        guarantee = {"guarantee": self.payouts_json(self.guarantees)}
        return super().as_json() | data | guarantee | self.table_json()
