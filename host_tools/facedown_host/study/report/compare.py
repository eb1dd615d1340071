"""Each revision against the plain game and against the one before it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from facedown_host.study.report import stats
from facedown_host.study.report.catalogue import dashed
from facedown_host.study.report.questions import Question
from facedown_host.study.report.stats import Estimate, Shares
from facedown_host.study.report.study import Revision, Variant

# A smaller change in a share is not worth a class's time to chase.
WORTH_NOTICING = 0.2


@dataclass
class Comparison:
    """One choice's share, in x and in y."""

    question: Question
    choice: str
    x_pairs: Shares  # of the pairs that had this decision
    y_pairs: Shares
    p: float

    def __post_init__(self) -> None:
        self.x, self.y = stats.share_estimate(self.x_pairs), stats.share_estimate(self.y_pairs)
        self.difference: Estimate = stats.difference_estimate(self.x, self.y)

    @property
    def is_found(self) -> bool:
        return self.p <= stats.ALPHA

    def rank(self) -> tuple[float, float, float]:
        """The surest first; among equals the largest, and a rise before a fall."""
        gap = round(self.difference.value, 9)
        return self.p, -abs(gap), -gap


@dataclass
class Contrast:
    x: Revision
    y: Revision
    comparisons: list[Comparison]
    contrast_count: int  # how many contrasts this variant has, this one included

    @property
    def headline(self) -> Comparison:
        return min(self.comparisons, key=Comparison.rank)

    @property
    def largest_possible(self) -> float:
        """The furthest that any interval reaches from no change."""
        return max(max(-c.difference.low, c.difference.high) for c in self.comparisons)

    @property
    def answer(self) -> str:
        if self.headline.is_found:
            return "yes"
        return "no" if self.largest_possible <= WORTH_NOTICING else "unsure"

    def more_pairs(self) -> tuple[int, int]:
        """For x and for y: roughly how many would settle it."""
        if self.answer != "unsure":
            return 0, 0
        best = self.headline
        gap = max(abs(best.difference.value), WORTH_NOTICING)
        # The shares of a question add up to one, so the last of each is no new test.
        free = len(self.comparisons) - len({c.question for c in self.comparisons})
        needed = stats.pairs_needed(
            best.x_pairs, best.y_pairs, gap, self.contrast_count * max(free, 1)
        )
        needed = max(needed, min(len(best.x_pairs), len(best.y_pairs)) * 5 // 4 + 1)
        return max(0, needed - len(best.x_pairs)), max(0, needed - len(best.y_pairs))


def contrasts(variant: Variant, questions: Sequence[Question]) -> list[Contrast]:
    """Every p allows for all the others on this variant."""
    if not questions:
        return []
    columns = [(question, choice) for question in questions for choice in question.choices]
    shares = {r: np.hstack([q.shares(r) for q in questions]) for r in variant.played}
    compared = list(_neighbours(variant.played))
    smallest = [stats.smallest_p(len(x.pairs), len(y.pairs)) for x, y in compared]
    found = []
    for x, y in compared:
        shared = np.flatnonzero(~np.isnan(shares[x]).all(axis=0) & ~np.isnan(shares[y]).all(axis=0))
        if not len(shared):
            continue
        x_shares, y_shares = shares[x][:, shared], shares[y][:, shared]
        p_values = stats.permutation_p(x_shares, y_shares)
        comparisons = [
            Comparison(*columns[column], _present(a), _present(b), stats.adjusted(p, smallest))
            for column, a, b, p in zip(shared, x_shares.T, y_shares.T, p_values, strict=True)
        ]
        found.append(Contrast(x, y, comparisons, len(compared)))
    return found


def _neighbours(revisions: Sequence[Revision]) -> Iterator[tuple[Revision, Revision]]:
    """Without a plain game, the first set stands in for it.

    The one before is the last revision of the same set; for a new set, it is whatever came last.
    """
    latest: dict[str, Revision] = {}
    for place, revision in enumerate(revisions):
        if place:
            yield revisions[0], revision
            before = latest.get(dashed(revision.labels), revisions[place - 1])
            if before is not revisions[0]:
                yield before, revision
        latest[dashed(revision.labels)] = revision


def _present(shares: Shares) -> Shares:
    return shares[~np.isnan(shares)]
