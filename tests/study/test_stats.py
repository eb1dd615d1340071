"""The method, against SciPy, published intervals, and simulated studies whose truth is known."""

import random

import numpy as np
import pytest
import scipy.stats

from facedown_host.study.report import stats
from facedown_host.study.report.findings import Findings
from facedown_host.study.report.study import read_study
from support.logs import fake_rows, leaning_pair, write_csv


def tosses(heads, total):
    return stats.share_estimate(np.array([1.0] * heads + [0.0] * (total - heads)))


def test_all_or_nothing_pairs_give_newcombes_interval():
    # Newcombe (1998), Statistics in Medicine 17, 873-890: 56/70 against 48/80, method 10.
    found = stats.difference_estimate(tosses(48, 80), tosses(56, 70))
    assert found == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    wilson = scipy.stats.binomtest(1, 5).proportion_ci(method="wilson")
    assert tosses(1, 5)[1:] == pytest.approx(tuple(wilson))


@pytest.mark.parametrize("sizes", [(5, 5), (3, 6), (7, 2), (12, 14)])
def test_one_choice_gives_scipys_permutation_test(sizes):
    chance = np.random.default_rng(sum(sizes))
    x, y = chance.integers(0, 7, sizes[0]) / 8, chance.integers(2, 9, sizes[1]) / 8
    expected = scipy.stats.permutation_test(
        (x, y),
        lambda a, b, axis: abs(a.mean(axis) - b.mean(axis)),
        alternative="greater",
        random_state=1,
    ).pvalue
    (p,) = stats.permutation_p(x[:, None], y[:, None])
    assert p == pytest.approx(expected, abs=1e-9 if sum(sizes) < 16 else 0.01)


def test_a_revision_too_small_to_show_anything_costs_the_others_nothing():
    assert stats.smallest_p(5, 5) == 2 / 252
    assert stats.adjusted(0.01, [2 / 252, 1 / 6, 1 / 6]) == 0.01
    assert stats.adjusted(0.01, [2 / 252] * 3) == pytest.approx(0.03)


def simulate(tmp_path, blue_shares, pairs, studies, likeness=0.7):
    """Each study is a table of its own in one log, and goes the whole way through the report."""
    chance, rows = random.Random(pairs), []
    for study in range(studies):
        for labels, blue in zip(("", "one", "two"), blue_shares, strict=False):
            for pair in range(pairs):
                rounds = leaning_pair(chance, blue, likeness)
                rows += fake_rows(f"{study} {labels} {pair}", labels, rounds, table=f"t{study}")
    variants = read_study([write_csv(tmp_path / "log.csv", rows)]).variants
    return [Findings(variant).contrasts for variant in variants]


def share_found(studies):
    return np.mean([any(contrast.answer == "yes" for contrast in own) for own in studies])


@pytest.mark.slow
@pytest.mark.parametrize(("sets", "pairs"), [(2, 5), (3, 5), (3, 7)])
def test_false_alarms_stay_under_five_percent(tmp_path, sets, pairs):
    assert share_found(simulate(tmp_path, [0.4] * sets, pairs, 400)) <= 0.06


def test_false_alarms_stay_low_over_many_choices_and_unequal_groups():
    chance = np.random.default_rng(1)
    smallest = []
    for _ in range(1000):
        shares = np.array([chance.multinomial(8, p) for p in chance.dirichlet([0.3] * 6, 11)]) / 8
        smallest.append(min(stats.permutation_p(shares[:4], shares[4:])))
    assert 0.02 < np.mean(np.array(smallest) <= 0.05) <= 0.06


@pytest.mark.slow
def test_a_planted_effect_is_found_with_five_pairs_and_its_interval_covers_the_truth(tmp_path):
    studies = simulate(tmp_path, [0.15, 0.85], 5, 200, likeness=0.3)
    blue = [contrast.comparisons[0].difference for (contrast,) in studies]
    assert share_found(studies) > 0.8
    assert np.mean([gap.low <= 0.7 <= gap.high for gap in blue]) >= 0.92


@pytest.mark.parametrize("pairs", [3, 5, 30])
def test_intervals_cover_when_pairs_are_strongly_correlated(pairs):
    chance, covered = np.random.default_rng(pairs), 0
    for _ in range(1000):
        x, y = (chance.binomial(8, chance.beta(m / 2, (1 - m) / 2, pairs)) / 8 for m in (0.3, 0.6))
        gap = stats.difference_estimate(stats.share_estimate(x), stats.share_estimate(y))
        covered += gap.low <= 0.3 <= gap.high
    assert 0.92 <= covered / 1000 <= 0.98


@pytest.mark.slow
def test_the_number_of_pairs_asked_for_does_settle_it():
    chance = np.random.default_rng(2)

    def pairs(mean, number):
        return chance.binomial(8, chance.beta(2 * mean, 2 - 2 * mean, number)) / 8

    needed = stats.pairs_needed(pairs(0.3, 500), pairs(0.6, 500), 0.3, 1)
    trials = [[pairs(mean, needed)[:, None] for mean in (0.3, 0.6)] for _ in range(150)]
    assert 0.7 < np.mean([stats.permutation_p(*trial)[0] <= 0.05 for trial in trials]) < 0.92
