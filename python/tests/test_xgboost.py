"""The reference experiment xgboost_quantile, on simulated observations and weather."""

import shutil
import sys

import duckdb
import numpy as np
import pandas as pd
import pytest

from gridscore import settings
from gridscore.engine.workspace import Workspace
from gridscore.errors import UsageError
from harness import write_tables

SETTINGS = {"baselines": ["xgboost_quantile"], "publication_lag_hours": 6}
STEP, DAY = pd.Timedelta("6h"), pd.Timedelta("1D")
DEFAULT_WEATHER_LAG = pd.Timedelta("8h")
TIMES = pd.date_range("2025-01-01", "2025-05-31", freq=STEP)
TRAIN_START = pd.Timestamp("2025-01-10")
RESERVED_DAY = pd.Timestamp("2025-02-10")
FIRST, SECOND, THIRD = ORIGINS = pd.to_datetime(["2025-05-10", "2025-05-15", "2025-05-20"])
LEVELS = np.array([1, 2, 5, 10, 20, 35, 50, 65, 80, 90, 95, 98, 99]) / 100
FOLDS = {
    "fold_id": ["main", "sealed"],
    "role": ["leaderboard", "final_test"],
    "val_start": [FIRST, RESERVED_DAY],
    "val_end": [TIMES[-1], RESERVED_DAY + 3 * STEP],
    "train_start": [TRAIN_START, None],
}
REALISED = {"time": TIMES, "temperature_c": 10.0}

_random = np.random.default_rng(0)
CYCLE = pd.Series(100 + TIMES.hour, TIMES, dtype=float)
IS_WINDY = pd.Series(_random.integers(0, 2, len(TIMES)), TIMES)
# `turbine` makes 10 MW when it is windy and none otherwise, independently of its history.
POWER = {
    "cycle": CYCLE + _random.normal(0, 1, len(TIMES)),
    "turbine": 10 * IS_WINDY + _random.normal(0, 0.1, len(TIMES)),
    "flat": CYCLE * 0 + 7,
    "young": CYCLE[FIRST - 5 * DAY :],
    # Its step is 12 hours in training, and 6 after that.
    "changed": CYCLE[(FIRST < TIMES) | (TIMES.hour % 12 == 0)],
}
# One early observation gives `turbine` the six months of history that put it on the board.
POWER["turbine"] = pd.concat([pd.Series({pd.Timestamp("2024-10-01"): 0.0}), POWER["turbine"]])


def get_valid_times(origin):
    return pd.date_range(origin + STEP, origin + 4 * DAY, freq=STEP)


def make_weather_run(available_time, wind, member=0, series="turbine"):
    times = get_valid_times(available_time).intersection(TIMES)
    init_time = available_time - DEFAULT_WEATHER_LAG
    columns = {"init_time": init_time, "valid_time": times, "ensemble_member": member}
    wind = IS_WINDY[times].to_numpy() if wind is None else wind
    return pd.DataFrame({"time_series_id": series, **columns, "Wind": wind, "pressure": 1000.0})


def make_weather_forecasts():
    """Perfect daily runs to learn from. Then a unanimous run, a split run, and none."""
    return pd.concat(
        [
            *(make_weather_run(day, None) for day in pd.date_range(TIMES[0], FIRST - DAY)),
            *(make_weather_run(FIRST, None, member) for member in range(4)),
            *(make_weather_run(SECOND, int(member == 3), member) for member in range(4)),
        ]
    )


def write_data(directory, power, **tables):
    observations = pd.concat(
        pd.DataFrame({"time_series_id": name, "time": values.index, "power": values})
        for name, values in power.items()
    )
    forecasts = pd.concat(
        pd.DataFrame(
            {
                "time_series_id": name,
                "power_fcst_init_time": origin,
                "valid_time": get_valid_times(origin),
                "power_fcst": 1.0,
            }
        )
        for name in power
        for origin in ORIGINS
    )
    return write_tables(
        directory, observations=observations, forecasts=forecasts, folds=FOLDS, **tables
    )


def get_partitions(built):
    rows = built.query("select *, time_series_ids[1] as series from int_xgboost_forecasts")
    return rows.set_index("series").sort_index()


def read_forecasts(built):
    """Return each member's quantiles, one column a level."""
    rows = pd.concat(pd.read_parquet(paths[0]) for paths in get_partitions(built)["read_paths"])
    keys = ["time_series_id", "power_fcst_init_time", "valid_time", "ensemble_member"]
    rows = rows[rows["sorted_values"].map(len) > 0].set_index(keys).sort_index()
    return pd.DataFrame(np.stack(rows["sorted_values"]), rows.index, LEVELS)


def get_scored_points(built, series, origin):
    return built.query(
        """
        select point.valid_time, point.observed, point.observed + point.median_error as median,
            point.observed + point.mean_error as mean, point.observed + point.p95_error as p95
        from (select *, unnest(points) as point from int_score_aggregates)
        where experiment_name = 'xgboost_quantile' and time_series_id = $1 and point.origin = $2
        order by all
        """,
        series,
        origin,
    )


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    tables = {"weather": REALISED, "weather_forecasts": make_weather_forecasts()}
    directory = write_data(tmp_path_factory.mktemp("xgboost"), POWER, **tables)
    return build(directory, ["+fan_charts", "+data_issues"], **SETTINGS).assert_success()


@pytest.fixture(scope="module")
def tampered(build, tmp_path_factory):
    """A fresh build in which all that the first origin may not use is different."""
    power = {}
    for name, values in POWER.items():
        times = values.index
        # An observation exactly one publication lag old is not yet usable.
        is_hidden = (times >= FIRST - STEP) | (times.normalize() == RESERVED_DAY)
        power[name] = values.where(~is_hidden, 3 * values + 50)
    # Its init_time is before the first origin, and it is available one second after.
    late_run = make_weather_run(FIRST, 0).assign(new_feature=1.0)
    late_run["init_time"] += pd.Timedelta("1s")
    tables = {
        "weather": {"time": TIMES, "temperature_c": 10.0 * IS_WINDY.to_numpy()},
        "weather_forecasts": pd.concat([make_weather_forecasts(), late_run]),
    }
    directory = write_data(tmp_path_factory.mktemp("tampered"), power, **tables)
    return build(
        directory, "+int_xgboost_forecasts", **SETTINGS, memory_limit_gb=1
    ).assert_success()


def test_quantiles_are_sorted_and_near_true_values(built):
    quantiles = read_forecasts(built)
    assert (np.diff(quantiles, axis=1) >= 0).all()
    cycle = quantiles.loc["cycle"]
    noise = cycle.sub(CYCLE[cycle.index.get_level_values("valid_time")].to_numpy(), axis=0)
    assert noise[[0.05, 0.5, 0.95]].mean().tolist() == pytest.approx([-1.645, 0, 1.645], abs=0.35)


def test_points_of_another_step_are_not_forecast(built):
    assert "changed" not in read_forecasts(built).index.unique("time_series_id")
    query = "select sum(n_points) from int_generated_aggregates where time_series_id = 'changed'"
    assert built.query(query + " and outcome = 'no_value'").iloc[0, 0] == 48


def test_constant_series_is_forecast_exactly(built):
    flat = read_forecasts(built).loc["flat"]
    assert flat.to_numpy() == pytest.approx(7)
    # The other rows are issued at the gate, 11:00 local time.
    origins = flat.index.get_level_values("power_fcst_init_time")
    assert (~origins.hour.isin([10, 11])).sum() == 48


def test_unanimous_weather_members_give_implied_power(built):
    points = get_scored_points(built, "turbine", FIRST)
    assert points["median"].tolist() == pytest.approx(10 * IS_WINDY[get_valid_times(FIRST)], abs=1)


def test_split_members_are_pooled_not_averaged(built):
    """One member in four is windy. Averaged quantiles would put the median and p95 near 2.5."""
    assert len(read_forecasts(built).loc["turbine", SECOND]) == 4 * 16
    points = get_scored_points(built, "turbine", SECOND)
    assert points[["median", "mean", "p95"]].mean().tolist() == pytest.approx([0, 2.5, 10], abs=1)


def test_fan_charts_match_scored_quantiles(built):
    fans = built.query("from fan_charts where experiment_name = 'xgboost_quantile'")
    runs = fans.groupby(["time_series_id", "origin"])
    assert ("turbine", SECOND) in runs.groups, "The sample should hold pooled members."
    for (series, origin), fan in runs:
        points = (
            get_scored_points(built, series, origin).set_index("valid_time").loc[fan.valid_time]
        )
        np.testing.assert_allclose(fan[["p50", "p95"]], points[["median", "p95"]], atol=1e-9)


def test_point_uses_latest_covering_weather_run(built, tmp_path):
    # Each is a series, the hours from FIRST to its run and to its valid time, and a value.
    rows = """
        (null, -24, 12, 1), (null, -24, 24, 2), (null, -24, 48, 4), (null, -24, 60, 5),
        ('cycle', -24, 48, 40), ('cycle', -24, 60, 50), ('flat', -24, 24, 7),
        (null, -8, 12, 9), (null, -7, 24, 8)
    """
    with duckdb.connect(shutil.copy(Workspace(built.out_dir).database, tmp_path)) as database:
        database.execute(f"""
            create or replace view stg_weather_forecasts as
            select time_series_id, 0 as ensemble_member, 'x' as feature_name, feature_value,
                timestamp '{FIRST}' + to_hours(run) as init_time,
                timestamp '{FIRST}' + to_hours(valid) as valid_time
            from (values {rows}) as given (time_series_id, run, valid, feature_value)
        """)
        # The features of the series `cycle`, as its partition sees them.
        partition = database.sql("""
            from int_xgboost_partitions where time_series_id = 'cycle' and not is_training
        """)
        chosen = dict(zip(partition.columns, partition.fetchall()[0], strict=True))
        for name, value in (chosen | {"weather_names": ["x"]}).items():
            database.execute(f"set variable {name} = $1", [value])
        for name in ("int_baseline_points", "int_observations_flagged"):
            rows = f"from work.main.{name} where time_series_id = 'cycle'"
            database.execute(f"create temporary view {name} as {rows}")
        [features] = built.out_dir.glob(".work/target/compiled/**/int_xgboost_features.sql")
        actual = database.sql(f"""
            select datediff('hour', origin, valid_time), weather[1] from ({features.read_text()})
            where origin = '{FIRST}' and weather is not null
        """).fetchall()
    assert dict(actual) == {6: 1, 12: 9, 18: 2, 24: 2, 42: 40, 48: 40, 54: 50, 60: 50}


def test_points_without_weather_or_history_are_counted(built):
    issues = built.query("from data_issues where experiment_name = 'xgboost_quantile'")
    assert dict(zip(issues["issue"], issues["n_rows"], strict=True)) == {
        # The turbine's last run, and all three runs of the other series.
        "no_weather_forecast": 16 + 2 * 48,
        # All three runs of `young` and of `changed`.
        "no_baseline_history": 2 * 48,
    }


def test_scored_window_does_not_affect_fit(built, tampered):
    digests = get_partitions(built)["model_digest"]
    assert digests.is_unique
    pd.testing.assert_series_equal(digests, get_partitions(tampered)["model_digest"])


def test_forecasts_ignore_data_unavailable_at_origin(built, tampered):
    before, after = read_forecasts(built), read_forecasts(tampered)
    pd.testing.assert_frame_equal(
        before.xs(FIRST, level=1), after.xs(FIRST, level=1), check_exact=True
    )
    # A later origin has seen the higher observations.
    assert (after[0.5]["cycle", THIRD] > before[0.5]["cycle", THIRD]).all()


def test_rebuild_refits_only_series_with_changed_training_data(build, built, tmp_path):
    def list_cache_files(out_dir):
        return {p: p.stat().st_mtime_ns for p in out_dir.glob(".work/**/xgboost_*/**/*.*")}

    out_dir = shutil.copytree(built.out_dir, tmp_path / "out")
    before = list_cache_files(out_dir)
    power = {name: values.copy() for name, values in POWER.items()}
    power["cycle"][FIRST - 2 * STEP] += 5
    # Lags may reach before the training window, but the fit may not.
    power["flat"][TRAIN_START - STEP] += 5
    data = write_data(
        tmp_path / "data", power, weather=REALISED, weather_forecasts=make_weather_forecasts()
    )
    rebuilt = build(data, "+int_xgboost_forecasts", out_dir, **SETTINGS).assert_success()

    fresh = {path for path, time in list_cache_files(out_dir).items() if before.get(path) != time}
    # A new model for `cycle`, and new forecasts for `cycle` and `flat`.
    assert sorted(path.suffix for path in fresh) == [".parquet", ".parquet", ".ubj"]
    is_refitted = get_partitions(rebuilt)["model_digest"] != get_partitions(built)["model_digest"]
    assert is_refitted[is_refitted].index.tolist() == ["cycle"]


def test_weather_lag_applies_to_cached_training_and_prediction(build, built, tmp_path):
    """With a lag of 9 hours, each run becomes available an hour after its midnight origin."""
    out_dir = shutil.copytree(built.out_dir, tmp_path / "out")
    data = write_data(
        tmp_path / "data", POWER, weather=REALISED, weather_forecasts=make_weather_forecasts()
    )
    rebuilt = build(
        data, "+int_xgboost_forecasts", out_dir, **SETTINGS, weather_lag_hours=9
    ).assert_success()

    before, after = get_partitions(built).loc["turbine"], get_partitions(rebuilt).loc["turbine"]
    assert after["model_digest"] != before["model_digest"]
    # The previous day's run covers 3 of the first origin's 4 days. No run serves the other two.
    assert (before["n_without_weather"], after["n_without_weather"]) == (16, 4 + 16 + 16)


def test_point_without_weather_uses_plain_model(build, built, tmp_path):
    data = write_data(tmp_path / "data", {"turbine": POWER["turbine"]})
    plain = build(data, "+int_score_aggregates", **SETTINGS).assert_success()
    forms = "select representation from int_experiments where is_built_in"
    assert plain.query(forms).squeeze() == "quantiles"
    assert built.query(forms).squeeze() == "ensemble_of_quantiles"
    expected = get_scored_points(plain, "turbine", THIRD)
    assert len(expected) == 16
    pd.testing.assert_frame_equal(get_scored_points(built, "turbine", THIRD), expected)


def test_xgboost_is_disabled_by_default(demo):
    assert demo.query("from int_xgboost_forecasts").empty
    assert demo.query("from experiments where experiment_name = 'xgboost_quantile'").empty


def test_missing_extra_is_reported(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    with pytest.raises(UsageError, match=r"pip install 'gridscore\[xgboost\]'"):
        settings.resolve({"data_dir": tmp_path, **SETTINGS})
