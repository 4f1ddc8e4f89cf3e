"""Small inputs that scoring tools have got wrong, each with its answer worked by hand."""

import numpy as np
import pandas as pd
import pytest

import oracle
from data_builder import HOUR, START, DataBuilder
from harness import write_tables

NEAR_40_000 = (40_000 + np.random.default_rng(0).uniform(-0.05, 0.05, 51)).astype(np.float32)
# Series: its constant observation, and the members of its one forecast.
ONE_POINT = {
    "nan_member": (2, [1, 3, np.nan]),
    "one_member": (3, [5]),
    "skewed": (4, [1, 2, 10]),
    "no_error": (2, [1, 3]),
    "rounded_no_error": (0.3, [0.2, 0.4]),
    "always_zero": (0, [0, 0, 0]),
    "500_members": (0, range(500)),
}


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    builder = DataBuilder()
    for name, (observation, members) in ONE_POINT.items():
        builder.add_series(name, [observation] * 3)
        builder.add_forecast("model", name, 1, members)
    builder.add_series("leads", [0, 0, 0])
    for error, minutes in enumerate([359, 360, 24 * 60, 24 * 60 + 1], start=1):
        builder.add_forecast("model", "leads", 1, [error], pd.Timedelta(minutes=minutes))
    builder.add_series("two_runs", [5, 5, 5])
    builder.add_forecast("model", "two_runs", 1, [4], HOUR)
    builder.add_forecast("model", "two_runs", 1, [6], 2 * HOUR)
    builder.add_series("gappy", [1, np.nan, 1, 1, 1])
    for index in (0, 1, 5, 6):
        builder.add_forecast("model", "gappy", index, [1, 2])
    builder.add_forecast("model", "gappy", 2, [np.nan, np.nan])
    builder.add_series("resized", [10, 10, 10, 10])
    for index in (0, 1, 2):
        builder.add_forecast("model", "resized", index, [12])
    builder.add_series("float32", [40_000] * 3)

    capacity = {
        "time_series_id": "resized",
        "time": [START + HOUR, START + 2 * HOUR],
        "effective_capacity_mw": [10.0, 20.0],
    }
    path = builder.write(tmp_path_factory.mktemp("data"), effective_capacity=capacity)
    single_precision = {
        "time_series_id": "float32",
        "power_fcst_init_time": START,
        "valid_time": START + HOUR,
        "ensemble_member": np.arange(51, dtype=np.int8),
        "power_fcst": NEAR_40_000,
    }
    write_tables(path / "forecasts", single=single_precision)
    (path / "forecasts.parquet").rename(path / "forecasts" / "model.parquet")
    return build(
        path, ["+forecast_metrics", "+leaderboard", "+data_issues"], baselines=[]
    ).assert_success()


def get_metric(built, series, name, param="all", horizon="all"):
    return built.query(
        "from forecast_metrics where time_series_id = ? and metric_name = ?"
        " and metric_param = ? and horizon_slice = ?",
        *(series, name, param, horizon),
    ).iloc[0]


@pytest.mark.parametrize(
    ("series", "name", "param", "expected"),
    [
        ("nan_member", "crps", "all", 0),
        ("one_member", "crps", "all", 2),
        ("one_member", "mae", "all", 2),
        ("one_member", "spread_skill_ratio", "all", 0),
        ("skewed", "mae", "all", 2),
        ("skewed", "mbe", "all", 1 / 3),
        ("skewed", "mbe", "p95", 9.2 - 4),
        ("skewed", "crps", "all", 2 / 3),
        ("always_zero", "picp", "p35_p65", 1),
        ("always_zero", "exceedance_rate", "p80", 0),
        # The leaderboard's rate, which is summed from the point columns.
        ("always_zero", "exceedance_rate", "p95", 0),
        ("always_zero", "brier", "historical_p99", 0),
        ("always_zero", "spread_skill_ratio", "all", 0),
        # The mean of 0..499 is 249.5, and half the mean gap between two of them is 501 / 6.
        ("500_members", "crps", "all", 249.5 - 501 / 6),
        # Pooled into one ensemble, the two runs would score 0.
        ("two_runs", "crps", "all", 1),
        # The first capacity also applies to earlier times.
        ("resized", "nmae", "all", (2 / 10 + 2 / 10 + 2 / 20) / 3),
    ],
)
def test_known_value(built, series, name, param, expected):
    row = get_metric(built, series, name, param)
    assert (row.metric_value, row.status) == (pytest.approx(expected, abs=1e-12), "ok")


@pytest.mark.parametrize(
    ("series", "name", "status"),
    [
        ("no_error", "spread_skill_ratio", "zero_error"),
        ("rounded_no_error", "spread_skill_ratio", "zero_error"),
        ("always_zero", "nmae", "zero_capacity"),
    ],
)
def test_undefined_value_is_null_with_status(built, series, name, status):
    row = get_metric(built, series, name)
    assert pd.isna(row.metric_value)
    assert row.status == status


def test_single_member_has_no_null_metric(built):
    # Three observations give MASE no scale.
    values = built.query(
        "from forecast_metrics where time_series_id = 'one_member' and metric_name != 'mase'"
    ).metric_value
    assert len(values) == 2 * 47
    assert values.notna().all()


def test_single_precision_members_are_scored_in_double(built):
    expected = oracle.compute_crps(NEAR_40_000.astype(float), 40_000)
    assert get_metric(built, "float32", "crps").metric_value == pytest.approx(expected, rel=1e-9)


def test_slices_are_left_closed_and_bands_right_closed(built):
    aggregates = built.query(
        "select horizon_slice, lead_band, sum(sum_absolute_error) from int_score_aggregates"
        " where time_series_id = 'leads' group by all order by 3"
    )
    assert aggregates.values.tolist() == [
        ["intraday", "day_1", 1],
        ["day_ahead", "day_2", 4],
        ["day_ahead", "day_1", 2 + 3],
    ]


def test_skipped_rows_are_counted_by_cause(built):
    issues = built.query("from data_issues where experiment_name = 'model'")
    counts = dict(zip(issues.issue, issues.n_rows, strict=True))
    assert counts == {"missing_member": 1, "no_value": 2, "no_reading": 2, "not_yet_due": 4}


def test_board_mean_skips_zero_capacity_series(built):
    row = built.query(
        "from leaderboard where (fold_id, horizon_slice, population, board)"
        " = ('main', 'all', 'all', 'all')"
    ).iloc[0]
    nmae = [0, 2 / 3, 2 / 4, 0, 0, 1 / 5, 0.5, 1 / 6]
    assert (row.n_series, row.nmae) == (8, pytest.approx(np.mean(nmae)))
