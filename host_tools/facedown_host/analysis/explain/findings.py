"""What can be said of any game, solved or not, and its JSON. docs/analysis.md lists the fields."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from facedown.rules.state import A, B
from facedown_host.analysis.budget import QUICK, THOROUGH, Budget, Unsolved
from facedown_host.analysis.dominance import elimination
from facedown_host.analysis.explain import tables
from facedown_host.analysis.explain.page import Section
from facedown_host.analysis.induction import Induction
from facedown_host.analysis.nash import connected_sets
from facedown_host.analysis.table import Pair, SolvedTable
from facedown_host.analysis.theory import Theory, theory_of
from facedown_host.analysis.tree import round_trees, single_table
from facedown_host.analysis.words import Words, number
from facedown_host.model.formula import int_or_float


class Findings:
    """By itself it is for a chip game that was not solved. Subclasses have more to say."""

    def __init__(self, theory: Theory) -> None:
        self.game, self.words = theory.game, Words(theory.game)
        self.solution, self.reason = theory.solution, theory.why_unsolved
        quick = theory_of(self.game, QUICK)  # the scores are not worth a long search
        self.score_range, self.together = quick.score_range(), quick.best_together()

    @cached_property
    def solved(self) -> SolvedTable | None:
        """Round 1's payout table taken alone, if that round is one secret choice."""
        budget, solution = Budget(self.game.source, THOROUGH), self.solution
        with contextlib.suppress(Unsolved):
            if solution:
                return solution.induction.solve_table(solution.table) if solution.table else None
            if table := single_table(next(round_trees(self.game, budget))):
                return Induction(budget).solve_table(table)
        return None

    @cached_property
    def guarantees(self) -> Pair | None:
        """What each role can be sure of in a round, on average. None if that was not solved."""
        if self.solved:
            return self.solved.table.safest(A)[0], self.solved.table.safest(B)[0]
        with contextlib.suppress(Unsolved):
            if self.solution:
                return self.solution.guarantee(A), self.solution.guarantee(B)
        return None

    def edge(self) -> str:
        return "Whether either seat has an edge was not solved."

    def summary(self) -> list[Section]:
        """The short answer and the table, which is what `facedown analyse` prints unasked."""
        lines = [f"This game was not solved. {self.reason}", *self.score_lines()]
        short = Section("In short", lines)
        if not (solved := self.solved):
            return [short]
        notes = list(tables.in_short(self.words, solved))
        heading = "The table" if self.game.rules.is_one_grid else "Round 1's table, taken alone"
        return [short, tables.table_section(heading, self.words, solved.table, notes)]

    def details(self) -> Iterator[Section]:
        """The rest of the analysis."""
        if solved := self.solved:
            yield from tables.equilibrium_details(self.words, solved)
            yield Section("Playing safe", list(tables.safety(self.words, solved.table)))
            yield Section("Playing together", list(tables.together(self.words, solved.table)))

    def score_lines(self) -> Iterator[str]:
        if self.game.rules.ends_by_chance:
            return
        scores, together, in_chips = self.score_range, self.together, self.words.in_chips
        span = f"from {number(scores.low)} to {in_chips(scores.high)}"
        if scores.exact:
            yield f"Final scores run {span}."
        else:
            yield f"Final scores {span} were reached; there are too many plays to rule out others."
        total = in_chips(together.total)
        if together.exact:
            yield f"The best that the two can end with together is {total}."
        else:
            yield f"The best total found for the two together is {total}; a better one may exist."

    def as_json(self) -> dict[str, Any]:
        scores = self.score_range
        return {
            "game": self.game.id,
            "score_range": [int_or_float(scores.low), int_or_float(scores.high)],
            "best_together": int_or_float(self.together.total),
            "scores_exact": scores.exact and self.together.exact,
        } | self.own_json()

    def own_json(self) -> dict[str, Any]:
        sure = self.payouts_json(self.guarantees)
        return {"solved": False, "reason": self.reason, "guarantee": sure} | self.table_json()

    def payouts_json(self, gains: Pair | None) -> list[str] | None:
        return gains and [str(self.words.sign * gain) for gain in gains]

    def table_json(self) -> dict[str, Any]:
        if not (solved := self.solved):
            return {}
        table, equilibria = solved.table, [mixes for mixes, _ in solved.equilibria]
        sets = [] if solved.pure_only else connected_sets(equilibria)

        def passes(weakly: bool) -> list[dict[str, list[str]]]:
            return [
                {"ab"[r]: [table.choices[r][d.choice] for d in out if d.role == r] for r in (A, B)}
                for out in elimination(table, weakly)[0]
            ]

        return {
            "choices": dict(zip("ab", table.choices, strict=True)),
            "equilibria": [{"a": list(map(str, a)), "b": list(map(str, b))} for a, b in equilibria],
            "equilibrium_payouts": [self.payouts_json(worth) for _, worth in solved.equilibria],
            "mixed_sought": not solved.pure_only,
            "connected_sets": [own.members for own in sets],
            "elimination": {"strict": passes(False), "weak": passes(True)},
            "pareto_best": list(map(table.ids, table.pareto_best())),
        }
