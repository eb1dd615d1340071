"""What there is to say about Trilemma: its first table, and estimates from bots' plays."""

import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from facedown.rules.state import BOTH, A, B
from facedown.trilemma.cards import SUITS
from facedown_host.analysis.explain import tables
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.explain.page import Grid, Section
from facedown_host.analysis.table import SolvedTable
from facedown_host.analysis.theory import TrilemmaTheory, bot_edition
from facedown_host.analysis.tournament.matches import reports
from facedown_host.analysis.words import sentence
from facedown_host.model.game import Game
from facedown_host.model.trilemma import FIRST_STEP

_BOT_PLAY = {
    "random": "Both play any card at random",
    "equilibrium": "Both are the equilibrium bot",
}


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float  # either way, with 95% confidence

    def __str__(self) -> str:
        return f"{self.mean:z.1f} +/- {self.margin:.1f}"


@dataclass(frozen=True)
class Simulation:
    scores: tuple[Estimate, Estimate]
    lead: Estimate  # how far A ends ahead of B
    # By the suits of the second cards: what each seat gained on average by the end of the round.
    second: dict[tuple[str, ...], tuple[float, ...]]


class TrilemmaFindings(Findings):
    solved: SolvedTable

    def __init__(self, theory: TrilemmaTheory, plays: int) -> None:
        super().__init__(theory)
        self.solved = theory.first
        self.is_fair, self.plays = theory.rules.treats_seats_alike, plays

    @cached_property
    def simulations(self) -> dict[str, Simulation]:
        return {bot: simulate(self.game, bot, self.plays) for bot in _BOT_PLAY}

    def own_json(self) -> dict[str, Any]:
        estimates = {
            bot: {"scores": list(map(vars, found.scores)), "lead": vars(found.lead)}
            for bot, found in self.simulations.items()
        }
        return {
            "symmetric": self.is_fair,
            "first_phase": self.table_json(),
            "simulation": {"plays": self.plays, **estimates},
        }

    def edge(self) -> str:
        if self.is_fair:
            return "The tables treat the seats alike, so any lead in a simulation is luck."
        lead = self.simulations["random"].lead
        verdict = f"{'A' if lead.mean > 0 else 'B'} has an edge"
        if abs(lead.mean) <= lead.margin:
            verdict = "the edge is too small to tell from luck"
        return sentence(f"the tables treat the seats differently, and in random play {verdict}")

    def summary(self) -> list[Section]:
        words = self.words
        intro = "There are too many deals to solve, so only the first table is exact."
        short = [intro, *tables.in_short(words, self.solved), *self.score_lines()]
        peek = ["This counts the first phase's points alone, and puts no value on a peek."]
        first = tables.table_section("The first phase", words, self.solved.table, peek)
        return [Section("In short", short), first]

    def details(self) -> Iterator[Section]:
        words = self.words
        rows = [["Play", "A's score", "B's score", "A's lead"]]
        for bot, run in self.simulations.items():
            rows.append([_BOT_PLAY[bot], *map(str, run.scores), str(run.lead)])
        gains = self.simulations["random"].second
        second = [["A \\ B", *map(words.label, SUITS)]]
        for a in SUITS:
            cells = [
                ", ".join(f"{n:z.1f}" for n in gains.get((a, b), ())) or "not seen" for b in SUITS
            ]
            second.append([words.label(a), *cells])
        average = f"Average {words.chips} gained, in {self.plays:,} games of random play."
        method = (
            f"Averages of {self.plays:,} games each, with 95% margins. The equilibrium bot"
            " follows the first table's equilibrium, and otherwise plays what looks best for"
            " the round. That is no equilibrium of the whole game."
        )
        whole_game: list[str | Grid] = [Grid(rows, prose=True), method, self.edge()]
        yield from super().details()
        yield Section("The second phase: an estimate, by simulation", [Grid(second), average])
        yield Section("The whole game: an estimate, by simulation", whole_game)


def simulate(game: Game, bot: str, plays: int) -> Simulation:
    """Both seats are taken by `bot`. The seed is fixed, so that a result can be quoted."""
    edition, chance = bot_edition(game), random.Random(0)
    finals = []
    gains: dict[tuple[str, ...], list[list[int]]] = {}
    for _ in range(plays):
        for report in reports(game, edition, [bot, bot], chance):
            if report.step == FIRST_STEP:
                before = report.chips
            elif report.actor == BOTH:
                suits = tuple(map(str, report.chosen))
            if report.round_over:
                gains.setdefault(suits, []).append([report.chips[s] - before[s] for s in (A, B)])
        finals.append(report.chips)
    return Simulation(
        (_estimate([a for a, _ in finals]), _estimate([b for _, b in finals])),
        _estimate([a - b for a, b in finals]),
        {key: tuple(map(statistics.fmean, zip(*own, strict=True))) for key, own in gains.items()},
    )


def _estimate(values: Sequence[int]) -> Estimate:
    return Estimate(statistics.fmean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5)
