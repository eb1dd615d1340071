"""Statistics on shares, with one number for each pair: moves within a play are not independent.

docs/log.md explains the method to its users.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Shares = NDArray[np.float64]  # a row for each pair; NaN where the pair never had that decision

ALPHA = 0.05
POWER = 0.8
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_EXACT_UP_TO = 13_000  # ways to split the pairs: eight a side
_SHUFFLES, _SHUFFLES_WHEN_LARGE, _LARGE = 9_999, 1_999, 400
_CELLS_AT_ONCE = 500_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def _spread(shares: Shares) -> float:
    """How much pairs differ: 0 if all are alike, 1 if each is all or nothing.

    A few pairs can agree by luck, so one all-or-nothing pair is assumed on top of those seen.
    """
    mean = float(shares.mean())
    most = mean * (1 - mean)
    if most < 1e-12:
        return 1.0
    return min(1.0, (float(((shares - mean) ** 2).sum()) / most + 1) / len(shares))


def share_estimate(shares: Shares) -> Estimate:
    """The mean over pairs, with Wilson's interval on as many coin tosses as they are worth."""
    mean = float(shares.mean())
    weight = _Z**2 * _spread(shares) / len(shares)
    centre = (mean + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * mean * (1 - mean) + weight**2 / 4) / (1 + weight)
    return Estimate(mean, max(0.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach)))


def difference_estimate(x: Estimate, y: Estimate) -> Estimate:
    """y minus x, with Newcombe's interval."""
    gap = y.value - x.value
    below = math.hypot(y.value - y.low, x.high - x.value)
    above = math.hypot(y.high - y.value, x.value - x.low)
    return Estimate(gap, gap - below, gap + above)


def permutation_p(x: Shares, y: Shares) -> list[float]:
    """For each column: how often a regrouping of the pairs shows as large a gap in any column."""
    pooled = np.vstack([x, y])
    present = ~np.isnan(pooled)
    centred = np.where(present, pooled - np.nanmean(pooled, axis=0), 0.0)
    counts = present.sum(axis=0)
    variance = (centred**2).sum(axis=0) / np.maximum(counts - 1, 1)

    def gaps(in_x: Shares) -> Shares:
        """In standard errors, for each way of picking x's pairs."""
        picked = in_x @ present
        error = np.sqrt(variance * picked * (counts - picked) / counts)
        total = np.abs(in_x @ centred)
        found: Shares = np.divide(total, error, out=np.zeros_like(total), where=error > 1e-9)
        return found

    actual = (np.arange(len(pooled)) < len(x)).astype(float)[None, :]
    largest = np.concatenate([gaps(part).max(axis=1) for part in _regroupings(actual, len(x))])
    return [float((largest >= gap - 1e-9).mean()) for gap in gaps(actual)[0]]


def _regroupings(actual: Shares, size: int) -> Iterator[Shares]:
    """All of them, or else the actual one and a seeded sample. A few at a time, to save memory."""
    pairs = actual.shape[1]
    at_once = max(1, _CELLS_AT_ONCE // pairs)
    if _splits(size, pairs - size) <= _EXACT_UP_TO:
        smaller = min(size, pairs - size)  # a gap is the same size from either side
        picks = itertools.combinations(range(pairs), smaller)
        while some := list(itertools.islice(picks, at_once)):
            part = np.zeros((len(some), pairs))
            np.put_along_axis(part, np.array(some), 1.0, axis=1)
            yield part
        return
    yield actual
    random = np.random.default_rng(0)
    shuffles = _SHUFFLES if pairs < _LARGE else _SHUFFLES_WHEN_LARGE
    for done in range(0, shuffles, at_once):
        yield random.permuted(actual.repeat(min(at_once, shuffles - done), axis=0), axis=1)


def _splits(x_pairs: int, y_pairs: int) -> int:
    """The ways to split the pairs in two. Past the limit for an exact test, only a lower bound."""
    return math.comb(x_pairs + y_pairs, min(x_pairs, y_pairs, 20))


def smallest_p(x_pairs: int, y_pairs: int) -> float:
    """The best that groups of these sizes could show, however differently they played."""
    splits = _splits(x_pairs, y_pairs)
    return 0.0 if splits > _EXACT_UP_TO else (2 if x_pairs == y_pairs else 1) / splits


def adjusted(p: float, smallest: Sequence[float]) -> float:
    """Bonferroni's correction, over only the tests with enough pairs to have given this p."""
    return min(1.0, p * max(1, sum(least <= p + 1e-12 for least in smallest)))


def pairs_needed(x: Shares, y: Shares, gap: float, tests: int) -> int:
    """Pairs a side for a good chance of confirming a true `gap`, as one of `tests` looked at."""
    alpha = ALPHA / tests
    z_alpha, z_power = NormalDist().inv_cdf(1 - alpha / 2), NormalDist().inv_cdf(POWER)
    variance = 0.0
    for shares in (x, y):
        mean = (float(shares.sum()) + 0.5) / (len(shares) + 1)  # never quite 0 or 1
        variance += _spread(shares) * mean * (1 - mean)
    # The last term allows for a variance that is itself estimated.
    pairs = math.ceil((z_alpha + z_power) ** 2 * variance / gap**2 + z_alpha**2 / 4)
    while smallest_p(pairs, pairs) > alpha:
        pairs += 1
    return pairs
