"""MASE against hand arithmetic and pandas."""

import numpy as np
import pandas as pd
import pytest

from data_builder import HOUR, DataBuilder

START, DAY = pd.Timestamp("2025-03-24"), 24
HOURS = np.arange(30 * DAY)
# The folds start on these days, and the days from 3 to 4 are reserved.
FOLD_DAYS = {"first": 10, "second": 20}
NOISE = np.random.default_rng(0).normal(10, 1, len(HOURS))
NOISE[[150, 151, 300]] = np.nan
OBSERVATIONS = {
    # It rises by 2 a day until the first fold, and by 50 a day after that.
    "rising": 2 * (HOURS // DAY) + 48 * np.maximum(HOURS // DAY - 9, 0),
    "daily": np.where(HOURS % DAY == 0, HOURS // DAY, np.nan),
    # The clocks change on day 6, and local midnight is then an hour earlier.
    "local_days": np.where((HOURS + (HOURS > 6 * DAY)) % DAY == 0, (HOURS + 1) // DAY, np.nan),
    # Two-hourly until day 7, and then hourly at another level.
    "changed": np.where(HOURS > 7 * DAY, 500, np.where(HOURS % 2, np.nan, 0)) + HOURS / 4,
    "noisy": NOISE,
    "periodic": 10 + np.sin(2 * np.pi * HOURS / DAY),
    "young": np.where(HOURS >= 9.5 * DAY, 5.0, np.nan),
}


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    """Each forecast's median is 3 too high, and its mean 5."""
    data = DataBuilder(START)
    for series_id, power in OBSERVATIONS.items():
        reserved = (HOURS >= 3 * DAY) & (HOURS <= 4 * DAY)
        data.add_series(series_id, power + 1000 * reserved, series_id)
        for fold_id, day in FOLD_DAYS.items():
            index = (day + 1) * DAY - (series_id == "local_days")
            members = power[index] + np.array([0, 3, 12])
            data.add_forecast("model", series_id, index, members, (DAY - 1) * HOUR, fold_id)
    folds = {
        "fold_id": [*FOLD_DAYS, "reserved"],
        "role": ["leaderboard", "leaderboard", "final_test"],
        "val_start": START + pd.to_timedelta([10, 20, 3], "D"),
        "val_end": START + pd.to_timedelta([15, 25, 4], "D"),
        "train_start": START + pd.to_timedelta([0, 11, 0], "D"),
    }
    path = data.write(tmp_path_factory.mktemp("data"), folds=folds)
    return build(path, "+forecast_metrics", baselines=[]).assert_success()


def get_mase(built, series_id, fold_id):
    return built.query(
        "from forecast_metrics where (metric_name, horizon_slice) = ('mase', 'all')"
        " and time_series_id = ? and fold_id = ?",
        *(series_id, fold_id),
    ).iloc[0]


@pytest.mark.parametrize(
    ("series_id", "fold_id", "expected"),
    [
        ("rising", "first", 3 / 2),
        ("rising", "second", 3 / 50),
        ("daily", "first", 3 / 7),
        ("local_days", "first", 3 / 7),
        ("changed", "first", 3 / 6),
    ],
)
def test_scale_comes_from_training_window(built, series_id, fold_id, expected):
    row = get_mase(built, series_id, fold_id)
    assert (row.metric_value, row.status) == (pytest.approx(expected), "ok")


def test_scale_skips_missing_and_reserved_pairs(built):
    history = pd.Series(NOISE[: 10 * DAY])
    history.loc[3 * DAY : 4 * DAY] = np.nan
    pairs = pd.DataFrame({"observed": history, "naive": history.shift(DAY)}).dropna()
    expected = 3 / (pairs.observed - pairs.naive).abs().mean()
    assert get_mase(built, "noisy", "first").metric_value == pytest.approx(expected)


@pytest.mark.parametrize(
    ("series_id", "status"), [("periodic", "zero_scale"), ("young", "no_history")]
)
def test_undefined_scale_has_status(built, series_id, status):
    row = get_mase(built, series_id, "first")
    assert (pd.isna(row.metric_value), row.status) == (True, status)


def test_mase_reaches_other_marts(demo):
    by_series = demo.query(
        "select avg(metric_value) as expected, fold_id from forecast_metrics"
        " join series_eligibility using (fold_id, time_series_id)"
        " where (experiment_name, metric_name, horizon_slice) = ('calibrated', 'mase', 'all')"
        " and is_eligible and evaluation_scope = 'leaderboard' group by fold_id"
    ).iloc[0]
    for mart, condition in [
        ("mlflow_metrics", "metric_key = 'mase__all'"),
        ("population_metrics", "(metric_name, population) = ('mase', 'all')"),
    ]:
        actual = demo.query(
            f"select metric_value from {mart} where {condition} and fold_id = ?"
            " and (experiment_name, board, horizon_slice) = ('calibrated', 'all', 'all')",
            by_series.fold_id,
        ).metric_value.item()
        assert actual == pytest.approx(by_series.expected)
