"""All that is worked out about one game, and its JSON. docs/analysis.md lists the fields."""

from functools import cached_property
from typing import Any

from facedown.rules.state import SEAT_NAMES, A, B
from facedown_host.analysis import fairness, trilemma
from facedown_host.analysis.dominance import elimination
from facedown_host.analysis.explain.tables import Solved
from facedown_host.analysis.nash import connected_sets
from facedown_host.analysis.pivot import maximin
from facedown_host.analysis.plans import Answer
from facedown_host.analysis.scores import best_together, reach
from facedown_host.analysis.simulation import Simulation, simulate
from facedown_host.analysis.solution import Solution, guarantee
from facedown_host.analysis.table import Pair, Table
from facedown_host.analysis.tree import lead
from facedown_host.analysis.words import Words
from facedown_host.model.formula import int_or_float
from facedown_host.model.game import Game

SIMULATED_BOTS = ("random", "equilibrium")


class Findings:
    """Raises TooLarge."""

    def __init__(self, game: Game, plays: int) -> None:
        self.game, self.words, self.plays = game, Words(game), plays
        self.solution = Solution(game) if game.rules["kind"] == "chips" else None
        self.reach, self.together = reach(game), best_together(game)
        # Round 1's own table, if it has one, and its equilibria.
        self.table: Table | None = None
        self.solved: Solved = []
        if not self.solution:
            self.table, self.solved = trilemma.first_table(game), trilemma.first_equilibria(game)
        elif table := self.solution.table:
            self.table, self.solved = table, self.solution.induction.equilibria(table)

    @cached_property
    def guarantees(self) -> Pair:
        if self.table:
            return maximin(self.table.sides[A])[0], maximin(self.table.sides[B])[0]
        assert self.solution
        return guarantee(self.solution, A), guarantee(self.solution, B)

    @cached_property
    def for_lead(self) -> Answer:
        assert self.solution
        return self.solution.solve(lead)[0].answers[0]

    @cached_property
    def simulations(self) -> dict[str, Simulation]:
        return {bot: simulate(self.game, bot, self.plays) for bot in SIMULATED_BOTS}

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "game": self.game.id,
            "score_range": [int_or_float(self.reach.low), int_or_float(self.reach.high)],
            "best_together": int_or_float(self.together.total),
            "scores_exact": self.reach.exact and self.together.exact,
        }
        solution = self.solution
        if not solution:
            estimates = {
                bot: {"scores": list(map(vars, found.scores)), "lead": vars(found.lead)}
                for bot, found in self.simulations.items()
            }
            return data | {
                "symmetric": trilemma.treats_seats_alike(self.game.rules.stored),
                "first_phase": self._table_json(),
                "simulation": {"plays": self.plays, **estimates},
            }
        roles, shares = self.game.rules["roles"] or SEAT_NAMES, solution.shares()
        data |= {
            "symmetric": fairness.is_symmetric(solution),
            "zero_sum": fairness.constant_sum(solution) == 0,
            "edge": fairness.edge(solution).seat,
            "guarantee": self._payouts(self.guarantees),
            "theory": {
                "payouts": self._payouts(solution.main.worth),
                "several": not solution.is_unique,
                "shares": [
                    {
                        "step": step,
                        "role": roles[role],
                        "choices": {c: str(n) for c, n in own.items()},
                    }
                    for (step, role), own in shares.items()
                ],
            },
        }
        if solution.is_private:
            data["lead_value"] = str(self.for_lead.worth[A])
        return data | self._table_json()

    def _payouts(self, gains: Pair) -> list[str]:
        return [str(self.words.sign * gain) for gain in gains]

    def _table_json(self) -> dict[str, Any]:
        table = self.table
        if not table:
            return {}
        equilibria = [mixes for mixes, _ in self.solved]
        names = [name.lower() for name in SEAT_NAMES]

        def passes(weakly: bool) -> list[dict[str, list[str]]]:
            return [
                {names[r]: [table.choices[r][d.choice] for d in out if d.role == r] for r in (A, B)}
                for out in elimination(table, weakly)[0]
            ]

        return {
            "choices": dict(zip(names, table.choices, strict=True)),
            "equilibria": [{"a": list(map(str, a)), "b": list(map(str, b))} for a, b in equilibria],
            "equilibrium_payouts": [self._payouts(worth) for _, worth in self.solved],
            "connected_sets": [found.members for found in connected_sets(equilibria)],
            "elimination": {"strict": passes(False), "weak": passes(True)},
            "pareto_best": [
                [table.choices[A][a], table.choices[B][b]] for a, b in table.pareto_best()
            ],
        }
