"""Comparing two groups: how far each measure moved, and the answer that follows."""

import dataclasses
import math
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from facedown_host.study.log.columns import SOME_STUDY
from facedown_host.study.report import stats
from facedown_host.study.report.groups import Group
from facedown_host.study.report.measures import Measure, measures
from facedown_host.study.report.stats import Array

# A change of less than this part of a measure's range is not worth a class's time to chase.
WORTH_NOTICING = 0.2
# The share of one number must clear this many times the usual bar. So it costs the mean almost no
# power, and still catches a stark change that leaves the mean alone, such as a split to both ends.
_MINOR_HANDICAP = 1.5


@dataclass
class Change:
    """One measure, in x and in y."""

    measure: Measure
    x_pairs: Array  # the value of each pair that has one
    y_pairs: Array
    gap: stats.Gap  # as a part of the measure's range

    @property
    def values(self) -> tuple[float, float]:
        return float(self.x_pairs.mean()), float(self.y_pairs.mean())

    @property
    def difference(self) -> float:
        return self.values[1] - self.values[0]

    @property
    def interval(self) -> tuple[float, float]:
        return self.gap.low * self.measure.span, self.gap.high * self.measure.span

    @property
    def is_found(self) -> bool:
        return self.gap.p <= stats.ALPHA

    @property
    def is_small(self) -> bool:
        return max(-self.gap.low, self.gap.high) <= WORTH_NOTICING

    def rank(self) -> tuple[float, ...]:
        """What to tell first. Of the changes found, it is the one nearest to their cause.

        So a choice comes before choosing alike and the score, and an offer before its answer.
        Otherwise it is the surest; among equals the largest; and a rise before a fall.
        """
        measure, gap = self.measure, round(self.gap.value, 9)
        tier = 3 if measure.is_minor else {"same": 1, "score": 2}.get(measure.kind, 0)
        cause = (0, tier, measure.question.step) if self.is_found else (1, max(tier, 1), 0)
        return *cause, self.gap.p, -abs(gap), tier, -gap


@dataclass(eq=False)
class Comparison:
    x: Group
    y: Group
    changes: list[Change]
    x_pairs: int  # those that it rests on, which may be the first few of x's
    was_asked_for: bool = False  # with --compare

    @classmethod
    def of(cls, x: Group, y: Group, was_asked_for: bool = False) -> Self | None:
        """None if the two have no decision in common."""
        whole, x = x, x if was_asked_for else _as_it_stood(x, y)
        every = [(measure, measure.values(x), measure.values(y)) for measure in measures(x, y)]
        shared = [own for own in every if not (np.isnan(own[1]).all() or np.isnan(own[2]).all())]
        if not any(measure.kind == "share" for measure, _, _ in shared):
            return None
        gaps = stats.compare(
            np.column_stack([(values - m.low) / m.span for m, values, _ in shared]),
            np.column_stack([(values - m.low) / m.span for m, _, values in shared]),
            np.array([(m.grain(x) + m.grain(y)) / 2 for m, _, _ in shared]),
            np.array([_MINOR_HANDICAP if m.is_minor else 1 for m, _, _ in shared]),
        )
        changes = [
            Change(measure, a[~np.isnan(a)], b[~np.isnan(b)], gap)
            for (measure, a, b), gap in zip(shared, gaps, strict=True)
        ]
        return cls(whole, y, changes, x.pairs, was_asked_for)

    @property
    def deciding(self) -> list[Change]:
        return [change for change in self.changes if change.is_found or not change.measure.is_minor]

    @property
    def headline(self) -> Change:
        """A change that is under half the size of another is not the one that matters most."""
        found = [c for c in self.changes if c.is_found and not c.measure.is_minor]
        largest = max((abs(change.gap.value) for change in found), default=0)
        large = [change for change in found if 2 * abs(change.gap.value) >= largest]
        return min(large or self.changes, key=Change.rank)

    @property
    def p(self) -> float:
        return min(change.gap.p for change in self.deciding)

    @property
    def answer(self) -> Literal["yes", "no", "too early"]:
        if self.headline.is_found:
            return "yes"
        return "no" if all(change.is_small for change in self.deciding) else "too early"

    def more_pairs(self) -> tuple[int, int]:
        """For x and for y: roughly how many would settle an answer of "too early"."""
        # A question's shares add up to one, so the last of each is no new test.
        shares = {c.measure.question for c in self.deciding if c.measure.kind == "share"}
        tests = max(1, len(self.deciding) - len(shares))
        gap = self.headline.gap
        if abs(gap.value) >= WORTH_NOTICING:
            needed = stats.pairs_needed(gap.deviation, abs(gap.value), tests)
        else:
            widest = max(change.gap.deviation for change in self.deciding)
            needed = stats.pairs_needed(widest, WORTH_NOTICING, tests)
            # With fewer, a fifth of all pairs could play quite otherwise and not have been seen.
            needed = max(needed, math.ceil(math.log(stats.ALPHA, 1 - WORTH_NOTICING)))
        needed = max(needed, min(self.x_pairs, self.y.pairs) * 5 // 4 + 1)
        return max(0, needed - self.x_pairs), max(0, needed - self.y.pairs)


def _as_it_stood(x: Group, y: Group) -> Group:
    """`x` without the plays made since y's studies, which would change an answer already given.

    Where neither names a study, or a play on paper names none, the log cannot tell, and it stays.
    """
    unnamed = {"", SOME_STUDY}
    studies = {play.study for play in y.plays} - unnamed
    dated = {play.path for play in y.plays if play.study in studies}
    end = max(play.place for play in (*y.plays, *(p for p in x.plays if p.study in studies)))
    kept = [p for p in x.plays if p.place <= end or (p.study in unnamed and p.path not in dated)]
    # If x was not played until later, its first study gave the first answer.
    return dataclasses.replace(x, plays=kept or [p for p in x.plays if p.study == x.plays[0].study])
