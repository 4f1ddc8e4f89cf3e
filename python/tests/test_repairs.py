"""Inflation, recalibration and export, against numpy and a linear program."""

import shutil

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import linprog

import oracle
from data_builder import HOUR, START
from gridscore.engine import exporting
from gridscore.engine.job import Destination
from gridscore.engine.workspace import Workspace
from gridscore.kernels.recalibration import fit_shift_and_scale
from harness import write_tables

DAY = 24 * HOUR
SIZES = {"small": 1, "large": 100}
KEYS = ["time_series_id", "power_fcst_init_time", "valid_time"]
MEMBERS = [f"member_{number}" for number in range(5)]
POOL = "../Pool's"
LAG = 30 * HOUR
TRAIN_START, MAIN_START = START + 181 * DAY, START + 210 * DAY
TRAIN_END = MAIN_START - LAG
SETTINGS = {
    "baselines": [],
    "publication_lag_hours": LAG / HOUR,
    "inflate": ["narrow"],
    "recalibrate": ["vendor", POOL],
}
FOLDS = {
    "fold_id": ["early", "main", "last"],
    "role": ["dev", "leaderboard", "final_test"],
    "val_start": [START + 190 * DAY, MAIN_START, START + 240 * DAY],
    "val_end": [START + day * DAY for day in (199, 229, 249)],
    "train_start": [START, TRAIN_START, START],
}


def make_observations():
    times, random = pd.date_range(START, periods=260 * 24, freq="h"), np.random.default_rng(1)
    return pd.concat(
        pd.DataFrame({"time_series_id": name, "time": times}).assign(
            power=size * random.normal(10, 1, len(times))
        )
        for name, size in SIZES.items()
    )


def make_runs(fold_id, days, columns, leads=(1, *range(12, 20))):
    """Return forecasts whose columns are in standard deviations about the true mean."""
    rows = pd.DataFrame(
        [
            (fold_id, name, START + day * DAY, START + day * DAY + lead * HOUR)
            for name in SIZES
            for day in days
            for lead in leads
        ],
        columns=["fold_id", *KEYS],
    )
    size = rows.time_series_id.map(SIZES)
    return rows.assign(**{name: size * (10 + value) for name, value in columns.items()})


def make_narrow_forecasts():
    def make_members(width):
        return dict(zip(MEMBERS, width * np.array([-2, -1, 0, 0.5, 4]), strict=True))

    # Each label has its own width, so a fit shows which rows it took. Most preferred first.
    return pd.concat(
        [
            make_runs("main", range(197, 229), make_members(0.2)),
            make_runs("main", [208, 215], make_members(0.2), leads=[2]),
            make_runs("main", [200, 215], make_members(0.2), leads=[40]),
            make_runs("main", [215], make_members(0.2), leads=[170]),
            make_runs("main", [228], make_members(0.2), leads=[13 * 24]),
            make_runs(None, range(178, 188), make_members(0.3)),
            make_runs("early", range(185, 199), make_members(0.1)),
            make_runs("last", [*range(188, 197), *range(240, 244)], make_members(0.4), leads=[21]),
        ]
    ).assign(experiment_name="narrow")


def write_data(directory, observations):
    write_tables(directory, observations=observations, folds=FOLDS)
    days = [*range(190, 229), 241]
    vendor = make_runs("main", days, {"p10": 1.5, "p50": 2, "p90": 2.5})
    pool = pd.concat(
        make_runs("main", days, {"p1": centre - 1, "p99": centre + 1}).assign(
            ensemble_member=member
        )
        for member, centre in enumerate([-3, -2])
    )
    write_tables(
        directory / "forecasts",
        narrow=make_narrow_forecasts(),
        # It reaches the fold `early` from four days before the others.
        eager=make_runs("early", [186], {"power_fcst": 0}, leads=[120]).assign(
            experiment_name="eager"
        ),
        vendor=vendor.assign(experiment_name="vendor"),
        pool=pool.assign(experiment_name=POOL),
    )
    return directory


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_data(tmp_path_factory.mktemp("repairs"), make_observations())


@pytest.fixture(scope="module")
def repaired(build, data):
    selection = ["+repair_effects", "+repair_parameters", "+data_issues"]
    return build(data, selection, **SETTINGS).assert_success()


@pytest.fixture(scope="module")
def fits(repaired):
    result = repaired.query("from repair_parameters where fold_id = 'main'")
    return result.set_index(["experiment_name", "horizon_slice"])


@pytest.fixture
def warm_out(repaired, tmp_path):
    """A directory that has the shared build's cache."""
    Workspace(tmp_path / "out").lock().release()
    shutil.copytree(Workspace(repaired.out_dir).cache, Workspace(tmp_path / "out").cache)
    return tmp_path / "out"


def filter_day_ahead(forecasts):
    lead = forecasts.valid_time - forecasts.power_fcst_init_time
    return forecasts[lead.between(6 * HOUR, 35 * HOUR)].merge(
        make_observations().rename(columns={"time": "valid_time"})
    )


def get_training_capacity(names):
    window = make_observations().query("@TRAIN_START <= time < @TRAIN_END")
    return names.map(window.groupby("time_series_id").power.agg(oracle.compute_capacity))


def get_effect(build, variant, metric, param="all"):
    return build.query(
        "from repair_effects where (experiment_name, metric_name, metric_param) = (?, ?, ?)"
        " and fold_id = 'main' and horizon_slice = 'day_ahead'",
        *(variant, metric, param),
    ).iloc[0]


def test_inflation_deduplicates_points_and_excludes_later_folds(fits):
    rows = (
        filter_day_ahead(make_narrow_forecasts()).query("fold_id != 'last'").drop_duplicates(KEYS)
    )
    rows = rows.query("@TRAIN_START <= valid_time < @TRAIN_END")
    capacity = get_training_capacity(rows.time_series_id)
    error = (rows[MEMBERS].mean(axis=1) - rows.power) / capacity
    variance = rows[MEMBERS].var(axis=1) * 6 / 5 / capacity**2
    fit = fits.loc["narrow+inflated", "day_ahead"]
    assert fit.n_training_points == len(rows) == 2 * (27 * 8 + 6)
    assert fit.scale == pytest.approx(np.sqrt((error**2).sum() / variance.sum()), abs=1e-8)


def test_inflated_variant_matches_oracle(repaired, fits):
    rows = filter_day_ahead(make_narrow_forecasts()).query(
        "fold_id == 'main' and valid_time >= @MAIN_START"
    )
    members, scale = rows[MEMBERS].to_numpy(), fits.scale["narrow+inflated", "day_ahead"]
    mean = members.mean(axis=1, keepdims=True)
    crps = list(map(oracle.compute_crps, mean + scale * (members - mean), rows.power, strict=True))
    actual = get_effect(repaired, "narrow+inflated", "crps")
    assert actual.value_after == pytest.approx(np.mean(crps))
    assert actual.n_points == len(rows)


def test_slice_with_few_training_points_is_unchanged_and_reported(repaired, fits):
    statuses = fits.status["narrow+inflated"]
    assert statuses["short_medium_range"] == "too_few_points"
    assert statuses["extended_range"] == "no_training_forecasts"
    unchanged = repaired.query(
        "from repair_effects where horizon_slice in ('short_medium_range', 'extended_range')"
    )
    assert len(unchanged) > 50
    np.testing.assert_allclose(unchanged.value_after, unchanged.value_before, rtol=1e-12)
    issues = repaired.query("from data_issues where issue = 'not_repaired'")
    assert "narrow+inflated" in set(issues.experiment_name)


def test_recalibration_applies_fitted_parameters(repaired, fits):
    fit = fits.loc["vendor+recalibrated", "day_ahead"]
    assert fit.scale == pytest.approx(1.28 / 0.5, rel=0.15)
    rows = filter_day_ahead(make_runs("main", range(210, 229), {"p10": 1.5, "p50": 2, "p90": 2.5}))
    units = {"capacity": get_training_capacity(rows.time_series_id), "width": rows.p90 - rows.p10}
    p90 = rows.p50 + fit["shift"] * units[fit.shift_unit] + fit.scale * (rows.p90 - rows.p50)
    losses = [oracle.compute_pinball(*pair, 0.9) for pair in zip(p90, rows.power, strict=True)]
    actual = get_effect(repaired, "vendor+recalibrated", "pinball_loss", "p90")
    assert actual.value_after == pytest.approx(np.mean(losses))


def test_linear_pool_is_recalibrated(repaired):
    actual = get_effect(repaired, f"{POOL}+recalibrated", "crps")
    # A true normal forecast scores its standard deviation over the root of pi.
    assert actual.value_after == pytest.approx(50.5 / np.sqrt(np.pi), rel=0.15)
    assert actual.value_before > 3 * actual.value_after


@pytest.mark.parametrize("unit", ["capacity", "width"])
def test_fit_matches_linear_program(unit):
    random, levels = np.random.default_rng(2), np.array([0.1, 0.5, 0.8])
    width = random.uniform(0, 3, 200)
    units = width if unit == "width" else np.ones(200)
    spreads, shortfalls = np.outer(width, [-0.5, 0, 0.3]), 4 * units + random.normal(0, width)
    sample = [
        {"capacity_mw": 1, "width": w, "median_error": -s, "quantile_errors": [*(row - s), None]}
        for w, s, row in zip(width, shortfalls, spreads, strict=True)
    ]
    fit = fit_shift_and_scale(sample, [10, 50, 80, 99])

    design = np.column_stack([np.repeat(units, 3), spreads.ravel()])
    best = linprog(
        np.concatenate([[0, 0], np.tile(levels, 200), np.tile(1 - levels, 200)]) / 600,
        A_eq=sparse.hstack([design, sparse.eye(600), -sparse.eye(600)]),
        b_eq=np.repeat(shortfalls, 3),
    )
    assert fit["shift_unit"] == unit
    assert fit["loss_after"] == pytest.approx(best.fun, rel=1e-6)
    assert [fit["shift"], fit["scale"]] == pytest.approx(best.x[:2], rel=1e-2)


def test_parameters_are_independent_of_scored_observations(build, repaired, tmp_path):
    changed = make_observations()
    changed.loc[changed.time >= TRAIN_END, "power"] *= 7
    other = build(write_data(tmp_path, changed), "+int_repair_fits", **SETTINGS).assert_success()
    query = "from int_repair_fits order by all"
    assert set(other.query(query).status) >= {"ok", "too_few_points"}
    pd.testing.assert_frame_equal(other.query(query), repaired.query(query))


def test_only_variant_with_changed_parameters_is_rescored(build, repaired, data, warm_out):
    other = build(
        data, "+int_generated_aggregates", warm_out, min_training_points=1, **SETTINGS
    ).assert_success()
    query = (
        "select distinct experiment_name, parse_filename(partition_file)"
        " from int_generated_aggregates"
    )
    kept = other.query(query).merge(repaired.query(query))
    # `narrow` is there because its members are placed, and so scored again.
    assert set(kept.experiment_name) == {"narrow", "vendor+recalibrated", f"{POOL}+recalibrated"}


def test_final_test_scores_variant_and_omits_parent(build, repaired, data, warm_out):
    variant = "narrow+inflated"
    job = {"experiments": [variant], "destination": Destination.FINAL_TEST}
    result = build(data, "+int_final_test_summary", warm_out, job=job, **SETTINGS).assert_success()
    summary = result.query("from int_final_test_summary")
    assert set(summary.experiment_name) == {variant}
    assert summary.set_index("window_name").n_points["last"] == 2 * 4
    fit = result.query(
        "from int_repair_fits where fold_id = 'last' and horizon_slice = 'day_ahead'"
    )
    # Its own 9 early runs, and 8 leads of each other run from day 178 to day 228.
    assert fit[["status", "n_training_points"]].values.tolist() == [["ok", 2 * (9 + 8 * 51)]]
    # The earlier folds are fitted as on the board, though `eager` is not scored.
    query = "from int_repair_fits where experiment_name = ? and fold_id != 'last' order by all"
    pd.testing.assert_frame_equal(result.query(query, variant), repaired.query(query, variant))
    ends = result.query("from int_fold_training").set_index("fold_id").train_end
    assert ends["early"] == START + 186 * DAY - LAG - pd.Timedelta(microseconds=1)
    others = result.query("from int_user_aggregates where experiment_name != 'narrow'")
    assert len(others) > 0 == others.sum_absolute_error.count()


def test_export_round_trip_preserves_pinball_losses(
    build, command, repaired, data, warm_out, tmp_path
):
    result = command("export", POOL, data, "--out", warm_out)
    assert result.status == 0, result.err
    variants = ["narrow+inflated", "vendor+recalibrated"]
    job = {"experiments": variants, "destination": Destination.EXPORTS}
    built = build(data, "+int_exported_forecasts", warm_out, job=job, **SETTINGS)
    # Every experiment's origins bound the training window, so the calibrated variants are those of
    # the board.
    origins = (
        "select experiment_name, min(first_origin) from int_user_aggregates"
        " group by all order by all"
    )
    assert built.assert_success().query(origins).equals(repaired.query(origins))
    assert pd.read_parquet(warm_out / "exports").valid_time.max().day_of_year < 6 + 240

    again = write_tables(tmp_path / "again", observations=make_observations(), folds=FOLDS)
    shutil.copytree(warm_out / "exports", again / "forecasts")
    query = """
        select * exclude (power_fcst_model_name) from forecast_metrics
        where metric_name = 'pinball_loss' and list_contains(?, experiment_name) order by all
    """
    actual = (
        build(again, "+forecast_metrics", baselines=[])
        .assert_success()
        .query(query, [POOL, *variants])
    )
    assert set(actual.experiment_name) == {POOL, *variants}
    pd.testing.assert_frame_equal(actual, repaired.query(query, [POOL, *variants]), rtol=1e-9)


def test_export_names_are_safe_and_distinct():
    names = ["a+inflated", "A+inflated", "../a", "a/", "", "x=1", "é" * 300, "a" * 300, "a" * 301]
    files = [exporting.get_file_name(name) for name in names]
    assert files[0] == "a+inflated.parquet"
    assert len({file.lower() for file in files}) == len(names)
    assert all(file[0].isalnum() and len(file) < 120 and not {*"/="} & {*file} for file in files)


def test_invalid_variant_is_reported(build, tmp_path):
    two = {"member_0": 0, "member_1": 1}
    write_tables(tmp_path, observations=make_observations())
    write_tables(
        tmp_path / "forecasts",
        untrained=make_runs("main", [210], two),
        vendor=make_runs("main", [210], {"p10": 0, "p90": 1}),
        **{"vendor+recalibrated": make_runs("main", [210], two)},
    )
    result = build(
        tmp_path,
        "+int_violations",
        inflate=["untrained", "vendor", "untraned"],
        recalibrate=["vendor"],
    )
    assert result.failures
    actual = result.query("from int_violations").set_index("rule")
    assert len(actual) == 4
    assert "Did you mean untrained?" in actual.example["unknown_experiment"]
    assert "`recalibrate`" in actual.remedy["not_an_ensemble"]
    assert "`folds` table" in actual.remedy["no_training_forecasts"]
    assert "vendor+recalibrated" in actual.example["twin_name_taken"]


def test_demo_faults_are_repaired(demo):
    board = demo.query(
        "from leaderboard where (board, fold_id, horizon_slice, population)"
        " = ('all', 'all', 'all', 'all')"
    ).set_index("experiment_name")
    assert board.spread_skill_ratio["too_narrow+inflated"] == pytest.approx(1, abs=0.05)
    assert board.ncrps["too_narrow+inflated"] < board.ncrps["too_narrow"]
    assert board.ncrps["biased+recalibrated"] < board.ncrps["biased"]
    assert abs(board.nmbe["biased+recalibrated"]) < abs(board.nmbe["biased"]) / 4
    assert set(board.n_experiments) == {6}
