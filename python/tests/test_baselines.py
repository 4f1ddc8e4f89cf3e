"""The built-in baselines, on simulated observations whose value encodes their time."""

import shutil

import numpy as np
import pandas as pd
import pytest

from harness import write_tables

MODELS = ["+baseline_members", "+data_issues"]
BASELINES = {"manual_heuristic", "manual_heuristic_holiday_aligned", "persistence", "climatology"}
SETTINGS = {"publication_lag_hours": 9}
ORIGIN = pd.Timestamp("2024-06-12 21:00")
SEEN_BEFORE = pd.Timestamp("2024-06-12 12:00")
RESERVED_DAY = "2023-07-06"
ANNUAL_WEEKS = [*range(49, 56)]

FORECASTS = """
    select
        experiment_name, fold_id, time_series_id, point.origin, point.valid_time, point.observed,
        n_members,
        point.observed + point.median_error as median,
        point.observed + point.mean_error as mean,
        point.observed + point.p95_error as p95,
        point.variance
    from (select *, unnest(points) as point from int_generated_aggregates)
    order by all
"""
SUMMARY = ["n_members", "median", "mean", "p95"]


def get_power(times):
    """Return the days since 2022 began."""
    return np.asarray((pd.DatetimeIndex(times) - pd.Timestamp("2022-01-01")) / pd.Timedelta("1D"))


def make_observations(series, first, last, step="30min"):
    times = pd.date_range(first, last, freq=step)
    return pd.DataFrame({"time_series_id": series, "time": times, "power": get_power(times)})


def make_run(experiment, series, origin, days=1, **columns):
    times = pd.date_range(origin, periods=48 * days + 1, freq="30min")[1:]
    return pd.DataFrame(
        {
            "experiment_name": experiment,
            "time_series_id": series,
            "power_fcst_init_time": pd.Timestamp(origin),
            "valid_time": times,
            "power_fcst": 1.0,
            **columns,
        }
    )


MIDNIGHTS = pd.date_range("2023-01-01", "2024-06-01", tz="Europe/London").tz_convert(None)
OBSERVATIONS = pd.concat(
    [
        make_observations("old", "2022-01-01", "2025-01-10"),
        make_observations("young", "2024-06-12 11:30", "2024-07-10"),
        make_observations("weekly", "2022-01-04", "2025-01-10", "7D"),
        make_observations("changed", "2024-04-01", "2024-05-20", "1h"),
        make_observations("changed", "2024-05-20 00:30", "2024-06-20"),
        pd.DataFrame({"time_series_id": "daily", "time": MIDNIGHTS, "power": get_power(MIDNIGHTS)}),
    ],
    ignore_index=True,
)
RUNS = pd.concat(
    [
        *(make_run(name, "old", ORIGIN, 15) for name in ("a", "same_as_a")),
        *(make_run("b", "old", origin, 15) for origin in (ORIGIN, "2024-06-16")),
        *(
            make_run("a", "old", day)
            for day in ("2024-04-08", "2024-05-06", "2024-12-25", "2024-12-27")
        ),
        make_run("a", "old", "2024-03-28", 5),
        make_run("a", "old", "2024-11-05"),
        make_run("a", "young", ORIGIN),
        make_run("a", "changed", ORIGIN),
        make_run("a", "daily", "2024-04-17")[45:46],
        make_run("a", "weekly", "2024-05-07").assign(valid_time=pd.Timestamp("2024-05-14"))[:1],
    ]
)
FOLDS = pd.DataFrame(
    [
        ("kept_back", RESERVED_DAY, RESERVED_DAY, None, None, "final_test"),
        ("spring", "2024-03-01", "2024-05-31", None, None, "leaderboard"),
        ("summer", "2024-06-01", "2024-06-30", "2023-06-05", "2024-06-30", "leaderboard"),
        ("winter", "2024-11-04", "2024-12-31", None, "2024-11-01", "dev"),
    ],
    columns=["fold_id", "val_start", "val_end", "train_start", "train_end", "role"],
)


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    directory = tmp_path_factory.mktemp("baselines")
    write_tables(directory, observations=OBSERVATIONS, forecasts=RUNS, folds=FOLDS)
    return build(directory, MODELS, **SETTINGS).assert_success()


@pytest.fixture(scope="module")
def forecasts(built):
    return built.query(FORECASTS)


def assert_members(forecasts, baseline, origin, valid_time, members, series="old"):
    """Check the one forecast of a point against the members that it should have."""
    keys = ["experiment_name", "time_series_id", "origin", "valid_time"]
    point = (baseline, series, pd.Timestamp(origin), pd.Timestamp(valid_time))
    result = forecasts.set_index(keys).loc[[point], SUMMARY]
    expected = [len(members), np.median(members), np.mean(members), np.quantile(members, 0.95)]
    np.testing.assert_allclose(result.to_numpy(float), [expected], rtol=1e-12)


def get_lagged_power(valid_time, weeks):
    return get_power([valid_time]) - 7 * np.array(weeks)


@pytest.mark.parametrize(
    ("valid_time", "weeks"),
    [
        pytest.param("2024-06-19 11:30", [1, 2, 3, 4, 5, 6, *ANNUAL_WEEKS], id="all 13"),
        pytest.param("2024-06-19 12:00", [2, 3, 4, 5, 6, *ANNUAL_WEEKS], id="just unpublished"),
        pytest.param("2024-06-26 12:00", [3, 4, 5, 6, *ANNUAL_WEEKS], id="two weeks unseen"),
        pytest.param("2024-06-13 12:00", [1, 2, 3, 4, 5, 6, *range(50, 56)], id="49 reserved"),
    ],
)
def test_manual_heuristic(forecasts, valid_time, weeks):
    members = get_lagged_power(valid_time, weeks)
    assert_members(forecasts, "manual_heuristic", ORIGIN, valid_time, members)


def test_later_origin_has_more_analogues(forecasts):
    members = get_lagged_power("2024-06-19 12:00", [1, 2, 3, 4, 5, 6, *ANNUAL_WEEKS])
    assert_members(forecasts, "manual_heuristic", "2024-06-16", "2024-06-19 12:00", members)


@pytest.mark.parametrize("baseline", ["manual_heuristic", "manual_heuristic_holiday_aligned"])
def test_analogues_have_the_step_of_their_target(forecasts, baseline):
    members = get_lagged_power("2024-06-13 12:00", [1, 2, 3])
    assert_members(forecasts, baseline, ORIGIN, "2024-06-13 12:00", members, "changed")


@pytest.mark.parametrize("baseline", ["manual_heuristic", "manual_heuristic_holiday_aligned"])
def test_daily_analogues_follow_the_clock_change(forecasts, baseline):
    index = MIDNIGHTS.get_loc("2024-04-17 23:00")
    members = get_power(MIDNIGHTS[index - 7 * np.array([*range(1, 7), *ANNUAL_WEEKS])])
    assert_members(forecasts, baseline, "2024-04-17", "2024-04-17 23:00", members, "daily")


@pytest.mark.parametrize(
    ("valid_time", "source"),
    [
        ("2024-06-13 11:30", "2024-06-12 11:30"),
        ("2024-06-13 12:00", "2024-06-11 12:00"),
        ("2024-06-14 12:00", "2024-06-07 12:00"),
        ("2024-06-19 12:00", "2024-06-05 12:00"),
    ],
)
def test_persistence_uses_shortest_available_lag(forecasts, valid_time, source):
    assert_members(forecasts, "persistence", ORIGIN, valid_time, get_power([source]))


@pytest.mark.parametrize(
    ("origin", "day", "analogue_days"),
    [
        pytest.param(
            "2024-03-28",
            "2024-04-01",
            "240324 240317 240310 240303 230410 230409 230407 230402 220418 220417 220415",
            id="Easter Monday, with this Easter unseen",
        ),
        pytest.param(
            "2024-04-08",
            "2024-04-08",
            "240325 240318 240311 240304 240226 240219 "
            "230515 230424 230417 230403 230327 230320 230313",
            id="an ordinary Monday skips holidays",
        ),
        pytest.param(
            "2024-05-06",
            "2024-05-06",
            "240505 240428 240421 240414 240407 240401 "
            "230521 230514 230508 230507 230501 230430 230423",
            id="May Day",
        ),
        pytest.param(
            "2024-12-25",
            "2024-12-25",
            "241222 241215 241208 241201 241124 241117 "
            "231231 231226 231225 231224 221227 221226 221225",
            id="Christmas Day",
        ),
        pytest.param(
            "2024-12-27",
            "2024-12-27",
            "241224 241221 241214 241207 241130 241123 "
            "231230 231229 231228 231227 221230 221229 221228",
            id="a working day in Christmas week",
        ),
    ],
)
def test_holiday_alignment(forecasts, origin, day, analogue_days):
    noons = pd.to_datetime(analogue_days.split(), format="%y%m%d") + pd.Timedelta("12h")
    baseline = "manual_heuristic_holiday_aligned"
    assert_members(forecasts, baseline, origin, f"{day} 12:00", get_power(noons))


def test_clock_change_excludes_holiday_analogue(forecasts):
    # 51 weeks earlier, in summer time, this half-hour was the first of Good Friday.
    members = get_lagged_power("2024-03-28 23:30", [1, 2, 3, 4, 5, 6, 49, 50, 52, 53, 54, 55])
    baseline = "manual_heuristic_holiday_aligned"
    assert_members(forecasts, baseline, "2024-03-28", "2024-03-28 23:30", members)


@pytest.mark.parametrize(
    ("series", "origin", "valid_time"),
    [("old", ORIGIN, "2024-06-19 11:30"), ("weekly", "2024-05-07", "2024-05-14")],
)
def test_alignment_preserves_ordinary_days_and_weekly_steps(forecasts, series, origin, valid_time):
    weeks = [*range(2 if series == "weekly" else 1, 7), *ANNUAL_WEEKS]
    baseline = "manual_heuristic_holiday_aligned"
    assert_members(
        forecasts, baseline, origin, valid_time, get_lagged_power(valid_time, weeks), series
    )


@pytest.mark.parametrize(
    ("origin", "valid_time", "is_weekend"),
    [("2024-06-16", "2024-06-20 12:00", False), (ORIGIN, "2024-06-15 12:00", True)],
)
def test_climatology_uses_observations_before_first_origin(
    forecasts, origin, valid_time, is_weekend
):
    noons = pd.date_range("2023-06-05 12:00", "2024-06-11 12:00")
    bin_times = noons[(noons.month == 6) & ((noons.day_of_week >= 5) == is_weekend)]
    members = np.quantile(get_power(bin_times), (np.arange(1, 14) - 0.5) / 13)
    assert_members(forecasts, "climatology", origin, valid_time, members)


def test_climatology_excludes_reserved_day(forecasts):
    # A date as `val_end` includes the period that ends at the following midnight.
    weekdays = pd.bdate_range("2023-07-01", "2023-07-31").drop([RESERVED_DAY, "2023-07-07"])
    members = np.quantile(get_power(weekdays), (np.arange(1, 14) - 0.5) / 13)
    assert_members(forecasts, "climatology", "2024-06-16", "2024-07-01 00:00", members)


def test_date_as_train_end_includes_the_following_midnight(built):
    ends = built.query("from int_fold_training").set_index("fold_id")["train_end"]
    assert ends["winter"] == pd.Timestamp("2024-11-02")


def test_climatology_is_keyed_by_local_time(forecasts):
    # 10:30 local was 10:30 UTC until 26 March 2023, and 09:30 UTC from then on.
    starts = pd.date_range("2022-01-01 10:30", "2024-02-29 10:30", tz="Europe/London")
    bin_times = starts[(starts.month == 3) & (starts.day_of_week < 5)].tz_convert(None)
    members = np.quantile(
        get_power(bin_times + pd.Timedelta("30min")), (np.arange(1, 14) - 0.5) / 13
    )
    assert_members(forecasts, "climatology", "2024-03-28", "2024-03-28 11:00", members)


def test_baselines_cover_union_of_user_points(built):
    keys = ["time_series_id", "power_fcst_init_time", "valid_time"]
    points = built.query(
        "select time_series_id, origin, valid_time from int_baseline_points where is_run_point"
    )
    expected = RUNS[keys].drop_duplicates().itertuples(index=False, name=None)
    assert sorted(points.itertuples(index=False, name=None)) == sorted(expected)


def test_dropped_points_are_counted(built):
    # The young series had published one observation, which serves persistence once in 48 points.
    young = built.query("from baseline_members where time_series_id = 'young'")
    young = young.set_index("experiment_name")[["n_points", "n_dropped_points"]]
    assert list(young.loc["persistence"]) == [1, 47]
    assert list(young.loc["manual_heuristic"]) == [0, 48]
    issues = built.query("from data_issues where issue = 'no_baseline_history'")
    assert issues.set_index("experiment_name").loc["manual_heuristic", "n_rows"] == 48


def test_baselines_ignore_unavailable_observations(build, built, forecasts, tmp_path):
    times = OBSERVATIONS["time"]
    is_unseen = (times >= SEEN_BEFORE) | (times.dt.normalize() == RESERVED_DAY)
    # The latest observations were the largest. Making them the smallest moves every quantile.
    changed = OBSERVATIONS.assign(power=OBSERVATIONS["power"] - 5000 * is_unseen)
    write_tables(tmp_path / "data", observations=changed, forecasts=RUNS, folds=FOLDS)
    # Reuse the cache, so that a stale entry also fails the test.
    shutil.copytree(built.out_dir, tmp_path / "out")
    after = (
        build(tmp_path / "data", MODELS, tmp_path / "out", **SETTINGS)
        .assert_success()
        .query(FORECASTS)
    )

    has_moved = ~np.isclose(after[SUMMARY], forecasts[SUMMARY], rtol=0, atol=1e-9).all(axis=1)
    is_blind = forecasts["origin"] <= ORIGIN
    assert set(forecasts["experiment_name"][is_blind]) == BASELINES
    assert not has_moved[is_blind].any()
    assert set(forecasts["experiment_name"][has_moved]) == BASELINES


def test_experiment_with_same_points_reuses_cached_baselines(build, built, tmp_path):
    runs = pd.concat([RUNS, make_run("0_sorts_first", "old", ORIGIN, 15)])
    write_tables(tmp_path / "data", observations=OBSERVATIONS, forecasts=runs, folds=FOLDS)
    rebuilt = build(tmp_path / "data", "+int_generated_aggregates", **SETTINGS).assert_success()
    keys = (
        "select distinct parse_filename(partition_file) from int_generated_aggregates order by all"
    )
    assert len(built.query(keys)) > 0
    assert rebuilt.query(keys).equals(built.query(keys))


@pytest.fixture(scope="module")
def live_only(build, tmp_path_factory):
    """Nine days of history in New York, then one live run that takes a baseline's name."""
    directory = write_tables(
        tmp_path_factory.mktemp("live"),
        observations=make_observations("only", "2024-06-28", "2024-07-09"),
        forecasts=make_run("climatology", "only", "2024-07-07", fold_id="live"),
    )
    return build(
        directory,
        [*MODELS, "+int_populations"],
        baselines=["persistence", "climatology", "manual_heuristic"],
        exclude_experiments=["manual_heuristic"],
        local_timezone="America/New_York",
        holiday_region="US-NY",
        tricky_days_around_holiday=2,
    ).assert_success()


def test_origins_are_daily_without_backtest(live_only):
    runs = live_only.query(
        "select fold_id, day(origin), count(*) from int_baseline_points where is_run_point"
        " group by all order by all"
    )
    assert runs.to_numpy().tolist() == [
        ["default", 4, 3 * 48],
        ["default", 5, 2 * 48],
        ["default", 6, 48],
        ["live", 7, 48],
    ]


def test_replaced_and_excluded_baselines_do_not_run(live_only):
    assert set(live_only.query("from baseline_members")["experiment_name"]) == {"persistence"}


def test_calendar_follows_settings(live_only):
    days = live_only.query(
        "from int_calendar_days where date_trunc('month', local_date) = '2024-07-01'"
    )
    assert sorted(days["local_date"][days["is_tricky_day"]].dt.day) == [2, 3, 4, 5, 6]
    periods = live_only.query("select min(time) from int_calendar_periods where is_bank_holiday")
    assert periods.iloc[0, 0] == pd.Timestamp("2024-07-04 04:30")
    populations = live_only.query("from int_populations").set_index("population")
    assert list(populations["is_available"][["winter", "sunny"]]) == [True, False]
