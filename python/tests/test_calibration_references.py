"""The Monte Carlo references, against numpy's quantiles and the published figures."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from gridscore.stats import calibration
from harness import write_tables

PERCENTS = [1, 2, 5, 10, 20, 35, 50, 65, 80, 90, 95, 98, 99]


def make_trials(observations, members):
    """Pick each observation's neighbours out of whole sorted ensembles."""
    n_trials, m = members.shape
    n_below = (members < observations[:, None]).sum(axis=1)
    below = members[np.arange(n_trials), np.maximum(n_below - 1, 0)]
    above = members[np.arange(n_trials), np.minimum(n_below, m - 1)]
    return calibration.Trials(m, n_below, below, observations, above)


def draw_ensembles(m, n_trials):
    rng = np.random.default_rng([1, m])
    return rng.standard_normal(n_trials), np.sort(rng.standard_normal((n_trials, m)))


@pytest.mark.parametrize("m", [1, 2, 13, 51, 101])
def test_neighbour_exceedance_matches_numpy_quantile(m):
    observations, members = draw_ensembles(m, 3000)
    expected = observations > np.quantile(members, np.divide(PERCENTS, 100), axis=1)
    trials = make_trials(observations, members)
    np.testing.assert_array_equal([trials.exceeds(percent) for percent in PERCENTS], expected)


@pytest.mark.parametrize("m", [2, 13])
def test_sampler_matches_sorted_ensemble_distribution(m):
    def get_features(trials):
        gaps = trials.observation - trials.member_below, trials.member_above - trials.observation
        return trials.n_below, trials.member_below, trials.member_above, *gaps

    sampled = get_features(calibration.draw_uniform_trials(m).convert_to_gaussian())
    expected = get_features(make_trials(*draw_ensembles(m, 50_000)))
    for ours, theirs in zip(sampled, expected, strict=True):
        assert stats.ks_2samp(ours[:50_000], theirs).pvalue > 0.001


def test_largest_ensemble_matches_nominal_rates():
    for row in calibration.simulate_rate_references(10_000):
        is_band = row.metric_name == "picp"
        nominal = row.upper_level - row.lower_level if is_band else 1 - row.upper_level
        assert row.monte_carlo_value == pytest.approx(nominal, abs=5 * row.standard_error)


@pytest.fixture(scope="module")
def references(build, tmp_path_factory):
    times = pd.date_range("2025-01-01", periods=3, freq="h")
    # One point has one member, and the other has three.
    forecasts = {
        "time_series_id": "a",
        "experiment_name": "mixed",
        "power_fcst_init_time": times[0],
        "valid_time": times[[1, 2, 2, 2]],
        "ensemble_member": [0, 0, 1, 2],
        "power_fcst": [1.0, 1.0, 2.0, 3.0],
    }
    directory = write_tables(
        tmp_path_factory.mktemp("data"),
        observations={"time_series_id": "a", "time": times, "power": [1.0, 2.0, 3.0]},
        forecasts=forecasts,
    )
    built = build(directory, select="+calibration_references", baselines=[]).assert_success()
    keys = ["metric_name", "metric_param", "n_members", "distribution"]
    return built.query("from calibration_references").set_index(keys).sort_index()


def test_rates_cover_standard_and_observed_sizes(references):
    rates = references.loc[["picp", "exceedance_rate"]]
    assert rates.groupby("n_members").size().to_dict() == {1: 22, 3: 22, 13: 22, 51: 22}
    assert references.n_trials.min() >= 200_000


def test_row_is_independent_of_other_sizes(references):
    for row in calibration.simulate_rate_references(51):
        assert references.monte_carlo_value[row[:4]] == row.monte_carlo_value


@pytest.mark.parametrize(
    ("metric", "param", "m", "published"),
    [
        ("picp", "p1_p99", 51, 0.942),
        ("picp", "p2_p98", 51, 0.923),
        ("picp", "p5_p95", 51, 0.865),
        ("picp", "p10_p90", 51, 0.769),
        ("picp", "p20_p80", 51, 0.577),
        ("picp", "p35_p65", 51, 0.288),
        ("exceedance_rate", "p95", 51, 0.0673),
        ("exceedance_rate", "p95", 13, 0.1143),
        ("exceedance_rate", "p95", 1, 0.5),
        ("picp", "p1_p99", 1, 0),
    ],
)
def test_uniform_rates_match_published_values(references, metric, param, m, published):
    row = references.loc[metric, param, m, "uniform"]
    assert row.analytic_value == pytest.approx(published, abs=0.0005)
    assert row.monte_carlo_value == pytest.approx(published, abs=0.003)
    binomial_error = np.sqrt(published * (1 - published) / row.n_trials)
    assert row.standard_error == pytest.approx(binomial_error, rel=0.03)


@pytest.mark.parametrize(
    ("metric", "param", "m", "published", "tolerance"),
    [
        ("picp", "p1_p99", 51, 0.947, 0.002),
        ("crps_ratio", "textbook", 2, 1.5, 0.01),
        ("crps_ratio", "textbook", 13, 1.077, 0.01),
        ("crps_ratio", "fair", 2, 1, 0.01),
        ("crps_ratio", "fair", 13, 1, 0.01),
        ("spread_skill_ratio", "mean_of_deviations", 51, 0.80, 0.015),
        ("spread_skill_ratio", "rms", 51, 0.99, 0.015),
        ("spread_skill_ratio", "rms", 13, 0.96, 0.015),
        ("spread_skill_ratio", "rms_fortin", 13, 1, 0.015),
    ],
)
def test_gaussian_draws_match_published_values(references, metric, param, m, published, tolerance):
    simulated = references.monte_carlo_value[metric, param, m, "gaussian"]
    assert simulated == pytest.approx(published, abs=tolerance)
