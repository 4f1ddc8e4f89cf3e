"""The leakage test of one sample, on simulated hourly load: a daily shape, weather and noise."""

import numpy as np
import pandas as pd
import pytest

from gridscore.kernels.leakage import Sample, compute_reference_errors, detect_leakage

HOUR = 3600
HOURS = pd.Series(np.arange(24.0 * 120))
RANDOM = np.random.default_rng(11)
WEATHER = np.interp(HOURS / 24, np.arange(121), RANDOM.normal(0, 2, 121))
MEAN = 20 + 5 * np.cos(2 * np.pi * HOURS / 24) + WEATHER
NOISE, OTHER_NOISE = (pd.Series(RANDOM.normal(size=len(HOURS))) for _ in range(2))
POWER = MEAN + NOISE
DAY_AHEAD = 25 + HOURS % 24
RUN_LEADS = 1 + HOURS % 6


def make_sample(medians, lead_hours=DAY_AHEAD, power=POWER):
    rows = pd.DataFrame({"time": HOUR * HOURS, "lead": HOUR * lead_hours, "median": medians})
    times, leads, values = rows[power.notna()].dropna().to_numpy(float).T
    known = power.dropna()
    return Sample(times, times, leads, values, HOUR * HOURS[known.index].to_numpy(), known.values)


def get_at_origin(values, lead_hours):
    return values.reindex((HOURS - lead_hours).astype(int)).to_numpy()


@pytest.mark.parametrize(
    ("medians", "lead_hours"),
    [
        pytest.param(MEAN, DAY_AHEAD, id="true_mean"),
        pytest.param(POWER + 0.3 * OTHER_NOISE, DAY_AHEAD, id="very_accurate"),
        pytest.param(MEAN.shift(1), DAY_AHEAD, id="late"),
        pytest.param(MEAN.shift(-2), DAY_AHEAD, id="early"),
        pytest.param((POWER + OTHER_NOISE).shift(1), DAY_AHEAD, id="skilful_and_late"),
        pytest.param(MEAN.mask(HOURS > 1200, MEAN.shift(1)), DAY_AHEAD, id="summer_time"),
        pytest.param(POWER.shift(48), DAY_AHEAD, id="seasonal_naive"),
        pytest.param(POWER.shift(1), 1, id="persistence"),
        pytest.param(get_at_origin(POWER, RUN_LEADS), RUN_LEADS, id="flat_persistence"),
        pytest.param(
            POWER.shift(24).where(DAY_AHEAD <= 36, POWER.shift(48)),
            DAY_AHEAD - 12,
            id="lag_follows_lead",
        ),
        pytest.param(MEAN + 0.8 * NOISE.shift(2), 2, id="rolling_nowcast"),
        pytest.param(
            MEAN + 0.9**RUN_LEADS * get_at_origin(NOISE, RUN_LEADS), RUN_LEADS, id="nowcast_runs"
        ),
        pytest.param(0 * MEAN, DAY_AHEAD, id="constant"),
    ],
)
def test_honest_forecast_is_not_flagged(medians, lead_hours):
    assert detect_leakage(make_sample(medians, lead_hours))["leak_type"] is None


@pytest.mark.parametrize(
    ("medians", "lead_hours", "expected_lag_hours"),
    [
        pytest.param(POWER.shift(1), DAY_AHEAD, 1, id="shifted_copy"),
        pytest.param(1000 * POWER.shift(-1) + 7, DAY_AHEAD, -1, id="scaled_next_observation"),
        pytest.param(POWER.shift(1) + 0.3 * OTHER_NOISE, DAY_AHEAD, 1, id="noisy_shifted_copy"),
        pytest.param(POWER.shift(24), DAY_AHEAD, 24, id="previous_day"),
        pytest.param(POWER.shift(168), DAY_AHEAD + 168, 168, id="previous_week"),
        pytest.param(MEAN + 0.3 * (NOISE.shift(3) + OTHER_NOISE), DAY_AHEAD, 3, id="one_feature"),
        pytest.param(MEAN + 0.8 * NOISE.shift(2), 3, 2, id="nowcast_off_by_one"),
    ],
)
def test_wrong_shift_is_flagged_with_lag(medians, lead_hours, expected_lag_hours):
    result = detect_leakage(make_sample(medians, lead_hours))
    assert (result["leak_type"], result["lag_seconds"]) == (
        "wrong_shift",
        HOUR * expected_lag_hours,
    )


def test_missing_observations_do_not_change_result():
    power = POWER.mask(np.random.default_rng(2).random(len(POWER)) < 0.1)
    assert detect_leakage(make_sample(POWER.shift(1), power=power))["lag_seconds"] == HOUR
    assert detect_leakage(make_sample(POWER.shift(1), 1, power))["leak_type"] is None


@pytest.mark.parametrize(("error", "expected"), [(0, "copy"), (0.09, "copy"), (0.11, None)])
def test_copy_has_under_tenth_of_reference_error(error, expected):
    # Interpolation is off by 1. The ramp puts the seasonal naive forecast off by 2.4.
    power = HOURS / 10 + HOURS % 2
    sample = make_sample((power + error)[200:-1], power=power)
    assert compute_reference_errors(sample, HOUR) == pytest.approx(1)
    result = detect_leakage(sample)
    assert result["leak_type"] == expected
    assert result["error_ratio"] == (pytest.approx(error) if expected else None)


def test_binned_observation_is_flagged():
    # Bins of 1 give an MAE of 0.25, which is about a quarter of that of interpolation.
    assert detect_leakage(make_sample(POWER.round()))["leak_type"] == "binned_copy"


def test_schedule_of_two_levels_is_not_flagged():
    schedule = pd.Series(np.random.default_rng(3).choice([10.0, 20.0], len(HOURS) // 12).repeat(12))
    sample = make_sample(schedule, power=schedule + 0.5 * NOISE)
    assert detect_leakage(sample)["leak_type"] is None


def test_late_accurate_forecast_differs_from_late_noisy_copy():
    mean = MEAN + OTHER_NOISE
    power = mean + 0.2 * NOISE
    noisy_copy = power + np.random.default_rng(4).normal(0, 0.2, len(HOURS))
    assert detect_leakage(make_sample(mean.shift(1), power=power))["leak_type"] is None
    assert detect_leakage(make_sample(noisy_copy.shift(1), power=power))["lag_seconds"] == HOUR


@pytest.mark.parametrize(("weight", "expected_lag_seconds"), [(0, None), (0.15, 12 * HOUR)])
def test_outliers_neither_hide_nor_cause_weak_leak(weight, expected_lag_seconds):
    random = np.random.default_rng(5)
    jumps = (random.random(len(HOURS)) < 0.02) * random.normal(0, 10, len(HOURS))
    result = detect_leakage(make_sample(MEAN + weight * NOISE.shift(12) + jumps))
    assert result["lag_seconds"] == expected_lag_seconds


@pytest.mark.parametrize("power", [0 * HOURS, 0 * HOURS + 0.1, MEAN - WEATHER, HOURS / 7])
def test_exact_forecast_of_predictable_series_is_not_flagged(power):
    assert detect_leakage(make_sample(power[200:-1], power=power))["leak_type"] is None
