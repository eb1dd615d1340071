"""Comparing two groups on many measures at once. docs/log.md explains the method to its users.

Every array has a row for each pair of players, since moves within a play are not independent.
A value is scaled so that its measure runs from 0 to 1, and is NaN if the pair never had the
decision that it measures.
"""

import functools
import itertools
import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Counts = NDArray[np.int64]

ALPHA = 0.05
POWER = 0.8
_EXACT_UP_TO = 13_000  # ways to split the pairs: eight a side
_SHUFFLES, _SHUFFLES_WHEN_LARGE, _LARGE = 9_999, 1_999, 400
_CELLS_AT_ONCE = 500_000
# A small group's variance is uncertain, so this many pairs' worth of the common one is mixed in.
_BORROWED_PAIRS = 2
_TIE = 1e-7  # closer than this, two gaps differ only by rounding


class Gap(NamedTuple):
    """One measure's mean in y less its mean in x."""

    value: float
    low: float
    high: float
    p: float
    deviation: float  # the standard error that the gap would have with one pair a side


def compare(x: Array, y: Array, grains: Array, handicaps: Array) -> list[Gap]:
    """A permutation test of every column at once, with intervals that hold jointly.

    Each gap, in standard errors, is held against the largest gap in any column when the pairs are
    regrouped. The bar that 5% of regroupings clear also sets the intervals, so an interval leaves
    out zero just when its p is 0.05 or less.

    `grains` is how far one choice moves a pair's value in each column. A column's gap is divided
    by its entry in `handicaps`, so that a minor measure takes little power from the others.
    """
    x_mean, y_mean = np.nanmean(x, axis=0), np.nanmean(y, axis=0)
    (x_rows, x_repeats), (y_rows, y_repeats) = _distinct_rows(x), _distinct_rows(y)
    rows, repeats = np.vstack([x_rows, y_rows]), np.r_[x_repeats, y_repeats]
    in_x = np.r_[x_repeats, np.zeros_like(y_repeats)]
    (gap,), (error,) = _gaps(in_x[None, :], rows, repeats, grains)
    sizes = np.abs(gap) / (error * handicaps)
    # A real change makes the columns move together, which lowers the bar. Taking each group's mean
    # away undoes that, and gives a second bar for the intervals.
    centred_rows = np.vstack([x_rows - x_mean, y_rows - y_mean])

    def largest_gaps(regroupings: Counts, of: Array) -> Array:
        """For each regrouping: the largest gap in any column, in standard errors."""
        gaps, errors = _gaps(regroupings, of, repeats, grains)
        largest: Array = (np.abs(gaps) / (errors * handicaps)).max(axis=1)
        return largest

    batches = [
        [largest_gaps(some, rows), largest_gaps(some, centred_rows)]
        for some in _regroupings(repeats, in_x, rows.shape[1])
    ]
    largest, largest_centred = np.sort(np.hstack(batches))
    p = (len(largest) - np.searchsorted(largest, sizes - _TIE)) / len(largest)
    tested, centred = (_bar(own) * error * handicaps for own in (largest, largest_centred))

    x_unseen, y_unseen = (_unseen_share(np.sum(~np.isnan(own), axis=0)) for own in (x, y))
    down = np.max([tested, centred, y_unseen * y_mean, x_unseen * (1 - x_mean)], axis=0)
    up = np.max([tested, centred, y_unseen * (1 - y_mean), x_unseen * x_mean], axis=0)
    # Caution may widen an interval, but not until it denies what the test has shown.
    found = p <= ALPHA
    overruled = found & (gap - down < _TIE) & (gap + up > -_TIE)
    down, up = np.where(overruled, tested, down), np.where(overruled, tested, up)
    low, high = np.maximum(gap - down, -1), np.minimum(gap + up, 1)
    # A gap that ties with the bar has not cleared it, whatever rounding says.
    low = np.where(found, low, np.minimum(low, 0))
    high = np.where(found, high, np.maximum(high, 0))
    deviation = error * math.sqrt(2 / (1 / len(x) + 1 / len(y)))
    return [Gap(*map(float, own)) for own in zip(gap, low, high, p, deviation, strict=True)]


def _unseen_share(pairs: Array) -> Array:
    """How common a way of playing can be, and still be missed by this many pairs 1 time in 20."""
    return 1 - ALPHA ** (1 / pairs)


def _bar(largest: Array) -> float:
    """The size that a gap must exceed for a p of 0.05. `largest` is in rising order."""
    return float(largest[-1 - int(ALPHA * len(largest) + _TIE)])


def _distinct_rows(group: Array) -> tuple[Array, Counts]:
    """Each different row, and how many pairs have it.

    Many pairs play alike, so this makes a large study quick. It also keeps the order of a log's
    rows from changing a seeded sample.
    """
    rows, repeats = np.unique(np.nan_to_num(group, nan=np.inf), axis=0, return_counts=True)
    return np.where(np.isinf(rows), np.nan, rows), repeats


def _gaps(in_x: Counts, rows: Array, repeats: Counts, grains: Array) -> tuple[Array, Array]:
    """Each column's gap and Welch's standard error, for each way of picking x's pairs."""
    values = np.nan_to_num(rows - np.nanmean(rows, axis=0))
    powers = np.hstack([~np.isnan(rows), values, values**2])
    x_sums = in_x.astype(float) @ powers
    both = np.stack([x_sums, repeats @ powers - x_sums])
    pairs, totals, squares = np.split(both, 3, axis=2)
    has_both, pairs = (pairs > 0.5).all(axis=0), np.maximum(pairs, 1)
    means = totals / pairs
    # Half a grain each keeps the error above zero when every pair plays alike.
    scatter = np.maximum(squares - totals * means, 0) + grains**2 / 2
    common = scatter.sum(axis=0) / np.maximum(pairs.sum(axis=0) - 2, 1)
    variances = (scatter + _BORROWED_PAIRS * common) / (pairs - 1 + _BORROWED_PAIRS)
    return (means[1] - means[0]) * has_both, np.sqrt((variances / pairs).sum(axis=0))


def _regroupings(repeats: Counts, in_x: Counts, columns: int) -> Iterator[Counts]:
    """All of them, or else the actual one and a seeded sample. A few at a time, to save memory."""
    pairs, size = int(repeats.sum()), int(in_x.sum())
    at_once = max(1, _CELLS_AT_ONCE // max(len(repeats), 6 * columns))
    if _splits(size, pairs - size) <= _EXACT_UP_TO:
        smaller = min(size, pairs - size)  # a gap is the same size from either side
        picks = np.arange(len(repeats)).repeat(repeats)[_combinations(pairs, smaller)]
        for first in range(0, len(picks), at_once):
            some = picks[first : first + at_once]
            cells = np.arange(len(some))[:, None] * len(repeats) + some
            counts = np.bincount(cells.ravel(), minlength=len(some) * len(repeats))
            yield counts.reshape(len(some), -1)
        return
    yield in_x[None, :]
    random = np.random.default_rng(0)
    shuffles = _SHUFFLES if pairs < _LARGE else _SHUFFLES_WHEN_LARGE
    # The first way takes time for each distinct row, and the second for each pair.
    method: Literal["marginals", "count"] = "marginals" if len(repeats) * 20 < pairs else "count"
    for done in range(0, shuffles, at_once):
        yield random.multivariate_hypergeometric(
            repeats, size, min(at_once, shuffles - done), method=method
        )


@functools.lru_cache(maxsize=8)
def _combinations(pairs: int, size: int) -> Counts:
    return np.array(list(itertools.combinations(range(pairs), size)))


def _splits(x_pairs: int, y_pairs: int) -> int:
    """The ways to split the pairs in two. Past the limit for an exact test, only a lower bound."""
    return math.comb(x_pairs + y_pairs, min(x_pairs, y_pairs, 20))


def pairs_needed(deviation: float, gap: float, tests: int) -> int:
    """Pairs a side for a good chance of confirming a true `gap`, in one of `tests` measures."""
    bar, margin = NormalDist().inv_cdf(1 - ALPHA / tests / 2), NormalDist().inv_cdf(POWER)
    # The last term allows for a variance that is itself estimated.
    pairs = math.ceil(((bar + margin) * deviation / gap) ** 2 + bar**2 / 4)
    return max(pairs, 4)  # three a side can never reach a p of 0.05
