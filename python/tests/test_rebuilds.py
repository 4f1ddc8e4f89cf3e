"""After any sequence of changes, a rebuild equals a clean build."""

import copy
import shutil

import numpy as np
import pandas as pd
import pytest

from data_builder import HOUR, START
from gridscore.engine.workspace import Workspace
from harness import assert_same_marts, start_build, write_tables

DAY = 24 * HOUR
# The last of March, so that the second live day starts another month.
FIRST_LIVE_DAY = 84
# The series have a fold each, and so share no partition, not even of the baselines.
FOLDS = {"east": "main", "west": "other"}


class Scenario:
    """A data directory and its settings, with the changes that teams make to them."""

    def __init__(self, directory, seed):
        self.directory, self.rng = directory, np.random.default_rng(seed)
        self.settings = {"baselines": ["manual_heuristic", "climatology"]}
        self.history = self.make_observations(0, FIRST_LIVE_DAY)
        write_tables(directory / "observations", history=self.history)
        for name in ("tagged", "rewritten", "removed"):
            self.write_experiment(name)
        self.write_experiment("untouched", "west")
        self.today = FIRST_LIVE_DAY
        self.append_live_day()
        self.append_live_day()

    def make_observations(self, first_day, n_days):
        times = pd.date_range(START + first_day * DAY, periods=24 * n_days, freq="h")
        index = pd.MultiIndex.from_product([FOLDS, times], names=["time_series_id", "time"])
        return index.to_frame(index=False).assign(power=self.rng.normal(20, 3, len(index)))

    def make_forecasts(self, name, fold, series, days):
        index = pd.MultiIndex.from_product(
            [[series], days, range(1, 49, 5), range(5)],
            names=["time_series_id", "day", "lead", "ensemble_member"],
        )
        rows = index.to_frame(index=False).assign(experiment_name=name, fold_id=fold)
        rows["power_fcst_init_time"] = START + rows.pop("day") * DAY
        rows["valid_time"] = rows.power_fcst_init_time + rows.pop("lead") * HOUR
        rows["power_fcst"] = self.rng.normal(20, 3, len(rows))
        return rows

    def write_experiment(self, name, series="east"):
        rows = self.make_forecasts(name, FOLDS[series], series, range(50, 69))
        # Each lacks a point of its own, so that score aggregates are contested.
        point = self.rng.integers(len(rows) // 5)
        write_tables(self.directory / "forecasts", **{name: rows[rows.index // 5 != point]})

    def append_live_day(self):
        name, days = f"day_{self.today}", [self.today]
        write_tables(
            self.directory / "observations", **{name: self.make_observations(self.today, 1)}
        )
        write_tables(
            self.directory / "forecasts",
            **{name: self.make_forecasts("serving", "live", "east", days)},
        )
        self.today += 1

    def change_experiments(self):
        self.write_experiment("added")
        self.write_experiment("rewritten")
        (self.directory / "forecasts" / "removed.parquet").unlink()
        tags = {"experiment_name": ["tagged"], "members": "quantiles"}
        write_tables(self.directory, experiments=tags)

    def change_series(self):
        # No forecast is for this time, but the observation moves the thresholds of `east`.
        self.history.loc[0, "power"] = 100
        write_tables(self.directory / "observations", history=self.history)
        series = {"time_series_id": ["west"], "constraint_direction": "low", "firm_rating_mw": 17.0}
        write_tables(self.directory, series=series)

    def change_events_and_capacity(self):
        start = START + int(self.rng.integers(45, 60)) * DAY
        event = {"event_type": "switching", "start_time": start, "end_time": start + DAY}
        capacity = {"time": [START, start + 5 * DAY], "effective_capacity_mw": [30.0, 40.0]}
        write_tables(
            self.directory,
            events={"time_series_id": ["east"]} | event,
            effective_capacity={"time_series_id": "west"} | capacity,
        )

    def change_settings(self):
        self.settings |= {"publication_lag_hours": 130, "local_timezone": "Asia/Tokyo"}


# The changes of one step touch different partitions, so that none hides another's stale result.
STEPS = [Scenario.change_series, Scenario.change_events_and_capacity, Scenario.change_settings]
SCORED = "+int_chunk_sums"
METRICS, METRICS_FILE = "+forecast_metrics", "marts/forecast_metrics.parquet"
TABLES = [
    "select * exclude (points, gate_points, priced_points, partition_file)"
    " from int_score_aggregates order by all",
    "from int_chunk_sums order by all",
]


def list_cache_entries(out_dir, owner):
    paths = Workspace(out_dir).cache.glob(f"*/{owner}/*")
    return {(path, path.stat().st_mtime_ns) for path in paths}


def list_rescored_partitions(built, before, model):
    """The experiment, fold and first month of each partition that was not in the cache before."""
    paths = [str(path) for path, _ in list_cache_entries(built.out_dir, model) - before[model]]
    query = """select distinct experiment_name, fold_id, month(min(origin_month))
        from read_parquet($1) where outcome = 'scored'
        group by experiment_name, fold_id, filename"""
    return set(built.query(query, paths).itertuples(index=False, name=None))


def kill_build(scenario, out_dir):
    """Kill the build while the first of its four changed partitions are being written."""
    with start_build(scenario.directory, out_dir, SCORED, scenario.settings) as killed:
        assert any("Partition 2 of 4: rewritten" in line for line in killed.stdout)
        killed.kill()


@pytest.fixture(scope="module")
def original(build, tmp_path_factory):
    """A world and its whole build, after a build of the metrics left partial partitions."""
    directory = tmp_path_factory.mktemp("original")
    scenario = Scenario(directory / "data", seed=0)
    build(scenario.directory, METRICS, directory / "out", **scenario.settings).assert_success()
    return scenario, build(
        scenario.directory, out_dir=directory / "out", **scenario.settings
    ).assert_success()


def restore_checkout(original, directory, seed):
    """Copy the data and OUT as CI would restore them: to other paths, with new file times."""
    scenario = copy.deepcopy(original[0])
    shutil.copytree(
        scenario.directory.parent, directory, copy_function=shutil.copy, dirs_exist_ok=True
    )
    scenario.directory, scenario.rng = directory / "data", np.random.default_rng(seed)
    return scenario, directory / "out"


def test_partial_partitions_give_same_metrics(original):
    out_dir = original[1].out_dir
    pd.testing.assert_frame_equal(
        *(pd.read_parquet(out_dir / each / METRICS_FILE) for each in ("selected", "")), rtol=1e-9
    )


def test_restored_checkout_recomputes_nothing(build, original, tmp_path):
    scenario, out_dir = restore_checkout(original, tmp_path, seed=0)
    before = list_cache_entries(out_dir, "*")
    assert_same_marts(
        build(scenario.directory, out_dir=out_dir, **scenario.settings).assert_success(),
        original[1],
    )
    assert list_cache_entries(out_dir, "*") == before


@pytest.mark.parametrize(("seed", "step"), list(enumerate(STEPS, start=1)))
def test_rebuild_equals_fresh_build(build, original, tmp_path, seed, step):
    scenario, out_dir = restore_checkout(original, tmp_path, seed)
    step(scenario)
    scenario.append_live_day()
    rebuilt = build(scenario.directory, SCORED, out_dir, **scenario.settings).assert_success()
    fresh = build(scenario.directory, SCORED, **scenario.settings).assert_success()
    for table in TABLES:
        assert not fresh.query(table).equals(original[1].query(table))
        pd.testing.assert_frame_equal(rebuilt.query(table), fresh.query(table), rtol=1e-9)


def test_killed_rebuild_scores_only_changed_experiments(build, original, tmp_path):
    scenario, out_dir = restore_checkout(original, tmp_path, seed=4)
    models = ("int_ensemble_aggregates", "int_generated_ensemble_aggregates")
    before = {model: list_cache_entries(out_dir, model) for model in models}
    window_entries = list_cache_entries(out_dir, "int_window_aggregates")
    scenario.change_experiments()
    scenario.append_live_day()
    kill_build(scenario, out_dir)
    assert len(list_cache_entries(out_dir, models[0]) - before[models[0]]) < 4

    rebuilt = build(scenario.directory, out_dir=out_dir, **scenario.settings).assert_success()
    changed = {(name, "main", 2) for name in ("added", "rewritten", "tagged")}
    assert list_rescored_partitions(rebuilt, before, models[0]) == changed | {
        ("serving", "live", 4)
    }
    baselines = list_rescored_partitions(rebuilt, before, models[1])
    assert {key[1:] for key in baselines} - {("main", 2)} == {("live", 4)}
    # Of the windows, March's live runs and the baselines outside `live` stay cached.
    assert len(list_cache_entries(out_dir, "int_window_aggregates") & window_entries) == 2

    fresh = build(scenario.directory, **scenario.settings).assert_success()
    assert len(rebuilt.query("from int_contested_sums")) > 0
    assert_same_marts(rebuilt, fresh)
    for model in models:
        assert len(list_cache_entries(out_dir, model)) == len(
            list_cache_entries(fresh.out_dir, model)
        )

    whole = [list_cache_entries(out_dir, model) for model in models]
    build(scenario.directory, METRICS, out_dir, **scenario.settings).assert_success()
    assert list_cache_entries(out_dir, models[0]) == whole[0]
    # The baselines are scored again without their gates, beside the whole build's files.
    assert list_cache_entries(out_dir, models[1]) >= whole[1]


def test_point_sums_are_recomputed_when_other_experiments_change(build, tmp_path):
    scenario, out_dir = Scenario(tmp_path / "data", 0), tmp_path / "out"
    rows = scenario.make_forecasts("large", "main", "east", range(50, 69))
    # With this many points it has partitions of its own, which another's change does not rename.
    far = scenario.make_forecasts("large", "main", "east", range(20, 75))
    lags = [(50 * step + hour) * HOUR for step in range(1, 7) for hour in range(5)]
    padding = [far.assign(valid_time=far.valid_time + lag) for lag in lags]
    write_tables(scenario.directory / "forecasts", large=pd.concat([rows, *padding]))
    contrast = {"contrast_name": ["c"], "treatment": "large", "reference": "rewritten"}
    contrast |= {"tier": "setting", "controls_passed": True, "serving_ok": True}
    write_tables(scenario.directory, contrasts=contrast)

    def build_sums(out_dir=None):
        models = ["int_block_sums", "int_pair_months"]
        select = [f"+{model}" for model in models]
        built = build(
            scenario.directory, select, out_dir, baselines=[], memory_limit_gb=0.5
        ).assert_success()
        assert "large" in set(built.query("from int_week_partitions").partition_label)
        return [built.query(f"from {model} order by all") for model in models]

    before = build_sums(out_dir)
    scenario.write_experiment("added")
    path = scenario.directory / "forecasts" / "rewritten.parquet"
    pd.read_parquet(path).eval("power_fcst = power_fcst + 1").to_parquet(path)
    for old, rebuilt, fresh in zip(before, build_sums(out_dir), build_sums(), strict=True):
        assert not old.equals(fresh)
        pd.testing.assert_frame_equal(rebuilt, fresh, rtol=1e-9)
