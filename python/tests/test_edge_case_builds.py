"""Full builds of a minimal input, and of many edge cases combined."""

import duckdb
import numpy as np
import pandas as pd
import pytest

from gridscore.cli.terminal import summary
from harness import write_tables

NAME = "o'brien {{ 1+1 }} <b>/x"
DAY = pd.Timedelta(days=1)
VAL_START = pd.Timestamp("2025-05-01")
BOARD = (
    "from leaderboard"
    " where (board, fold_id, horizon_slice, population) = ('all', 'all', 'all', 'all')"
)


@pytest.fixture(scope="module")
def observations_only(build, tmp_path_factory):
    """Six days of hourly observations from a Monday, each day 1 MW below the last."""
    directory = tmp_path_factory.mktemp("alone")
    times = pd.date_range("2025-01-06", periods=6 * 24 + 1, freq="h")
    power = 20 - np.arange(len(times)) / 24
    pd.DataFrame({"time": times, "power": power}).to_csv(
        directory / "observations.csv", index=False
    )
    (directory / "notes.csv").write_text("author,note\n")
    return build(directory).assert_success()


def test_ignored_file_is_counted(observations_only):
    issues = observations_only.query("from data_issues where issue = 'ignored_file'")
    assert issues.example.tolist() == ["notes.csv"]


def test_short_history_ranks_available_baselines(observations_only):
    board = observations_only.query(BOARD).set_index("experiment_name")
    assert set(board.index) == {"persistence", "climatology"}
    # The last two days are forecast from the midnights before them: 48 and 24 points. Persistence
    # looks back one day for 46, two days for 25, and has nothing for a lead of exactly 48 hours.
    assert board.n_points["persistence"] == 71
    assert board.mae["persistence"] == pytest.approx((46 + 2 * 25) / 71)


def make_observations(series, power, step=DAY, end="2025-06-30"):
    times = pd.date_range(end=end, periods=len(power), freq=step)
    return pd.DataFrame({"time_series_id": series, "time": times, "power": power})


@pytest.fixture(scope="module")
def edge_cases(build, tmp_path_factory):
    noise = np.random.default_rng(0).random
    observations = pd.concat(
        [
            make_observations(NAME, 10 + noise(500)),
            make_observations("weekly", -5 - noise(70), 7 * DAY),
            make_observations("zero", np.zeros(500)),
            make_observations("single", [3.0]),
            make_observations("newcomer", np.full(10, 4.0), end="2025-07-20"),
        ],
        ignore_index=True,
    )
    directory = write_tables(
        tmp_path_factory.mktemp("edge_cases"),
        observations=observations,
        folds={"fold_id": [NAME], "val_start": [VAL_START], "val_end": ["2025-06-29"]},
        contrasts={
            "contrast_name": [NAME],
            "treatment": [NAME],
            "reference": ["vendor"],
            "tier": ["setting"],
            "controls_passed": [True],
            "serving_ok": [True],
        },
    )
    recent = observations[observations.time > VAL_START - 60 * DAY]
    power = recent.power
    points = recent[["time_series_id"]].assign(
        valid_time=recent.time, fold_id=np.where(recent.time_series_id == "newcomer", "live", None)
    )
    members = {f"member_{number}": power + number - 1 for number in range(5)}
    write_tables(
        directory / "forecasts",
        named=points.assign(experiment_name=NAME, **members),
        vendor=points.assign(P10=power + 1, P50=power + 2, P90=power + 3),
        not_yet_due=points[:1].assign(valid_time=pd.Timestamp("2025-06-30 12:00"), power_fcst=1.0),
    )
    return build(
        directory, assumed_lead_hours=24, inflate=[NAME], recalibrate=["vendor"]
    ).assert_success()


def test_edge_cases_preserve_scores(edge_cases):
    board = edge_cases.query(BOARD).set_index("experiment_name")
    assert board.mae[[NAME, "vendor"]].tolist() == pytest.approx([1, 2])
    # The zero series has no NMAE, and the single observation has no history.
    assert board.n_series[NAME] == 2
    due = edge_cases.query("from data_issues where issue = 'not_yet_due'")
    assert due.experiment_name.tolist() == ["not_yet_due"]


@pytest.mark.parametrize(("experiment", "mae"), [(NAME, 1), ("vendor", 2), ("persistence", 0)])
def test_series_without_history_has_no_thresholds(edge_cases, experiment, mae):
    metrics = edge_cases.query(
        "from forecast_metrics where (experiment_name, time_series_id, horizon_slice)"
        " = (?, 'newcomer', 'all')",
        experiment,
    ).set_index(["metric_name", "metric_param"])
    assert metrics.metric_value["mae", "all"] == mae
    undefined = metrics.loc[["nmae", "twcrps", "brier"]]
    assert undefined.metric_value.isna().all()
    assert set(undefined.status) == {"no_history"}


def test_baseline_training_forecasts_are_not_counted_as_dropped(edge_cases):
    issues = edge_cases.query("from data_issues where issue = 'no_baseline_history'")
    dropped = edge_cases.query("from baseline_members").groupby("experiment_name").n_dropped_points
    assert issues.set_index("experiment_name").n_rows.to_dict() == dropped.sum().to_dict()


def test_special_characters_are_preserved_in_marts(edge_cases):
    marts = sorted((edge_cases.out_dir / "marts").glob("*.parquet"))
    names = duckdb.read_parquet([str(mart) for mart in marts], union_by_name=True)
    actual = names.filter("contains(experiment_name, 'brien')").select("experiment_name").distinct()
    assert sorted(actual.fetchall()) == [(NAME,), (f"{NAME}+inflated",)]


@pytest.mark.parametrize(
    "arguments", [["show"], ["compare", NAME, "vendor"], ["verdict", NAME], ["diagnose", NAME]]
)
def test_commands_accept_special_characters(edge_cases, command, arguments):
    result = command(*arguments, "--out", edge_cases.out_dir)
    assert result.status == 0, result.err
    assert "o'brien" in result.out


def test_summary_names_monitoring_mart(edge_cases):
    assert "the mart monitoring" in summary.format_build(edge_cases.out_dir)
