"""The test of a pair and the confidence set, against independent answers and simulation."""

from itertools import product

import numpy as np
import pytest
from scipy import fft, stats

from gridscore.stats.boards import Board
from gridscore.stats.confidence_set import classify_experiments, compute_sign_flip_p_values
from gridscore.stats.significance import clip_outlier_blocks, compare_losses

# Errors are 11 times as large in June as in December.
SEASON = 1.2 - np.cos(2 * np.pi * np.arange(12) / 12)


def simulate_losses(means, shape, noise=0.05, seed=0):
    return means * np.exp(np.random.default_rng(seed).normal(0, noise, shape))


def classify(losses):
    against_best = compare_losses(losses, losses[losses.sum(axis=1).argmin()])
    return list(classify_experiments(losses, against_best))


def test_block_losses_add_up_to_mean_over_series():
    # The first series scores 1 and then 3. The second scores 10, in the second block alone.
    keys = np.array([[0, 0, 0], [0, 0, 1], [0, 1, 1]])
    board = Board.from_rows(*keys, np.array([2.0, 6, 50]), np.array([2.0, 2, 5]))
    assert board.series_scores.tolist() == [[2, 10]]
    assert board.losses.tolist() == [[0.25, 0.75 + 5]]


def test_experiments_with_different_points_are_rejected():
    keys = np.array([0, 1]), np.array([0, 0]), np.array([0, 0])
    with pytest.raises(ValueError, match="same points"):
        Board.from_rows(*keys, np.ones(2), np.array([5.0, 4]))


@pytest.mark.parametrize(("block_count", "freedom"), [(4, 2), (8, 4), (12, 5), (27, 9)])
def test_equal_blocks_give_diebold_mariano_test(block_count, freedom):
    differences = np.random.default_rng(block_count).uniform(-1, 2, block_count)
    variance = np.mean(fft.dct(differences, norm="ortho")[1 : freedom + 1] ** 2)
    expected = 2 * stats.t.sf(abs(differences.mean()) / np.sqrt(variance / block_count), freedom)
    actual = compare_losses(1e5 + differences / 2, 1e5 - differences / 2)
    assert actual.p_value == pytest.approx(expected)


def test_rounding_error_is_no_difference():
    losses = np.random.default_rng(0).uniform(size=12)
    assert list(compare_losses(losses + 1e-15, losses)) == [0, 0, 0, 1, 0, 0]


def test_constant_ratio_has_exact_interval():
    # The totals are 7.2 and 14.4.
    assert compare_losses(SEASON / 2, SEASON) == pytest.approx([-7.2, -7.2, -7.2, 0, 0.5, 0.5])


def test_perfect_forecast_is_better():
    actual = compare_losses(np.zeros(12), SEASON)
    assert actual == pytest.approx([-14.4, -14.4, -14.4, 0, 1, 1])
    assert np.isnan(compare_losses(SEASON, np.zeros(12)).skill_high)


def test_loss_in_three_blocks_is_inconclusive():
    losses = np.array([2.0, 2] + [0] * 9 + [2])
    actual = compare_losses(losses / 2, losses)
    assert actual[:4] == (-3, -9, 9, 1)
    assert np.isnan(actual.skill_low)


def test_seasonal_errors_keep_size_and_power():
    first, second = simulate_losses(SEASON, (2, 2_000, 12))
    assert (compare_losses(first, second).p_value < 0.05).mean() <= 0.05
    # A test of the plain differences takes the season for noise, and stays above p = 0.008.
    assert (compare_losses(1.5 * first, second).p_value < 0.005).mean() > 0.95


def test_gain_of_constant_amount_is_significant():
    # The ratio runs from 6 in winter to 1.5 in summer.
    first, second = simulate_losses(SEASON, (2, 2_000, 12))
    assert (compare_losses(first, second + 1).p_value < 0.005).mean() > 0.95


def test_outlier_block_is_clipped_to_fence():
    # The relative deficits are 0, 0.1 and 0.98. The fence is 0.1 + 3 * 0.1, a ratio of 1.4 / 0.6.
    own = np.array([9.0] * 4 + [11] * 3 + [891])
    assert clip_outlier_blocks(own, np.full(8, 9.0)) == pytest.approx([*own[:-1], 21])


def test_one_very_bad_month_does_not_hide_deficit():
    losses = simulate_losses(np.array([[1], [1.3]]), (2, 12))
    losses[1, 5] *= 1_000
    assert compare_losses(losses[1], losses[0]).ci_low > 0
    assert classify(losses) == ["best", "worse"]


def test_sign_flips_of_one_rival_match_scipy():
    own, rival = 1 + np.random.default_rng(0).uniform(0, 0.1, (2, 8)) + [[0.02], [0]]
    expected = stats.permutation_test(
        (own - rival,), np.sum, permutation_type="samples", alternative="greater"
    ).pvalue
    assert 0.01 < expected < 0.5
    assert compute_sign_flip_p_values(own[None], rival[None]) == pytest.approx([expected])


def test_sign_flips_of_many_rivals_match_enumeration():
    own = 1.06 + np.random.default_rng(0).uniform(0, 0.01, 8)
    rivals = np.random.default_rng(1).permuted(np.tile(np.linspace(0.9, 1.1, 8), (9, 1)), axis=1)
    deficits = own - rivals
    largest = [
        max(row @ signs / np.hypot.reduce(row) for row in deficits)
        for signs in product([1, -1], repeat=8)
    ]
    expected = np.mean(np.array(largest) >= largest[0])
    assert 0.05 < expected < 0.9
    assert compute_sign_flip_p_values(own[None], rivals) == pytest.approx([expected])


def test_sign_flips_of_twelve_blocks_are_exact():
    # Under the null every pattern of signs is equally likely, so p <= 0.25 for at most a quarter.
    sizes = np.random.default_rng(0).uniform(0.05, 0.1, 12)
    candidates = 1 + sizes * np.array(list(product([1, -1], repeat=12)))
    p_values = compute_sign_flip_p_values(candidates, np.ones((1, 12)))
    assert 0.24 < (p_values <= 0.25).mean() <= 0.25


def test_sign_flips_merge_blocks_past_twelve():
    losses = simulate_losses(1, (4, 24))
    assert compute_sign_flip_p_values(losses, losses) == pytest.approx(
        compute_sign_flip_p_values(*[losses[:, ::2] + losses[:, 1::2]] * 2)
    )


def test_confidence_set_excludes_worse_experiments_in_crowd():
    means = np.array([1, 1, *np.linspace(1.3, 3, 200)])[:, None] * SEASON
    reasons = classify(simulate_losses(means, means.shape))
    assert sorted(reasons[:2]) == ["best", "inconclusive"]
    assert set(reasons[2:]) == {"worse"}


def test_copies_of_experiments_preserve_confidence_set():
    losses = simulate_losses(np.linspace(1, 1.1, 30)[:, None], (30, 12))
    expected = classify(losses)
    assert set(expected) == {"best", "inconclusive", "multiple_comparisons", "worse"}
    indices = [*range(30), *[0, 7, 29] * 40]
    assert classify(losses[indices]) == [expected[index] for index in indices]


@pytest.mark.parametrize("experiment_count", [5, 20, 200])
def test_confidence_set_holds_best_at_nominal_rate(experiment_count):
    # All are equally good, which is the hardest case. The sign flips alone must keep the rate.
    trials = simulate_losses(SEASON, (400, experiment_count, 12))
    p_values = np.array([compute_sign_flip_p_values(trial[:1], trial) for trial in trials])
    assert (p_values >= 0.1).mean() > 0.9 - 3 * np.sqrt(0.9 * 0.1 / 400)
