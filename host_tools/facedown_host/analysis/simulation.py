"""Estimates for Trilemma, from plays between bots."""

import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from facedown.rules.state import BOTH, A, B
from facedown_host.analysis.tournament.matches import bot_edition, reports
from facedown_host.analysis.trilemma import FIRST_STEP
from facedown_host.model.game import Game


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float  # either way, with 95% confidence

    def __str__(self) -> str:
        return f"{self.mean:z.1f} +/- {self.margin:.1f}"


@dataclass(frozen=True)
class Simulation:
    scores: tuple[Estimate, Estimate]
    lead: Estimate  # A's
    # By the suits of the second cards: what each seat gained on average by the end of the round.
    second: dict[tuple[str, ...], tuple[float, ...]]


def simulate(game: Game, bot: str, plays: int) -> Simulation:
    """Both seats are taken by `bot`. The seed is fixed, so that a result can be quoted."""
    edition, chance = bot_edition(game), random.Random(0)
    finals = []
    gains: dict[tuple[str, ...], list[list[int]]] = {}
    for _ in range(plays):
        for report in reports(edition, [bot, bot], chance):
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
