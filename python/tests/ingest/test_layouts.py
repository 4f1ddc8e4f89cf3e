"""What each column means: the layouts of libraries and publishers, and the settings for them."""

from datetime import datetime
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pytest
from ingest_harness import ingest, write_files

from gridscore.errors import UsageError

TIME, ORIGIN = "2025-06-02 01:00", "2025-06-01 00:00"
KEYS, POINT = "time_series_id,power_fcst_init_time,valid_time", f"north,{ORIGIN},{TIME}"
TIMES = {"power_fcst_init_time": [datetime(2025, 6, 1)], "valid_time": [datetime(2025, 6, 2, 1)]}
SERIES_IDS = ["north", "south", "in_kw", "7", "10"]
OBSERVATIONS = "time_series_id,time,power\n" + "".join(
    f"{series_id},2025-06-02 0{hour}:00,10\n" for series_id in SERIES_IDS for hour in (1, 2)
)
FILES = {
    "observations.csv": OBSERVATIONS,
    "series.csv": "time_series_id,units\nin_kw,kVA\nnorth,MW\n",
    "forecasts/nixtla.csv": (
        "unique_id,ds,cutoff,y,Auto-ETS,Auto-ETS-lo-90,Auto-ETS-hi-90,Naive,Net,Net-median,"
        f"Net-lo-80.0,Net-hi-80.0\nnorth,{TIME},{ORIGIN},10,11,8,15,7,12,11,9,14\n"
    ),
    "forecasts/listed.csv": f"{KEYS},Ours,Theirs,temperature\n{POINT},1,2,20\n",
    "forecasts/by_series.csv": (
        f"power_fcst_init_time,valid_time,NORTH,north_p10,north_p90,south_p50,total\n"
        f"{ORIGIN},{TIME},5,4,7,6,11\n"
    ),
    "forecasts/normal.csv": f"{KEYS},mean,stdev\n{POINT},10,2\n",
    "forecasts/units.csv": f"{KEYS},power_fcst\n{POINT},2500\nin_kw,{ORIGIN},{TIME},2500\n",
    "forecasts/lead.parquet": pa.table(
        {
            "time_series_id": ["north"] * 3,
            "valid_time": TIMES["valid_time"] * 3,
            "lead_hours": [0.5, 25, 49],
            "power_fcst": [1.0, 2.0, 3.0],
        }
    ),
    "forecasts/origin_and_lead.csv": (
        f"time_series_id,power_fcst_init_time,lead_hours,power_fcst\nnorth,{ORIGIN},25,1\n"
    ),
    "forecasts/runs/run_2025060106_south.csv": f"valid_time,power_fcst\n{TIME},1\n",
    "forecasts/runs/run_2025060112_in_kw.parquet": pa.table(
        {"valid_time": TIMES["valid_time"], "power_fcst": [2.0]}
    ),
    "forecasts/filtered.parquet": pa.table(
        {name: values * 3 for name, values in TIMES.items()}
        | {"time_series_id": ["north", "north", "south"], "tier": [1.0, 2.0, 3.0]}
        | {"power_fcst": [1.0, 2.0, 3.0]}
    ),
    "forecasts/revised/first.csv": (
        f"experiment_name,{KEYS},p10,p90,version\n"
        f"revised,{POINT},1,2,9\nrevised,south,{ORIGIN},{TIME},3,4,9\n"
    ),
    "forecasts/revised/second.csv": (
        f"version,experiment_name,{KEYS},p10,p90\n10,revised,{POINT},5,6\n"
    ),
    "forecasts/revised/third.parquet": pa.table(
        {name: values * 2 for name, values in TIMES.items()}
        | {"experiment_name": ["revised"] * 2, "time_series_id": [7, 7], "version": [2, 1]}
        | {"p10": [7.0, 0.0], "p90": [8.0, 0.0]}
    ),
    "forecasts/decimal_ids.parquet": pa.table(
        {name: values * 2 for name, values in TIMES.items()}
        | {"time_series_id": pa.array([Decimal(7), Decimal(10)], pa.decimal128(38, 10))}
        | {"power_fcst": [1.0, 2.0]}
    ),
    "forecasts/reserved_names.parquet": pa.table(
        TIMES
        | {"time_series_id": ["north"], "power_fcst": [1.0], "filename": ["a"]}
        | {"file_index": [5], "file_row_number": [50_000]}
    ),
    "forecasts/indexed.parquet": pa.Table.from_pandas(
        pd.DataFrame({"north": [3.0]}, index=pd.to_datetime([TIME]))
    ),
    "forecasts/misspelt.csv": f"{KEYS},p10,p90\nsuoth_,{ORIGIN},{TIME},1,2\n",
}
OVERRIDES = {
    "forecasts/listed.csv": {"model_columns": ["Ours", "Theirs"]},
    "forecasts/units.csv": {"units": "kW"},
    "forecasts/runs": {"filename_pattern": "run_{power_fcst_init_time}_{time_series_id}.*"},
    "forecasts/filtered.*": {"row_filter": {"Tier": 2}},
    "forecasts/revised/*": {"revision_column": "version"},
    "forecasts/indexed.parquet": {"assumed_lead_hours": 25},
}
LEVEL_COLUMNS = ["quantile_level", "power_fcst"]


@pytest.fixture(scope="module")
def raw(tmp_path_factory):
    raw = ingest(write_files(tmp_path_factory.mktemp("layouts"), FILES), file_overrides=OVERRIDES)
    assert raw.query("select file, problem, example from raw.violations") == []
    return raw


def read_means(raw, experiment):
    query = "select read_path from raw.forecast_files where experiment_name = $1"
    paths = list({path for (path,) in raw.query(query, experiment)})
    return raw.query("select given_mean from read_parquet($1) where given_mean not null", paths)


def list_issues(raw, issue, columns="file, time_series_id, n_rows"):
    return raw.query(f"select {columns} from raw.issues where issue = $1 order by all", issue)


def test_nixtla_models_are_experiments(raw):
    assert raw.read_forecast_rows("Auto-ETS", LEVEL_COLUMNS) == [(0.05, 8), (0.5, 11), (0.95, 15)]
    assert raw.read_forecast_rows("Net", LEVEL_COLUMNS) == [(0.1, 9), (0.5, 11), (0.9, 14)]
    assert raw.read_forecast_rows("Naive", ["power_fcst"]) == [(7,)]
    assert (read_means(raw, "Auto-ETS"), read_means(raw, "Net")) == ([(11,)], [(12,)])


def test_model_columns_are_point_forecasts(raw):
    assert raw.read_forecast_rows("Ours", ["power_fcst"]) == [(1,)]
    assert raw.read_forecast_rows("Theirs", ["power_fcst"]) == [(2,)]


def test_series_columns_may_have_levels(raw):
    assert raw.read_forecast_rows("by_series", ["time_series_id", *LEVEL_COLUMNS]) == [
        ("north", 0.1, 4),
        ("north", 0.5, 5),
        ("north", 0.9, 7),
        ("south", 0.5, 6),
    ]


def test_mean_and_stdev_are_read_as_normal(raw):
    quantiles = dict(raw.read_forecast_rows("normal", LEVEL_COLUMNS))
    assert len(quantiles) == 13
    # From a table of the standard normal distribution.
    expected = [10 - 2 * 1.281552, 10, 10 + 2 * 2.326348]
    assert [quantiles[level] for level in (0.1, 0.5, 0.99)] == pytest.approx(expected)
    assert list_issues(raw, "assumed_normal") == [("forecasts/normal.csv", "north", 1)]


def test_units_are_converted_to_those_of_each_series(raw):
    rows = raw.read_forecast_rows("units", ["time_series_id", "power_fcst"])
    assert rows == [("in_kw", 2500), ("north", 2.5)]


def test_lead_hours_give_either_time(raw):
    assert raw.read_forecast_rows("lead", ["power_fcst", "power_fcst_init_time"]) == [
        (1, datetime(2025, 6, 2, 0, 30)),
        (2, datetime(2025, 6, 1)),
        (3, datetime(2025, 5, 31)),
    ]
    assert raw.read_forecast_rows("origin_and_lead", ["valid_time"]) == [(datetime(2025, 6, 2, 1),)]


def test_file_names_give_columns_and_share_an_experiment(raw):
    assert raw.read_forecast_rows("run", ["time_series_id", "power_fcst_init_time"]) == [
        ("in_kw", datetime(2025, 6, 1, 12)),
        ("south", datetime(2025, 6, 1, 6)),
    ]


def test_filtered_rows_are_counted_by_series(raw):
    file = "forecasts/filtered.parquet"
    assert raw.read_forecast_rows("filtered", ["power_fcst"]) == [(2,)]
    assert list_issues(raw, "filtered_row") == [(file, "north", 1), (file, "south", 1)]


def test_greatest_revision_counts_across_files(raw):
    rows = raw.read_forecast_rows("revised", ["time_series_id", "power_fcst"])
    assert rows == [("7", 7), ("7", 8), ("north", 5), ("north", 6), ("south", 3), ("south", 4)]
    assert list_issues(raw, "superseded_row") == [
        ("forecasts/revised/first.csv", "north", 1),
        ("forecasts/revised/third.parquet", "7", 1),
    ]


def test_decimal_ids_match_integers(raw):
    assert raw.read_forecast_rows("decimal_ids", ["time_series_id"]) == [("10",), ("7",)]


def test_columns_named_as_duckdb_virtual_columns_are_ignored(raw):
    assert raw.score_medians()["reserved_names"] == (1, 9)


def test_pandas_index_is_the_time(raw):
    assert raw.score_medians()["indexed"] == (1, 7)


def test_pandas_series_is_read_as_observations(tmp_path):
    raw = ingest(write_files(tmp_path / "data", {"observations.csv": f",load\n{TIME},3\n"}))
    assert raw.query("select time_series_id, power from raw.observations") == [("load", 3)]


def test_unused_columns_are_named(raw):
    assert list_issues(raw, "ignored_column", "example") == [
        ("`filename`, `file_index`, `file_row_number` in forecasts/reserved_names.parquet",),
        ("`temperature` in forecasts/listed.csv",),
        ("`total` in forecasts/by_series.csv",),
    ]


def test_unknown_series_is_counted_in_file_rows(raw):
    assert list_issues(raw, "series_without_readings") == [("forecasts/misspelt.csv", "suoth_", 1)]


def test_series_without_forecasts_names_likely_misspelling(tmp_path):
    files = {
        "observations.csv": f"time,Ashby,Burton,Coalville\n{TIME},1,2,3\n",
        "forecasts.csv": f"{KEYS},p50\nAshby,{ORIGIN},{TIME},1\nCoalvile,{ORIGIN},{TIME},1\n",
    }
    raw = ingest(write_files(tmp_path / "data", files))
    assert list_issues(raw, "series_without_forecasts", "example") == [
        ("Series Burton has no forecast",),
        ('Series Coalville has no forecast. "Coalvile" in forecasts.csv is likely a misspelling',),
    ]


def test_revised_observation_is_chosen_by_time_not_text(tmp_path):
    rows = f"time,power,Published\n{TIME},7,30/06/2025 09:00\n{TIME},8,01/07/2025 09:00\n"
    raw = ingest(
        write_files(tmp_path / "data", {"observations.csv": rows}), revision_column="published"
    )
    assert raw.query("select power from raw.observations") == [(8,)]
    assert list_issues(raw, "superseded_row") == [("observations.csv", "default", 1)]


def test_revision_supersedes_file_in_other_units(tmp_path):
    header = f"{KEYS},experiment_name,power_fcst,run\n"
    files = {
        "observations.csv": OBSERVATIONS,
        "forecasts/old.csv": f"{header}{POINT},model,50,1\n",
        "forecasts/new.csv": f"{header}{POINT},model,11000,2\n",
    }
    raw = ingest(
        write_files(tmp_path / "data", files),
        revision_column="run",
        file_overrides={"forecasts/new.csv": {"units": "kW"}},
    )
    assert raw.read_forecast_rows("model", ["power_fcst"]) == [(11,)]
    assert list_issues(raw, "superseded_row") == [("forecasts/old.csv", "north", 1)]


def test_nixtla_target_takes_units_and_markers_of_observations(tmp_path):
    rows = f"unique_id,ds,cutoff,y,A\na,{TIME},{ORIGIN},5000,6\na,2025-06-02 02:00,{ORIGIN},-1,6\n"
    raw = ingest(
        write_files(tmp_path / "data", {"forecasts.csv": rows}),
        units={"observations": "kW"},
        na_values={"observations": [-1]},
    )
    assert raw.score_medians() == {"A": (1, 1)}


def test_invalid_time_of_wide_row_is_counted_once(tmp_path):
    rows = f"time,a,b,c\n{TIME},1,2,3\n2025-06-02 25:00,1,2,3\n2025-06-02 03:00,1,2,3\n"
    raw = ingest(write_files(tmp_path / "data", {"observations.csv": rows}))
    assert raw.query("select rule, n_rows from raw.violations") == [("bad_time", 1)]


def test_invalid_settings_for_files_are_reported(tmp_path):
    files = {
        "observations.csv": OBSERVATIONS,
        "series.csv": "time_series_id,units\nnorth,A\n",
        "forecasts/amperes.csv": f"{KEYS},power_fcst\n{POINT},1\n",
        "forecasts/negative.csv": f"{KEYS},power_fcst,stdev\n{POINT},1,-1\n",
        "forecasts/name.csv": f"time_series_id,valid_time,power_fcst\nnorth,{TIME},1\n",
        "forecasts/revision.csv": f"{KEYS},power_fcst,run\n{POINT},1,final\n",
        "forecasts/wide.csv": ",".join(f"c{index}" for index in range(20_001)),
    }
    overrides = {
        "forecasts/amperes.csv": {"units": "kW"},
        "forecasts/name.csv": {"filename_pattern": "{power_fcst_init_time}.csv"},
        "forecasts/revision.csv": {"revision_column": "run"},
        "forecast/*": {"units": "kW"},
        "observations.csv": {"row_filter": {"kind": "MW"}},
    }
    raw = ingest(write_files(tmp_path / "data", files), file_overrides=overrides)
    assert dict(raw.query("select file, rule from raw.violations")) == {
        "forecasts/amperes.csv": "unconvertible_units",
        "forecasts/negative.csv": "out_of_range",
        "forecasts/name.csv": "unmatched_name",
        "forecasts/revision.csv": "bad_revision",
        "forecasts/wide.csv": "too_many_columns",
        "gridscore.yml": "unmatched_pattern",
        "observations": "unknown_column",
    }


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"units": "horsepower"}, "one of `W`"),
        ({"units": {"weather": "kW"}}, "applies only to"),
        ({"filename_pattern": "{time_series}.csv"}, "Did you mean `time_series_id`"),
        ({"file_overrides": {"forecasts/*": {"unit": "kW"}}}, "Did you mean `units`"),
        ({"file_overrides": {"forecasts/*": {"columns": {"power": "a"}}}}, "no column `power`"),
    ],
)
def test_invalid_reading_setting_is_rejected(tmp_path, settings, message):
    with pytest.raises(UsageError, match=message):
        ingest(tmp_path, **settings)
