"""The winner without its five most influential days, against pandas on simulated, ragged input."""

import numpy as np
import pandas as pd
import pytest

from harness import write_tables

ZONE = "Europe/London"
STEP = pd.Timedelta("1h")
CAPACITIES = {"feeder_a": 50.0, "feeder_b": 20.0, "farm": 10.0}
STORM_DAYS = [f"2021-04-{day}" for day in range(12, 17)]
POINT_KEYS = ["time_series_id", "valid_time"]


@pytest.fixture(scope="module")
def forecasts():
    """`usual` has the smallest errors, except at feeder_a in the storm."""
    rng = np.random.default_rng(0)
    times = pd.date_range("2021-03-15", "2021-05-01", freq=STEP, tz="UTC")
    points = pd.MultiIndex.from_product([CAPACITIES, times], names=POINT_KEYS).to_frame(index=False)
    points["power"] = rng.uniform(4, 8, len(points))
    points["day"] = (points.valid_time - STEP).dt.tz_convert(ZONE).dt.strftime("%Y-%m-%d")
    points["power_fcst_init_time"] = points.valid_time.dt.floor("D") - pd.Timedelta("1D")
    is_storm = points.day.isin(STORM_DAYS) & (points.time_series_id == "feeder_a")
    scales = {"usual": np.where(is_storm, 30, 1), "storm_proof": 1.2, "poor": 4}
    return pd.concat(
        points.assign(
            experiment_name=name, power_fcst=points.power + scale * rng.normal(size=len(points))
        ).sample(frac=0.995, random_state=rng)
        for name, scale in scales.items()
    )


@pytest.fixture(scope="module")
def influential(build, forecasts, tmp_path_factory):
    observations = forecasts.drop_duplicates(POINT_KEYS).rename(columns={"valid_time": "time"})
    data = write_tables(
        tmp_path_factory.mktemp("data"),
        observations=observations[["time_series_id", "time", "power"]],
        forecasts=forecasts.drop(columns=["power", "day"]),
        series={
            "time_series_id": list(CAPACITIES),
            "time_series_type": ["feeder", "feeder", "farm"],
        },
        effective_capacity={
            "time_series_id": list(CAPACITIES),
            "effective_capacity_mw": list(CAPACITIES.values()),
        },
    )
    built = build(data, "+influential_days", baselines=[], local_timezone=ZONE).assert_success()
    rows = built.query("from influential_days where metric_name = 'nmae' and horizon_slice = 'all'")
    return rows.set_index("board")


@pytest.mark.parametrize(("board", "prefix"), [("all", ""), ("feeder", "feeder")])
def test_scores_without_days_match_pandas(influential, forecasts, board, prefix):
    is_shared = forecasts.groupby(POINT_KEYS).day.transform("size") == 3
    is_kept = ~forecasts.day.isin(STORM_DAYS) & forecasts.time_series_id.str.startswith(prefix)
    kept = forecasts[is_shared & is_kept]
    errors = (kept.power_fcst - kept.power).abs() / kept.time_series_id.map(CAPACITIES)
    expected = (
        errors.groupby([kept.experiment_name, kept.time_series_id]).mean().unstack().mean(axis=1)
    )
    row = influential.loc[board]
    assert row.days == ", ".join(STORM_DAYS)
    assert (row.winner_name, row.other_days_winner_name) == ("storm_proof", "usual")
    assert [row.winner_score, row.other_days_winner_score] == pytest.approx(
        list(expected[["storm_proof", "usual"]]), abs=1e-7
    )


def test_steady_winner_has_no_row(influential):
    assert "farm" not in influential.index
