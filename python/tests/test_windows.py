"""Decision windows against a pandas oracle, and attempts to game the ranks, one board for each."""

import numpy as np
import pandas as pd
import pytest

import oracle
from harness import write_tables
from window_oracle import DAY, ORIGIN, POINT_KEYS, compute_daily_scores, select_window_points

HOUR, MINUTE = pd.Timedelta(hours=1), pd.Timedelta(minutes=1)
# 01:00 and 01:30 are skipped in March and repeated in October.
WINDOWS = {
    "two_days": {"gate_closure": ["01:30", "15:00"], "days_ahead": [0, 1]},
    "next_day": {"gate_closure": ["11:00"], "days_ahead": [1, 1]},
    "it's {{ soon }}": {"gate_closure": ["01:00", "02:00", "23:00"], "hours_ahead": [0.5, 26]},
}
MARTS = [
    *("daily_scores", "forecast_metrics", "experiments", "populations"),
    *("leaderboard_summaries", "comparison_findings", "head_to_head_sums"),
]
RAGGED_STEPS = {"half_hourly": 30 * MINUTE, "exporting": HOUR}
MEMBERS = list(range(5))
ASSUMED_LEADS = {"assumed_day_ahead": 24, "assumed_nowcast": 1}
GAMING_START = pd.Timestamp("2025-01-01")
FOLD_END = pd.Timestamp("2025-03-31")
HARD_DAYS = [3, 11, 19, 27]
MEAN_ERROR = (26 + 4 * 10) / 30


def make_observations(name, times, power):
    columns = {"valid_time": times, "start_time": times - times.freq, "observed": power}
    return pd.DataFrame(columns).assign(time_series_id=name)


def make_ragged_observations(rng, name):
    times = pd.date_range("2025-03-01", "2025-11-04", freq=RAGGED_STEPS[name])
    # Whole numbers make ties for the daily peak.
    power = rng.normal(-20 if name == "exporting" else 20, 3, len(times)).round()
    return make_observations(name, times, power).sample(frac=0.99, random_state=0)


def make_ragged_runs(rng, observations, frequency, offset, drop_rate):
    """Ensembles of random length, less random points, around both clock changes."""
    parts = []
    for start, end in [("2025-03-26", "2025-04-03"), ("2025-10-24", "2025-11-03")]:
        rows = observations[observations.valid_time.between(start, end)]
        for origin in pd.date_range(pd.Timestamp(start) - 3 * DAY, end, freq=frequency) + offset:
            is_in_run = rows.valid_time.between(origin, origin + rng.integers(70, 99) * HOUR)
            parts.append(rows[is_in_run].assign(**{ORIGIN: origin}))
    runs = pd.concat(parts).sample(frac=1 - drop_rate, random_state=0)
    runs[MEMBERS] = runs.observed.to_numpy()[:, None] + rng.normal(0, 2, (len(runs), len(MEMBERS)))
    fold_indexes = pd.to_datetime([FOLD_END, "2025-10-01"]).searchsorted(runs[ORIGIN])
    return runs.assign(fold_id=np.array(["march", "april", "live"])[fold_indexes])


def make_runs(error, *, offset=0 * HOUR, frequency="D", lead_hours=range(25, 49), days=range(30)):
    """Point forecasts that err by `error`, and by ten times that from the hard days' runs."""
    origins = pd.date_range(GAMING_START, periods=30 * 24, freq="h")
    origins = origins[origins == origins.floor(frequency)]
    runs = pd.MultiIndex.from_product([origins, lead_hours], names=["run", "lead"]).to_frame(False)
    runs["day"] = (runs.run - origins[0]).dt.days
    runs[ORIGIN], runs["valid_time"] = runs.run + offset, runs.run + runs.lead * HOUR
    runs["error"] = error * np.where(runs.day.isin(HARD_DAYS), 10, 1)
    return runs[runs.day.isin(days)].assign(fold_id="january")


def make_gaming_cases():
    """Return each board's experiments. On equal terms, `honest` has the least error."""
    honest, easy_days = make_runs(1), sorted(set(range(30)) - set(HARD_DAYS))
    long_leads = range(1, 73)

    def assume_origins(name):
        runs = make_runs(0.1 if name == "assumed_nowcast" else 2)
        return runs.assign(**{ORIGIN: runs.valid_time - ASSUMED_LEADS[name] * HOUR})

    def move_across_folds(runs):
        runs = runs[runs.day < 8].copy()
        runs[[ORIGIN, "valid_time"]] += FOLD_END - 4 * DAY - GAMING_START
        return runs.assign(fold_id=np.where(runs[ORIGIN] <= FOLD_END, "march", "april"))

    return {
        "more_often": {"honest": honest, "gamer": make_runs(2, frequency="6h")},
        "repeats_runs": {
            "honest": honest,
            "gamer": pd.concat([make_runs(2), make_runs(2, offset=MINUTE)]),
        },
        "later": {"honest": make_runs(1, offset=8 * HOUR), "gamer": make_runs(2)},
        "minute_later": {
            "honest": make_runs(1, days=range(1, 30)),
            "rival": make_runs(3, days=range(1, 30)),
            "gamer": make_runs(2, offset=MINUTE),
        },
        "after_gate": {"honest": honest, "gamer": make_runs(0.1, offset=11 * HOUR + MINUTE)},
        "revises_after_gate": {
            "honest": honest,
            "gamer": pd.concat([make_runs(2), make_runs(0, offset=20 * HOUR)]),
        },
        "skips_hard_days": {"honest": honest, "gamer": make_runs(2, days=easy_days)},
        "shifts_hard_days": {
            "honest": honest,
            "rival": make_runs(3),
            "gamer": pd.concat(
                [make_runs(2, days=easy_days), make_runs(2, days=HARD_DAYS, offset=MINUTE)]
            ),
        },
        "relabels_hard_days": {
            "honest": honest,
            "gamer": pd.concat(
                [make_runs(2, days=easy_days), make_runs(2, days=HARD_DAYS).assign(fold_id="other")]
            ),
        },
        "skips_hard_runs": {
            "honest": make_runs(1, lead_hours=long_leads),
            "gamer": make_runs(2, lead_hours=long_leads, days=easy_days),
        },
        "thins_hard_days": {
            "honest": make_runs(1, frequency="6h"),
            "gamer": pd.concat(
                [make_runs(2, frequency="6h", days=easy_days), make_runs(2, days=HARD_DAYS)]
            ),
        },
        "short_horizon": {"honest": make_runs(1, lead_hours=long_leads), "gamer": make_runs(2)},
        "one_gap": {"honest": honest, "gamer": make_runs(2, days=range(1, 30))},
        "assumed": {"honest": honest} | {name: assume_origins(name) for name in ASSUMED_LEADS},
        "across_folds": {
            "honest": move_across_folds(make_runs(1, offset=HOUR)),
            "gamer": move_across_folds(make_runs(2, offset=-10 * HOUR)),
        },
        "copied": {
            "honest": honest,
            "gamer": make_runs(2, days=range(4, 10)),
            "rival": make_runs(2, days=range(4, 10)),
        },
    }


@pytest.fixture(scope="module")
def case():
    """Return the observations, and the runs with one column for each member."""
    rng = np.random.default_rng(0)
    ragged = pd.concat(make_ragged_observations(rng, name) for name in RAGGED_STEPS)
    observations = [ragged]
    # The gate of `next_day` is at 10:00 UTC in summer, and at 11:00 UTC in winter.
    runs = [
        make_ragged_runs(rng, ragged, *schedule).assign(experiment_name=name)
        for name, schedule in {
            "honest": ("D", 11 * HOUR, 0.002),
            "rival": ("17h", 10 * HOUR, 0.1),
        }.items()
    ]
    for board, experiments in make_gaming_cases().items():
        # Every day is the same, so no gap can fall on more of the peaks than another.
        times = pd.date_range("2024-12-20", "2025-04-06", freq="h")
        observations.append(make_observations(board, times, rng.normal(20, 3, 24)[times.hour]))
        for name, rows in experiments.items():
            rows = rows.merge(observations[-1]).assign(experiment_name=name)
            rows[MEMBERS] = np.tile((rows.observed + rows.error).to_numpy()[:, None], len(MEMBERS))
            runs.append(rows)
    runs = pd.concat(runs, ignore_index=True)
    return pd.concat(observations), runs.assign(is_assumed=runs.experiment_name.isin(ASSUMED_LEADS))


@pytest.fixture(scope="module")
def built(build, case, tmp_path_factory):
    observations, runs = case
    names = observations.time_series_id.unique()
    data_dir = write_tables(
        tmp_path_factory.mktemp("data"),
        observations=observations.rename(columns={"valid_time": "time", "observed": "power"})[
            ["time_series_id", "time", "power"]
        ],
        series={
            "time_series_id": names,
            "time_series_type": ["ragged" if name in RAGGED_STEPS else name for name in names],
        },
    )
    keys = ["experiment_name", "fold_id", "time_series_id", ORIGIN, "valid_time"]
    rows = runs.melt(keys, MEMBERS, "ensemble_member", "power_fcst").astype(
        {"ensemble_member": int}
    )
    write_tables(
        data_dir / "forecasts",
        with_origins=rows[~rows.experiment_name.isin(ASSUMED_LEADS)],
        **{name: rows[rows.experiment_name == name].drop(columns=ORIGIN) for name in ASSUMED_LEADS},
    )
    return build(
        data_dir,
        [f"+{mart}" for mart in MARTS],
        baselines=["persistence"],
        decision_windows=WINDOWS,
        file_overrides={
            f"forecasts/{name}.parquet": {"assumed_lead_hours": hours}
            for name, hours in ASSUMED_LEADS.items()
        },
    ).assert_success()


@pytest.fixture(scope="module")
def expected_points(case):
    """Return each window's points. Live runs replace none of the others."""
    runs = case[1].assign(median=case[1][MEMBERS].median(axis=1))
    return {
        name: pd.concat(
            select_window_points(rows, window) for _, rows in runs.groupby(runs.fold_id == "live")
        )
        for name, window in WINDOWS.items()
    }


def query_points(built, window_name):
    return built.query(
        "select *, origin as gate, observed + median_error as median from (select experiment_name,"
        " fold_id, time_series_id, unnest(points, max_depth := 2), unnest(selections,"
        " max_depth := 2) from int_window_aggregates where horizon_slice = ?)",
        window_name,
    )


def assert_same_rows(actual, expected, keys):
    actual, expected = (
        rows[list(expected)].sort_values(keys, ignore_index=True) for rows in (actual, expected)
    )
    pd.testing.assert_frame_equal(
        actual, expected, check_dtype=False, check_column_type=False, atol=1e-9, rtol=1e-12
    )


def get_board(built, board, horizon="all", fold_id="all"):
    return built.query(
        "from leaderboard where board = ? and horizon_slice = ? and fold_id = ?"
        " and population = 'all' and not is_baseline",
        *(board, horizon, fold_id),
    ).set_index("experiment_name")


def get_ranks(table):
    return table.rank_nmae.dropna().rank().to_dict()


@pytest.mark.parametrize("window_name", WINDOWS)
def test_window_points_match_oracle(built, expected_points, window_name):
    keys = ["experiment_name", "fold_id", *POINT_KEYS]
    expected = expected_points[window_name].rename(columns={ORIGIN: "run_origin"})
    actual = query_points(built, window_name).query("experiment_name != 'persistence'")
    assert_same_rows(actual, expected[[*keys, "run_origin", "median"]], keys)


@pytest.mark.parametrize("window_name", WINDOWS)
def test_baseline_is_issued_once_at_each_gate(built, case, expected_points, window_name):
    points = expected_points[window_name].assign(is_live=lambda rows: rows.fold_id == "live")
    history = case[0].rename(columns={"valid_time": "lag_time", "observed": "median"})
    lags = pd.DataFrame({"lag": pd.to_timedelta([24, 48, 168, 336], "h")})
    keys = ["is_live", *POINT_KEYS]
    expected = (
        points[keys]
        .drop_duplicates()
        .merge(lags, how="cross")
        .assign(lag_time=lambda rows: rows.valid_time - rows.lag)
        .query("lag_time < gate")
        .merge(history)
        .sort_values("lag")
        .drop_duplicates(keys)
    )
    actual = query_points(built, window_name).query("experiment_name == 'persistence'")
    # That board has overlapping folds, and the baseline is in both.
    actual, expected = (
        rows.query("time_series_id != 'relabels_hard_days'")
        for rows in (actual.assign(is_live=actual.fold_id == "live"), expected)
    )
    assert_same_rows(actual, expected[[*keys, "median"]], keys)


def test_daily_scores_match_oracle(built, expected_points):
    series = built.query(
        "select *, direction_sign as sign, historical_p99 as limit from int_series"
    ).set_index("time_series_id")
    points = expected_points["two_days"].query("time_series_id in @RAGGED_STEPS").copy()
    members, signs = points[MEMBERS].to_numpy(), points.time_series_id.map(series.sign)
    points["mean"] = members.mean(axis=1)
    points["crps"] = list(map(oracle.compute_crps, members, points.observed, strict=True))
    points["tail_quantile"] = np.where(signs > 0, *np.percentile(members, [95, 5], axis=1))
    points["is_last_gate"] = points.gate == points.groupby(
        ["time_series_id", "valid_time"]
    ).gate.transform("max")
    expected = compute_daily_scores(points, series)
    assert set(signs) == {-1, 1}
    assert (
        expected.is_exceedance_observed.nunique() == expected.is_exceedance_forecast.nunique() == 2
    )

    actual = built.query(
        "from daily_scores where time_series_id in ? and experiment_name != 'persistence'",
        list(RAGGED_STEPS),
    )
    assert_same_rows(actual, expected, ["experiment_name", "fold_id", "time_series_id", "day"])


def test_next_day_has_23_and_25_hours_at_clock_changes(built):
    counts = built.query(
        "select local_date::varchar, count(*) from int_window_periods where window_number = 2"
        " and nominal_seconds = 3600 and local_date in ('2025-03-09', '2025-03-30', '2025-10-26')"
        " group by all order by all"
    )
    assert counts.iloc[:, 1].tolist() == [24, 23, 25]


def test_window_board_scores_shared_points(built, expected_points):
    points = expected_points["next_day"].query(
        "time_series_id in @RAGGED_STEPS and fold_id != 'live'"
    )
    table = get_board(built, "ragged", "next_day")
    ranked = table.index[table.status == "ok"]
    assert len(ranked) > 1
    keys = ["fold_id", *POINT_KEYS]
    errors = points.assign(error=(points["median"] - points.observed).abs())
    shared = errors.pivot(index=keys, columns="experiment_name", values="error")[ranked].dropna()
    shared = shared.reset_index().merge(
        query_points(built, "next_day").query("experiment_name == 'persistence'")[keys]
    )
    expected = shared.groupby("time_series_id")[list(ranked)].mean().mean()
    assert table.mae[ranked].to_dict() == pytest.approx(expected.to_dict())
    assert set(table.n_points[ranked]) == {len(shared)}
    assert table.first_valid_time.iloc[0] == shared.valid_time.min()
    assert table.last_valid_time.iloc[0] == shared.valid_time.max()


def test_windows_and_gates_stay_out_of_slices(built):
    counts = built.query(
        "select experiment_name, horizon_slice, n_points from forecast_metrics"
        " where time_series_id = 'one_gap' and metric_name = 'nmae' and experiment_name != 'gamer'"
    ).pivot(index="experiment_name", columns="horizon_slice", values="n_points")
    expected = {"all": 30 * 24, "day_ahead": 30 * 11, "short_medium_range": 30 * 13}
    assert counts.to_dict("index") == {"honest": expected, "persistence": expected}
    assert set(get_board(built, "one_gap").n_points) == {29 * 24}


@pytest.mark.parametrize("board", ["more_often", "repeats_runs"])
@pytest.mark.parametrize("horizon", ["all", "day_ahead", "next_day"])
def test_extra_runs_unrank_nobody(built, board, horizon):
    table = get_board(built, board, horizon)
    assert get_ranks(table) == {"honest": 1, "gamer": 2}
    assert table.mae["gamer"] == pytest.approx(2 * table.mae["honest"])


def test_revision_after_gate_is_ignored_by_window(built):
    assert get_board(built, "revises_after_gate").status["honest"] == "origin_mismatch"
    table = get_board(built, "revises_after_gate", "next_day")
    assert table.mae.to_dict() == pytest.approx({"honest": MEAN_ERROR, "gamer": 2 * MEAN_ERROR})


def test_different_schedules_are_ranked_only_in_window(built):
    assert set(get_board(built, "later").status) == {"origin_mismatch"}
    assert get_ranks(get_board(built, "later", "next_day")) == {"honest": 1, "gamer": 2}


def test_lone_schedule_does_not_displace_shared_schedule(built):
    table = get_board(built, "minute_later")
    assert get_ranks(table) == {"honest": 1, "rival": 2}
    assert table.status["gamer"] == "origin_mismatch"
    expected = {"honest": 1, "gamer": 2, "rival": 3}
    assert get_ranks(get_board(built, "minute_later", "next_day")) == expected


@pytest.mark.parametrize(
    ("board", "name"), [("after_gate", "gamer"), ("assumed", "assumed_nowcast")]
)
def test_run_after_gate_is_listed_without_rank(built, board, name):
    table = get_board(built, board, "next_day")
    assert table.loc[name, ["status", "coverage"]].tolist() == ["low_coverage", 0]
    assert get_ranks(table)["honest"] == 1


def test_assumed_day_ahead_lead_meets_gate_and_is_marked(built):
    table = get_board(built, "assumed", "next_day")
    assert get_ranks(table) == {"honest": 1, "assumed_day_ahead": 2}
    assert set(table.index[table.is_origin_assumed]) == set(ASSUMED_LEADS)


@pytest.mark.parametrize(
    ("board", "horizon", "fold_id", "status"),
    [
        ("skips_hard_days", "all", "all", "low_coverage"),
        ("skips_hard_days", "next_day", "all", "low_coverage"),
        ("shifts_hard_days", "all", "all", "origin_mismatch"),
        ("relabels_hard_days", "all", "january", "low_coverage"),
        ("relabels_hard_days", "next_day", "january", "low_coverage"),
        ("skips_hard_runs", "all", "all", "origin_mismatch"),
    ],
)
def test_hard_days_cannot_be_removed_from_board(built, board, horizon, fold_id, status):
    table = get_board(built, board, horizon, fold_id)
    assert table.status[["honest", "gamer"]].tolist() == ["ok", status]
    assert table.mae["honest"] == pytest.approx(MEAN_ERROR)


@pytest.mark.parametrize("board", ["shifts_hard_days", "thins_hard_days"])
def test_window_weights_hard_days_equally(built, board):
    table = get_board(built, board, "next_day")
    assert get_ranks(table).items() >= {"honest": 1, "gamer": 2}.items()
    assert table.left_out_fraction.max() == 0


def test_thinned_hard_days_are_reported(built):
    table = get_board(built, "thins_hard_days")
    assert table.left_out_fraction.to_dict() == pytest.approx({"honest": 12 / 120, "gamer": 0})
    assert table.gap_fraction.to_dict() == pytest.approx({"honest": 0, "gamer": 12 / 120})


def test_coverage_counts_lead_days(built):
    table = get_board(built, "short_horizon")
    assert table.status["honest"] == "ok"
    assert table.coverage["gamer"] == pytest.approx(1 / 3)


def test_fold_boundaries_unrank_nobody(built):
    for fold_id in ("all", "march", "april"):
        table = get_board(built, "across_folds", "next_day", fold_id)
        assert get_ranks(table) == {"honest": 1, "gamer": 2}


@pytest.mark.parametrize("horizon", ["all", "next_day"])
@pytest.mark.parametrize(
    ("board", "fraction", "names"),
    [("one_gap", 1 / 30, ["gamer"]), ("copied", 0.8, ["gamer", "rival"])],
)
def test_left_out_points_are_attributed(built, horizon, board, fraction, names):
    table = get_board(built, board, horizon)
    assert table.left_out_fraction.to_dict() == pytest.approx(
        {"honest": fraction} | dict.fromkeys(names, 0)
    )
    assert table.gap_fraction.to_dict() == pytest.approx(
        {"honest": 0} | dict.fromkeys(names, fraction)
    )


def test_show_describes_window_and_marks_assumed_origins(built, command):
    options = ("--out", built.out_dir / "selected", "--board", "assumed", "--horizon", "next_day")
    shown = command("show", *options).out
    assert "assumed_day_ahead (assumed origins)" in shown
    assert "the next day, as forecast by 11:00" in shown
    assert "has assumed origins" in command("compare", "honest", "assumed_day_ahead", *options).out


def test_compare_advises_window_and_keeps_it_out_of_all(built, command):
    arguments = ("compare", "honest", "gamer", "--out", built.out_dir / "selected", "--board")
    assert "pass --horizon next_day" in command(*arguments, "later").err
    assert "720 shared points" in command(*arguments, "later", "--horizon", "next_day").out
    assert "624 shared points" in command(*arguments, "skips_hard_days").out
