"""The command's messages, formats and exit statuses."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest

from data_builder import HOUR, START, DataBuilder
from harness import write_tables

SPECIAL_NAME = "o'brien {{ 1+1 }} <b>/x"
FORMULA = "=1+1|x"


@pytest.fixture(scope="module")
def finished(command, tmp_path_factory):
    builder = DataBuilder()
    builder.add_series("feeder", [10, 10, 10], "primary")
    for index in (0, 1):
        builder.add_forecast(SPECIAL_NAME, "feeder", index, [11])
        builder.add_forecast(FORMULA, "feeder", index, [12, np.nan])
    builder.add_forecast("partial", "feeder", 0, [10])
    root = tmp_path_factory.mktemp("it's [a] {{ directory }}", numbered=False)
    out_dir = root / "out *"
    data_dir = builder.write(root / "data?")
    return out_dir, command("build", data_dir, "--out", out_dir, "--vars", "{baselines: []}")


def test_build_prints_issues_leaderboard_and_paths(finished):
    out_dir, result = finished
    assert result.status == 0, result.err
    assert "missing_member" in result.out
    assert f"   1  {SPECIAL_NAME}" in result.out
    assert "partial has no rank: it has 50.0% of the board's points" in result.out
    assert str(out_dir / "gridscore.duckdb") in result.out


def test_json_preserves_names(command, finished):
    rows = json.loads(command("show", "--out", finished[0], "--format", "json").out)
    assert [(row["experiment_name"], row["rank_nmae"]) for row in rows] == [
        (SPECIAL_NAME, 1),
        (FORMULA, 2),
        ("partial", None),
    ]


def test_csv_escapes_spreadsheet_formulas(command, finished):
    text = command("show", "--out", finished[0], "--format", "csv", "--board", "primary").out
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (rows[1]["experiment_name"], float(rows[1]["nmae"])) == (f"'{FORMULA}", 0.2)


def test_markdown_escapes_names(command, finished):
    text = command("show", "--out", finished[0], "--format", "markdown").out
    assert r"| 2 | =1+1\|x | 20.00% |" in text
    assert r"\<b\>" in text


@pytest.mark.parametrize(
    ("option", "status", "message"),
    [
        (("--board", "primry"), 2, "Choose from: all, primary"),
        (("--population", "cold_nights"), 0, "is unavailable"),
        (("--population", "christmas"), 0, "No shared point"),
        (("--horizon", "extended_range"), 2, "Choose from: all, intraday"),
    ],
)
def test_empty_board_is_explained(command, finished, option, status, message):
    result = command("show", "--out", finished[0], *option)
    assert result.status == status
    assert message in result.out + result.err


def test_show_without_build_suggests_build(command, tmp_path):
    result = command("show", "--out", tmp_path)
    assert result.status == 1
    assert "gridscore build" in result.err


def test_missing_data_directory_is_rejected(command, tmp_path):
    result = command("build", tmp_path / "absent", "--out", tmp_path / "out")
    assert result.status == 1
    assert "absent" in result.err
    assert not (tmp_path / "out").exists()


def test_all_violations_are_reported_together(command, tmp_path):
    builder = DataBuilder()
    builder.add_series("feeder", [10, 10, 10])
    builder.add_forecast("backwards", "feeder", 1, [1], lead=-HOUR)
    builder.add_forecast("endless", "feeder", 1, [1, np.inf])
    builder.add_forecast("twice", "feeder", 2, [1, 2])
    builder.add_forecast("twice", "feeder", 2, [3])
    builder.add_forecast("twice_of_many", "feeder", 2, range(100))
    builder.add_forecast("twice_of_many", "feeder", 2, [1])
    data_dir = builder.write(tmp_path / "data", folds={"fold_id": ["main"]})

    result = command("build", data_dir, "--out", tmp_path / "out")
    assert result.status == 1
    for expected in [
        "forecasts.parquet: 1 forecast(s) of experiment backwards have a `valid_time` before",
        "experiment endless have an infinite `power_fcst`",
        "experiment twice have different values for the same member",
        "experiment twice_of_many have different values for the same member",
        "Series feeder, origin 2025-01-06 01:00, valid time 2025-01-06 02:00 UTC",
        "folds.parquet",
        "val_start",
    ]:
        assert expected in result.err
    assert "Traceback" not in result.err
    assert not (tmp_path / "out" / "gridscore.duckdb").exists()


def test_check_reports_unmatched_times(command, tmp_path):
    times = pd.date_range(START, periods=6, freq="30min")
    forecasts = {
        "power_fcst_init_time": START,
        "valid_time": times + pd.Timedelta(minutes=15),
        "power_fcst": 1.0,
    }
    write_tables(tmp_path, observations={"time": times, "power": 1.0}, forecasts=forecasts)
    result = command("check", tmp_path, "--vars", "{board_reference: forecast}")
    assert result.status == 1
    assert "No times match" in result.err
    assert "Did you mean forecasts?" in result.err
