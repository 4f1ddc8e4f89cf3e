"""The bootstrap and the simulated error rates, against independent answers."""

import numpy as np
import pytest
from scipy import stats

from gridscore.stats import interval_simulations, resampling


def test_block_counts_sum_to_block_count_and_are_deterministic():
    counts = resampling.draw_block_counts(12, 2_000)
    assert (counts.sum(axis=1) == 12).all()
    assert (counts == 0).mean() == pytest.approx((11 / 12) ** 12, abs=0.01)
    resampling.draw_block_counts.cache_clear()
    resampling.draw_block_counts(7, 2_000)
    assert (resampling.draw_block_counts(12, 2_000) == counts).all()


@pytest.mark.parametrize(("level", "expected"), [(0.95, 2_000), (0.99, 20_000), (0.998, 20_000)])
def test_stricter_levels_get_more_resamples(level, expected):
    assert resampling.get_resample_count(level) == expected


def test_percentiles_match_numpy_and_skip_nan():
    draws = np.random.default_rng(0).normal(size=(3, 101))
    draws[1, ::3] = np.nan
    expected = np.nanquantile(draws, [0.035, 0.965], axis=1)
    np.testing.assert_allclose(resampling.compute_percentile_interval(draws, 0.93), expected)


def compute_protocol_interval(sums, level):
    mean = resampling.make_ratio_statistic(np.array(sums, dtype=float), np.ones(len(sums)))
    return resampling.compute_interval(mean, len(sums), level)


def test_one_bad_month_in_twelve_has_binomial_bounds():
    # It is drawn at most twice with probability 0.928, three times 0.986, and four times 0.998.
    sums = [12] + [0] * 11
    assert compute_protocol_interval(sums, 0.95) == (0, 3)
    assert compute_protocol_interval(sums, 0.99) == (0, 4)
    assert compute_protocol_interval(sums, resampling.get_two_sided_level(0.9)) == (0, 2)


def test_few_blocks_use_t_interval():
    expected = stats.ttest_1samp([1, 2, 4, 3.5], 0).confidence_interval(0.99)
    assert compute_protocol_interval([1, 2, 4, 3.5], 0.99) == pytest.approx(expected)


@pytest.fixture(scope="module")
def rates():
    keys = ("quantity", "noise", "n_blocks", "level", "method")
    rows = interval_simulations.simulate_intervals().to_pylist()
    return {tuple(row[key] for key in keys): row["n_hits"] / row["n_trials"] for row in rows}


def approximate_rate(rate, n_simulations=1):
    return pytest.approx(rate, abs=3 * np.sqrt(n_simulations * rate * (1 - rate) / 1_500))


@pytest.mark.parametrize(("n_months", "published"), [(12, 0.965), (6, 0.92), (4, 0.837)])
def test_percentile_coverage_matches_protocol(rates, n_months, published):
    actual = rates["coverage", "independent_months", n_months, 0.99, "percentile"]
    # The protocol's figure is itself from 1,500 trials.
    assert actual == approximate_rate(published, n_simulations=2)


@pytest.mark.parametrize("n_months", [4, 6])
def test_t_interval_restores_coverage_under_twelve_months(rates, n_months):
    actual = rates["coverage", "independent_months", n_months, 0.99, "gridscore"]
    assert actual == approximate_rate(0.99)


@pytest.mark.parametrize("n_months", [4, 6, 12])
def test_comparison_interval_has_nominal_coverage(rates, n_months):
    actual = rates["coverage", "independent_months", n_months, 0.95, "gridscore"]
    assert actual == approximate_rate(0.95)


@pytest.mark.parametrize(("quantity", "rate"), [("neutral_passes", 0.64), ("harmful_passes", 0.05)])
def test_pass_rates_at_tolerance_of_two_standard_errors(rates, quantity, rate):
    actual = rates[quantity, "independent_months", 12, 0.95, "known_error"]
    assert actual == approximate_rate(rate)


@pytest.mark.parametrize("n_months", [4, 6, 12])
def test_diebold_mariano_has_its_nominal_size_on_independent_months(rates, n_months):
    actual = rates["false_rejection", "independent_months", n_months, 0.95, "gridscore"]
    assert actual == approximate_rate(0.05)


@pytest.mark.parametrize(
    "case", [("persistent_months", 12), *(("overlapping_weeks", weeks) for weeks in (4, 8, 20))]
)
def test_diebold_mariano_is_more_robust_to_autocorrelation_than_t_test(rates, case):
    robust, plain = (rates["false_rejection", *case, 0.95, way] for way in ("gridscore", "plain_t"))
    assert robust < 0.11 < plain
