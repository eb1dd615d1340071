"""All that is worked out about one game, and its JSON. docs/analysis.md lists the fields."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from facedown.rules.state import SEAT_NAMES, A, B
from facedown_host.analysis.budget import Unsolved
from facedown_host.analysis.dominance import elimination
from facedown_host.analysis.explain.page import Section
from facedown_host.analysis.induction import SolvedTable
from facedown_host.analysis.nash import connected_sets
from facedown_host.analysis.solution import Solution, guarantee
from facedown_host.analysis.table import Pair
from facedown_host.analysis.theory import Theory
from facedown_host.analysis.words import Words, number
from facedown_host.model.formula import int_or_float


class Findings(ABC):
    """Each kind of game has a subclass, which adds what can be said of that kind alone."""

    solution: Solution | None = None  # if the whole game can be solved

    def __init__(self, theory: Theory, solved: SolvedTable | None) -> None:
        """`solved` is round 1's payout table taken alone, if that round is one secret choice."""
        self.game, self.words = theory.game, Words(theory.game)
        self.solved, self.table = solved, solved.table if solved else None
        self.score_range, self.together = theory.score_range(), theory.best_together()

    @abstractmethod
    def summary(self) -> list[Section]:
        """The short answer and the table, which is what `facedown analyse` prints unasked."""

    @abstractmethod
    def details(self) -> Iterator[Section]:
        """The rest of the analysis."""

    @abstractmethod
    def edge(self) -> str:
        """A sentence on whether either seat is favoured."""

    @cached_property
    def guarantees(self) -> Pair | None:
        """What each role can be sure of in a round, on average. None if that was not solved."""
        if self.table:
            return self.table.safest(A)[0], self.table.safest(B)[0]
        if not self.solution:
            return None
        try:
            return guarantee(self.solution, A), guarantee(self.solution, B)
        except Unsolved:
            return None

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
        return {
            "game": self.game.id,
            "score_range": [
                int_or_float(self.score_range.low),
                int_or_float(self.score_range.high),
            ],
            "best_together": int_or_float(self.together.total),
            "scores_exact": self.score_range.exact and self.together.exact,
        }

    def payouts_json(self, gains: Pair | None) -> list[str] | None:
        return gains and [str(self.words.sign * gain) for gain in gains]

    def table_json(self) -> dict[str, Any]:
        if not (solved := self.solved):
            return {}
        table, equilibria = solved.table, [mixes for mixes, _ in solved.equilibria]
        sets = [] if solved.pure_only else connected_sets(equilibria)
        names = [name.lower() for name in SEAT_NAMES]

        def passes(weakly: bool) -> list[dict[str, list[str]]]:
            return [
                {names[r]: [table.choices[r][d.choice] for d in out if d.role == r] for r in (A, B)}
                for out in elimination(table, weakly)[0]
            ]

        return {
            "choices": dict(zip(names, table.choices, strict=True)),
            "equilibria": [{"a": list(map(str, a)), "b": list(map(str, b))} for a, b in equilibria],
            "equilibrium_payouts": [self.payouts_json(worth) for _, worth in solved.equilibria],
            "mixed_sought": not solved.pure_only,
            "connected_sets": [own.members for own in sets],
            "elimination": {"strict": passes(False), "weak": passes(True)},
            "pareto_best": [
                [table.choices[A][a], table.choices[B][b]] for a, b in table.pareto_best()
            ],
        }
