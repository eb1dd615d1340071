"""All that the report has to say about one variant. The page and the terminal both show this."""

import statistics
from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np

from facedown.rules.state import SEAT_NAMES
from facedown_host.analysis.theory import Prediction, prediction
from facedown_host.study.log.decisions import Decision
from facedown_host.study.report.compare import Comparison, Contrast, contrasts
from facedown_host.study.report.questions import Question, questions
from facedown_host.study.report.stats import Estimate, Shares, share_estimate
from facedown_host.study.report.study import Revision, Variant
from facedown_host.study.report.verdict import called, verdict


class Point(NamedTuple):
    """One revision's place in the trend."""

    revision: Revision
    pairs: Shares
    share: Estimate


class Findings:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.step_ids = list(variant.game.rules.decisions) if variant.game else []
        self.questions = questions(variant)
        self.contrasts = contrasts(variant, self.questions)

    @cached_property
    def prediction(self) -> Prediction | None:
        return prediction(self.variant.game) if self.variant.game else None

    def predicted(self, question: Question) -> dict[str, float]:
        """Theory's share of each choice. Empty if it has nothing to say here."""
        if not self.prediction:
            return {}
        sides = [
            shares
            for (step, side), shares in self.prediction.shares.items()
            if step == self.step_ids[question.step - 1] and question.side in ("", side)
        ]
        return {
            choice: statistics.fmean(shares.get(choice, 0) for shares in sides)
            for choice in question.choices
            if sides
        }

    def name(self, question: Question) -> str:
        """Empty where a game has just the one."""
        parts = []
        if question.side:
            parts.append(f"{'seat' if question.side in SEAT_NAMES else 'role'} {question.side}")
        elif any(other.side and other.step == question.step for other in self.questions):
            parts.append("both players")
        if len({other.step for other in self.questions}) > 1:
            step_id = self.step_ids[question.step - 1 : question.step]
            parts.insert(0, ": ".join([f"step {question.step}", *step_id]))
        return ", ".join(parts)

    def verdict(self, contrast: Contrast) -> list[str]:
        return verdict(contrast, self.name(contrast.headline.question))

    def why_no_verdict(self) -> str:
        if not (played := self.variant.played):
            return "Nothing to compare yet: no play of this game counts."
        if len(played) > 1:
            return "Nothing to compare: these revisions have no decision in common."
        other = "the plain game" if played[0].labels else "a label set"
        return f"Nothing to compare yet: only {called(played[0])} has plays. Test {other} too."

    def trend(self) -> tuple[Comparison, list[Point]]:
        """The choice that changed most surely, followed through every revision."""
        focus = min((contrast.headline for contrast in self.contrasts), key=Comparison.rank)
        points = []
        for revision in self.variant.played:
            shares = focus.question.shares(revision)[:, focus.question.choices.index(focus.choice)]
            if len(shares := shares[~np.isnan(shares)]):
                points.append(Point(revision, shares, share_estimate(shares)))
        return focus, points

    def outcomes(self, revision: Revision) -> Counter[tuple[tuple[str, ...], ...]]:
        """How often a round went each way: the choices of each of its steps."""
        sides: dict[int, list[str]] = {}
        for question in self.questions:
            sides.setdefault(question.step, []).extend(filter(None, [question.side]))
        choices = [choice for question in self.questions for choice in question.choices]

        def order(row: Decision) -> int:
            """By side where sides differ, so that a round reads the same whoever sat where."""
            side = row.role or SEAT_NAMES[row.seat]
            own = sides[row.step]
            return own.index(side) if side in own else choices.index(row.choice)

        found: Counter[tuple[tuple[str, ...], ...]] = Counter()
        for play in revision.plays:
            rounds: dict[int, dict[int, list[Decision]]] = {}
            for row in play.decisions:
                if row.step in sides:
                    rounds.setdefault(row.round, {}).setdefault(row.step, []).append(row)
            found.update(
                tuple(tuple(row.choice for row in sorted(rows, key=order)) for rows in own.values())
                for own in rounds.values()
            )
        return found


def final_scores(revision: Revision) -> list[float]:
    return [float(score) for play in revision.plays for score in play.scores if score is not None]


def thinking_seconds(revision: Revision) -> list[float]:
    """Each pair's median time over a decision."""
    pairs = (
        [float(row.think_ms) for play in pair for row in play.decisions if row.think_ms is not None]
        for pair in revision.pairs
    )
    return [statistics.median(times) / 1000 for times in pairs if times]
