"""Folds, eligibility, and the isolation of reserved observations."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

from data_builder import HOUR, START, DataBuilder
from gridscore.engine import final_test_record
from harness import assert_same_marts

DAY = 24
VALIDATION, FINAL_TEST, HOLDOUT, END = (days * DAY for days in (200, 210, 215, 220))
HOLDOUT_START = str(START + HOLDOUT * HOUR)


def get_date(index):
    return (START + index * HOUR).date()


def write_data(path, reserved_level):
    builder = DataBuilder()
    history = 10 + np.arange(END) % DAY / 10
    history[FINAL_TEST:] = reserved_level
    hours = np.arange(END)
    builder.add_series("old", history)
    builder.add_series("new", np.where(hours < 100 * DAY, np.nan, history))
    builder.add_series("stopped", history[: 205 * DAY])

    def add_forecast(index, error, lead, fold, series="old"):
        base = 10 + index % DAY / 10 if index < FINAL_TEST else 50
        builder.add_forecast("model", series, index, [base + error], lead * HOUR, fold)

    for series in builder.observations:
        add_forecast(VALIDATION + 5, 1, 2, "main", series)
    add_forecast(VALIDATION + 6, 3, 30, "main")  # Valid in the window, from an origin before it.
    add_forecast(VALIDATION - 1, 99, 1, "main")  # A training forecast.
    add_forecast(FINAL_TEST + 5, 99, 30, "main")  # It reaches into the final test.
    add_forecast(VALIDATION + 7, 99, 1, "unlisted")
    add_forecast(195 * DAY, 7, 1, None)  # Its origin lies in the dev fold.
    add_forecast(FINAL_TEST + 5, 4, 30, "last")
    add_forecast(HOLDOUT + 5, 6, 1, None)
    add_forecast(END + 5, 6, 1, None)  # In the holdout, with no observation.
    folds = {
        "fold_id": ["tuning", "main", "last"],
        "role": ["dev", None, "final_test"],
        "val_start": [get_date(190 * DAY), get_date(VALIDATION), get_date(FINAL_TEST)],
        "val_end": [get_date(VALIDATION - 1), get_date(FINAL_TEST - 1), get_date(HOLDOUT - 1)],
    }
    return builder.write(path, folds=folds)


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return write_data(tmp_path_factory.mktemp("data"), reserved_level=50)


@pytest.fixture(scope="module")
def built(build, data_dir):
    return build(data_dir, holdout_start=HOLDOUT_START, publication_lag_hours=9).assert_success()


def test_rows_are_scored_in_their_fold(built):
    rows = built.query(
        "select fold_id, evaluation_scope, n_points, round(metric_value, 9) from forecast_metrics"
        " where (experiment_name, time_series_id, horizon_slice, metric_name)"
        " = ('model', 'old', 'all', 'crps') order by all"
    )
    assert rows.values.tolist() == [["main", "leaderboard", 2, 2], ["tuning", "dev", 1, 7]]


def test_unscored_rows_are_counted(built):
    issues = built.query("from data_issues where experiment_name = 'model'").set_index("issue")
    assert issues.n_rows[["training_forecast", "outside_folds", "reserved"]].tolist() == [1, 1, 4]


def test_training_end_respects_publication_lag(built):
    ends = built.query("from folds").set_index("fold_id").train_end
    assert ends["main"] == START + (VALIDATION - 9) * HOUR


def test_ineligible_series_are_scored_but_not_ranked(built):
    status = built.query("from series_eligibility where fold_id = 'main' order by all").status
    assert status.tolist() == ["short_history", "ok", "readings_end_early"]
    scored = built.query("from forecast_metrics where experiment_name = 'model'").time_series_id
    assert set(scored) == {"old", "new", "stopped"}
    pooled = built.query(
        "select n_series, n_points, round(mae, 9) from leaderboard where experiment_name = 'model'"
        " and (board, fold_id, horizon_slice, population) = ('all', 'all', 'all', 'all')"
    )
    assert pooled.values.tolist() == [[1, 2, 2]]


def test_reserved_observations_affect_no_mart(build, built, tmp_path):
    changed = build(
        write_data(tmp_path, reserved_level=-5000),
        holdout_start=HOLDOUT_START,
        publication_lag_hours=9,
    )
    assert_same_marts(built, changed.assert_success())


def test_final_test_is_recorded_and_preserves_marts(command, built, data_dir, tmp_path):
    database = (built.out_dir / "gridscore.duckdb").read_bytes()
    options = ["--vars", f"{{holdout_start: '{HOLDOUT_START}'}}", "--record", tmp_path / "record"]
    command("final-test", "model", data_dir, "--out", built.out_dir, *options)
    # The same forecast, under another name, in another format and order, after a meter revision.
    copy = shutil.copytree(data_dir, tmp_path / "data", ignore=shutil.ignore_patterns("forecasts*"))
    forecasts = pd.read_parquet(data_dir / "forecasts.parquet").assign(experiment_name="renamed")
    forecasts[::-1].to_csv(copy / "forecasts.csv", index=False)
    observations = pd.read_parquet(copy / "observations.parquet")
    observations.loc[observations.time >= HOLDOUT_START, "power"] += 0.123
    observations.to_parquet(copy / "observations.parquet")
    again = command("final-test", "renamed", copy, "--out", tmp_path / "out", *options)

    assert again.status == 0
    assert "read 2 times" in again.out
    first, second = final_test_record.read_entries(tmp_path / "record")
    scores = second["scores"]
    assert [score["reserved_months"] for score in scores] == [["2025-08"], ["2025-08"], []]
    assert final_test_record.History([first], []).get_spent_months("renamed", scores) == []
    # Capacity stays that of the open history, whose P99 is 12.3.
    assert {
        (s["window_name"], s["evaluation_scope"]): s["nmae"] * 12.3 for s in first["scores"]
    } == (
        pytest.approx(
            {("last", "ad_hoc"): 4, ("holdout", "ad_hoc"): 6, ("validation", "leaderboard"): 2}
        )
    )
    assert (built.out_dir / "gridscore.duckdb").read_bytes() == database


def test_live_observations_affect_no_threshold_and_reserved_ones_only_monitoring(
    build, command, tmp_path
):
    def write_data(reserved_value, has_live=True):
        builder = DataBuilder()
        builder.add_series("feeder", [10] * 50 + [1000] * 5 + [reserved_value] * 45)
        builder.add_forecast("model", "feeder", 40, [12])
        if has_live:
            builder.add_forecast("model", "feeder", 52, [1005], 3 * HOUR, "live")
            builder.add_forecast("model", "feeder", 60, [2007], 11 * HOUR, "live")
            # A stray from 1970 and a forecast that is not yet due span every reserved day.
            for index in (-55 * 365 * DAY, 105):
                builder.add_forecast("pending", "feeder", index, [1], fold="live")
        else:
            builder.add_forecast("model", "feeder", 60, [2001])
        return builder.write(tmp_path / "data")

    settings = {"baselines": ["persistence"], "holdout_start": str(START + 55 * HOUR)}
    selection = ["+forecast_metrics", "+leaderboard", "+monitoring", "+mlflow_metrics"]
    built = build(write_data(2000), selection, **settings).assert_success()

    rows = built.query(
        "select evaluation_scope, n_points, metric_value from forecast_metrics where"
        " (experiment_name, metric_name, horizon_slice) = ('model', 'nmae', 'all') order by all"
    )
    assert rows.values.tolist() == [["leaderboard", 1, 0.2], ["production_monitoring", 1, 0.5]]
    assert set(built.query("from leaderboard").fold_id) == {"main", "all"}
    monitored = built.query(
        "select n_points, mae from monitoring where is_latest and time_series_id = 'feeder' and"
        " (experiment_name, trailing_window, horizon_slice) = ('model', '7d', 'all')"
    )
    assert set(map(tuple, monitored.values.tolist())) == {(2, 6)}
    is_monitored = built.query("from int_reserved_days").has_live_forecast
    assert (len(is_monitored), is_monitored.sum()) == (3, 1)

    # The record persists, although the live forecasts are gone and OUT is new.
    options = ["--out", tmp_path / "out", "--vars", json.dumps(settings)]
    result = command("final-test", "model", write_data(2000, has_live=False), *options)
    assert "seen in monitoring, as they have had `live` forecasts: 2025-01" in result.out


def test_final_test_requires_record_under_ci(command, tmp_path, monkeypatch):
    monkeypatch.setenv("CI", "true")
    result = command("final-test", "model", tmp_path, "--out", tmp_path / "out")
    assert result.status == 2
    assert "--record PATH is required" in result.err
