"""The method, against SciPy and against simulated studies whose truth is known.

benchmarks/answers.py runs many more studies. The limits here allow for a sample of a few hundred.
"""

import numpy as np
import pytest
import scipy.stats

from facedown_host.study.report import stats
from facedown_testing.studies import Scenario, fake, limbo, meeting, no_change


def compare(x, y, grain=1 / 8):
    x, y = (np.reshape(values, (len(values), -1)).astype(float) for values in (x, y))
    return stats.compare(x, y, np.full(x.shape[1], grain), np.ones(x.shape[1]))


@pytest.mark.parametrize("pairs", [4, 6, 8, 13])
def test_one_measure_gives_scipys_permutation_test(pairs):
    chance = np.random.default_rng(pairs)
    x, y = chance.integers(0, 7, pairs) / 8, chance.integers(2, 9, pairs) / 8
    expected = scipy.stats.permutation_test(
        (x, y),
        lambda a, b, axis: abs(a.mean(axis) - b.mean(axis)),
        alternative="greater",
        n_resamples=20_000,
        random_state=1,
    ).pvalue
    assert compare(x, y)[0].p == pytest.approx(expected, abs=1e-9 if pairs <= 8 else 0.01)


def test_several_measures_give_scipys_test_of_the_largest_t():
    chance = np.random.default_rng(3)
    pooled = chance.random((12, 3)) * 0.6 + np.outer(np.arange(12) >= 6, [0.3, 0.15, 0])

    def largest_t(a, b):
        return np.abs(scipy.stats.ttest_ind(pooled[a], pooled[b]).statistic).max()

    halves = np.arange(6), np.arange(6, 12)
    expected = scipy.stats.permutation_test(halves, largest_t, alternative="greater").pvalue
    found = compare(pooled[:6], pooled[6:], grain=1e-6)
    assert min(gap.p for gap in found) == pytest.approx(expected)


def test_large_unequal_groups_give_welchs_test_and_interval():
    chance = np.random.default_rng(4)
    x, y = chance.normal(0.5, 0.05, 250), chance.normal(0.52, 0.15, 120)
    expected = scipy.stats.ttest_ind(y, x, equal_var=False)
    (found,) = compare(x, y, grain=1e-6)
    assert found.p == pytest.approx(expected.pvalue, abs=0.015)
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval(), abs=0.002)


def test_pairs_that_all_play_alike_get_the_exact_binomial_bound():
    (found,) = compare([0] * 6, [0] * 6)
    bound = scipy.stats.binomtest(0, 6, alternative="less").proportion_ci().high
    assert (found.p, -found.low, found.high) == pytest.approx((1, bound, bound))


def test_a_pair_that_never_had_a_decision_is_no_part_of_its_mean():
    x = [[0, 0], [0, 0.25], [0, np.nan]]
    y = [[1, np.nan], [1, 0.5], [1, 1]]
    assert [gap.value for gap in compare(x, y)] == pytest.approx([1, 0.75 - 0.125])


def test_the_order_of_the_pairs_does_not_change_a_sampled_p():
    x, y = np.random.default_rng(5).random((2, 15, 2))
    assert [gap.p for gap in compare(x, y)] == [gap.p for gap in compare(x[::-1], y[::-1])]


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario",
    [
        no_change("fake", fake(0.4, 0.7), (5, 5)),
        no_change("fake", fake(0.2, 0.3), (9, 4)),
        no_change("limbo", limbo(1.5), (6, 6)),
        no_change("meeting", meeting(0.5), (6, 6)),
    ],
)
def test_a_false_yes_is_rare_with_every_measure_in_play(scenario):
    found = scenario.run(400)
    assert found.yes <= 0.07 and found.covered >= 0.93 and not found.disagreed


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario",
    [
        Scenario("limbo", limbo(0.75), limbo(2.25), (8, 8)),
        Scenario("meeting", meeting(0.5), meeting(0.9), (8, 8)),
    ],
)
def test_eight_pairs_a_side_find_a_real_change_and_the_intervals_hold_it(scenario):
    found = scenario.run(200)
    assert found.yes >= 0.8 and 0.91 <= found.covered <= 0.99 and not found.disagreed


@pytest.mark.slow
def test_the_number_of_pairs_asked_for_does_settle_it():
    chance = np.random.default_rng(2)

    def pairs(mean, number):
        return chance.binomial(8, chance.beta(2 * mean, 2 - 2 * mean, number)) / 8

    needed = stats.pairs_needed(compare(pairs(0.3, 500), pairs(0.6, 500))[0].deviation, 0.3, 1)
    found = [compare(pairs(0.3, needed), pairs(0.6, needed))[0].p <= 0.05 for _ in range(150)]
    assert 0.7 < np.mean(found) < 0.92
