"""What can still be said of a chip game that the solvers have no answer for."""

import contextlib
from collections.abc import Iterator
from typing import Any

from facedown_host.analysis.budget import THOROUGH, Budget, Unsolved
from facedown_host.analysis.explain import tables
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.explain.page import Section
from facedown_host.analysis.induction import Induction, SolvedTable
from facedown_host.analysis.theory import Theory
from facedown_host.analysis.tree import round_trees, single_table
from facedown_host.model.game import Game


class UnsolvedFindings(Findings):
    def __init__(self, theory: Theory, reason: str) -> None:
        super().__init__(theory, _first_table(theory.game))
        self.reason = reason

    def edge(self) -> str:
        return "Whether either seat has an edge was not solved."

    def summary(self) -> list[Section]:
        lines = [f"This game was not solved. {self.reason}", *self.score_lines()]
        short = Section("In short", lines)
        if not (solved := self.solved):
            return [short]
        # The reason may be the very thing that the table's own lines say.
        notes = [line for line in tables.in_short(self.words, solved) if line not in self.reason]
        heading = "The table" if self.game.rules.is_one_grid else "Round 1's table, taken alone"
        return [short, tables.table_section(heading, self.words, solved.table, notes)]

    def details(self) -> Iterator[Section]:
        if self.solved:
            yield from tables.all_details(self.words, self.solved)

    def as_json(self) -> dict[str, Any]:
        data = {"solved": False, "reason": self.reason}
        guarantee = {"guarantee": self.payouts_json(self.guarantees)}
        return super().as_json() | data | guarantee | self.table_json()


def _first_table(game: Game) -> SolvedTable | None:
    """None if round 1 is not one secret choice, or if even that is too large."""
    budget = Budget(game.source, THOROUGH)
    with contextlib.suppress(Unsolved):
        if table := single_table(next(round_trees(game, budget))):
            return Induction(budget).solve_table(table)
    return None
