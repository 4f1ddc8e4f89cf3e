"""Valid files in many formats. Each case is a series or an experiment of one directory."""

import os
from datetime import timedelta
from pathlib import Path

import deltalake
import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from ingest_harness import (
    KEYS,
    OBSERVATION_HEADER,
    POINT,
    ingest,
    make_ensemble_table,
    parse_time,
    write_files,
)

SPECIAL_NAME = "o'brien {{ 1+1 }} <b>/x"
ENCODED_NAME = "o%27brien {{ 1+1 }} <b>%2Fx"

# Each spells 1234.5 at 23:30 on 13 January 2025, UTC, and -0.5 half an hour later.
FORMATS = {
    "offsets": "2025-01-14T00:30+01:00,1234.5\n{},2025-01-14 00:00Z,-0.5",
    "compact_offset": "2025-01-13 18:30:00.000 -0500,1.2345E3\n{},2025-01-14 01:00 BST,-.5",
    "day_first": "13/01/2025 23:30,1234.5\n{},14/01/2025,-0.5",
    "month_first": "1/13/2025 11:30 PM,1234.5\n{},1/14/2025 12:00 AM,-0.5",
    "month_names": "13-JAN-2025 23:30,1234.5\n{},13-Jan-25 24:00,-0.5",
    "unix_seconds": "1736811000,1234.5\n{},1736812800000,-0.5",
    "thousands": '2025-01-13 23:30,"1,234.5"\r\n\r\n,,\n  \n{} , 2025-01-14 00:00 , \u22120.5',
}
SPREADSHEET = (
    "\ufeffExported observations\r\n\r\n Time Series ID ;TIME;Power ;Note\r\n"
    'spreadsheet;13.01.2025 23:30;1.234,5;"a\r\nb"\r\nspreadsheet;14.01.2025 00:00;-0,5\r\n'
)


@pytest.fixture(scope="module")
def valid_directory(tmp_path_factory):
    model_name = pa.array(["by_model"] * 2).dictionary_encode()
    files = {
        f"observations/{name}.csv": f"time_series_id,time,power\n{name},{text.format(name)}\n"
        for name, text in FORMATS.items()
    } | {
        "observations/spreadsheet.csv": SPREADSHEET,
        "observations/wide.tsv.gz": "time\t007\t7\n2025-01-13 00:30\t1\t2\n"
        "2025-01-13 01:00\tNA\t3\n",
        "observations/overlap.csv": "time_series_id,time,power\n7,2025-01-13 00:30,2.0\n",
        "forecasts/vendor [v*].csv": f"{KEYS},P10,q50,p97.5\n{POINT},1,2,3\n",
        "forecasts/members.csv": f"{KEYS},member_0,member_1\n{POINT},4,\n",
        "forecasts/pool.csv": f"{KEYS},ensemble_member,p10,p90\n{POINT},3,1,2\n",
        "forecasts/stacked.csv": f"experiment_name,{KEYS},power_fcst,p10,p90\n"
        f"single,{POINT},5,,\nband,{POINT},,1,\nleft_out,7,never,never,x,,\n"
        f"band,{POINT},,,\nband,7,never,never,NA,,\nleft_out,{POINT},,,\n",
        "forecasts/hourly.csv": f"{KEYS},power_fcst\n7,2025-01-13,2025-01-13 01:00,1\n"
        "7,2025-01-13,2025-01-13 02:00,1\nghost,2025-01-13,2025-01-13 02:00,1\n",
        "forecasts/levels.parquet": make_ensemble_table([1, 2])
        .drop_columns("ensemble_member")
        .append_column("quantile_level", pa.array([0.35, 0.9], pa.float32())),
        "forecasts/in place [1].parquet": make_ensemble_table([1, 2]).append_column(
            "power_fcst_model_name", model_name
        ),
        f"forecasts/experiment_name={ENCODED_NAME}/fold_id=007/0.parquet": make_ensemble_table(
            [3, 4]
        ),
        # Its header is that of the file in place, which must not be copied along with it.
        "forecasts/two_models.parquet": make_ensemble_table([1, 2]).append_column(
            "power_fcst_model_name", pa.array(["first", "second"]).dictionary_encode()
        ),
        "forecasts/experiment_name=left_out/0.parquet": b"not Parquet",
        "forecasts/left_out.csv": "no,such,columns\n",
        "series.csv": "time_series_id,constraint_direction,is_generator,lattitude\n"
        "7, LOW ,Yes,1\n7,low,true,1\nghost,,,\n",
        "folds.csv": "fold_id,val_start,val_end,role\na,2025-01-01,2025-01-31,\n"
        "b,2025-02-01,2025-02-28 12:00,Final test\n",
        "experiments.csv": 'experiment_name,Inputs,Post\nband,"lags, nwp",none\npool,,\n',
        "effective_capacity.csv": "time_series_id,effective_capacity_mw\n7,12\n",
        "weather.csv": "time_series_id,time,temperature_c\n,2025-01-13 01:00,-2\n",
    }
    directory = write_files(tmp_path_factory.mktemp("valid") / "it's {data}", files)
    for power in ([8, 9], [5, 6]):
        table = make_ensemble_table(power, experiment_name="a/b %41", fold_id="live")
        deltalake.write_deltalake(
            tmp_path := directory.parent / "delta",
            table,
            partition_by=["experiment_name", "fold_id"],
            mode="overwrite",
        )
    tmp_path.rename(directory / "forecasts" / "delta")
    return directory


@pytest.fixture(scope="module")
def valid(valid_directory):
    return ingest(valid_directory, exclude_experiments=["left_out"])


def test_valid_files_have_no_violations(valid):
    assert valid.query("select file, problem, example from raw.violations") == []


@pytest.mark.parametrize("series", [*FORMATS, "spreadsheet"])
def test_time_and_number_formats_give_equal_observations(valid, series):
    query = "select time, power from raw.observations where time_series_id = $1 order by time"
    assert valid.query(query, series) == [
        (parse_time("2025-01-13 23:30"), 1234.5),
        (parse_time("2025-01-14"), -0.5),
    ]


def test_ids_are_text_and_duplicates_are_merged(valid):
    query = "select time_series_id, power from raw.observations where time_series_id like '%7'"
    assert sorted(valid.query(query)) == [("007", 1), ("7", 2), ("7", 3)]


def test_index_has_experiment_fold_and_form(valid):
    query = "select distinct experiment_name, fold_id, representation from raw.forecast_files"
    assert set(valid.query(query)) == {
        ("vendor [v*]", None, "quantiles"),
        ("members", None, "ensemble"),
        ("pool", None, "ensemble_of_quantiles"),
        ("single", None, "point"),
        ("band", None, "quantiles"),
        ("hourly", None, "point"),
        ("levels", None, "quantiles"),
        ("by_model", None, "ensemble"),
        ("first", None, "ensemble"),
        ("second", None, "ensemble"),
        (SPECIAL_NAME, "007", "ensemble"),
        ("a/b %41", "live", "ensemble"),
    }


@pytest.mark.parametrize(
    ("experiment", "label", "expected"),
    [
        ("vendor [v*]", "quantile_level", [(0.1, 1), (0.5, 2), (0.975, 3)]),
        ("members", "ensemble_member", [(0, 4), (1, None)]),
        ("band", "quantile_level", [(0.1, 1), (0.9, None)]),
        ("levels", "quantile_level", [(0.35, 1), (0.9, 2)]),
        ("a/b %41", "ensemble_member", [(0, 5), (1, 6)]),
    ],
)
def test_forecasts_are_unpivoted(valid, experiment, label, expected):
    assert valid.read_forecast_rows(experiment, [label, "power_fcst"]) == expected


def test_scorable_parquet_is_indexed_in_place(valid, valid_directory):
    query = """select read_path, n_rows, min_member, max_member, value_type, first_origin,
        last_valid_time from raw.forecast_files where experiment_name = 'by_model'"""
    path = str(valid_directory / "forecasts" / "in place [1].parquet")
    assert valid.query(query) == [
        (path, 2, 0, 1, "FLOAT", parse_time("2025-01-13"), parse_time("2025-01-13 00:30"))
    ]


def test_small_tables_are_typed(valid):
    query = "select constraint_direction, is_generator from raw.series where time_series_id = '7'"
    assert valid.query(query) == [("low", True)]
    assert valid.query("select role, val_end from raw.folds order by fold_id") == [
        (None, parse_time("2025-01-31 23:59:59.999999")),
        ("final_test", parse_time("2025-02-28 12:00")),
    ]
    query = "select * exclude (file) from raw.experiments where tag_value is not null"
    assert sorted(valid.query(query)) == [
        ("band", "inputs", "lags, nwp"),
        ("band", "post", "none"),
    ]
    assert valid.query("select * exclude (file) from raw.effective_capacity") == [("7", None, 12)]
    assert valid.query("select * exclude (file) from raw.weather") == [
        (None, parse_time("2025-01-13 01:00"), -2, None, None)
    ]


def test_skipped_rows_are_counted(valid):
    assert set(
        valid.query("select issue, table_name, experiment_name, n_rows from raw.issues")
    ) == {
        ("missing_reading", "observations", None, 1),
        ("repeated_reading", "observations", None, 1),
        ("repeated_row", "series", None, 1),
        ("row_without_value", "forecasts", "band", 2),
        ("ignored_column", "series", None, 1),
        ("ignored_column", "observations", None, 1),
        ("ignored_column", "forecasts", None, 1),
        ("series_without_forecasts", "forecasts", None, 1),
        ("series_without_readings", "series", None, 1),
        ("series_without_readings", "forecasts", "hourly", 1),
        ("forecasts_coarser_than_readings", "forecasts", "hourly", 2),
    }


CONFIGURED_FILES = {
    "gridscore.yml": """
        columns: {observations: {time: Timestamp, power: Load MW}, forecasts: {valid_time: When}}
        time_label: start
        date_order: day_first
        step_minutes: 60
        assumed_lead_hours: 24
    """,
    "observations.csv": "Timestamp,Load MW\n"
    "01/02/2025 00:00,1\n01/02/2025 00:30,2\n01/02/2025 01:00,9\n",
    "forecasts/vendor.csv": "When,p50\n01/02/2025 00:00,4\n",
    "weather.csv": "time,temperature_c\n2025-02-01 00:00,3\n2025-02-01 03:00,4\n",
}


def test_settings_apply_and_only_changed_files_are_reread(tmp_path):
    directory = write_files(tmp_path / "data", CONFIGURED_FILES)
    first = ingest(directory, tmp_path / "out")
    one_am = parse_time("2025-02-01 01:00")
    assert first.query("from raw.violations") == []
    assert first.query("from raw.observations") == [("default", one_am, 1.5, 3600, 3600)]
    assert first.query("select issue, n_rows from raw.issues") == [("incomplete_period", 1)]
    assert first.query("select min(time) from raw.weather") == [(parse_time("2025-02-01 03:00"),)]
    columns = ["time_series_id", "power_fcst_init_time", "valid_time"]
    assert first.read_forecast_rows("vendor", columns) == [
        ("default", parse_time("2025-01-31 01:00"), one_am)
    ]
    ((copy,),) = first.query("select read_path from raw.forecast_files")
    written_at = Path(copy).stat().st_mtime_ns

    # The same size and modification time, as a restored backup may have.
    observations = directory / "observations.csv"
    before = observations.stat()
    observations.write_text(CONFIGURED_FILES["observations.csv"].replace(",2\n", ",5\n"))
    os.utime(observations, ns=(before.st_atime_ns, before.st_mtime_ns))
    write_files(directory, {"forecasts/other.csv": CONFIGURED_FILES["forecasts/vendor.csv"]})
    second = ingest(directory, tmp_path / "out")
    assert second.query("select power from raw.observations") == [(3,)]
    paths = dict(second.query("select experiment_name, read_path from raw.forecast_files"))
    assert paths.keys() == {"vendor", "other"}
    assert Path(paths["vendor"]).stat().st_mtime_ns == written_at


def test_interleaved_series_are_split_into_parts(tmp_path, monkeypatch):
    monkeypatch.setattr("gridscore.ingest.reader._SMALL_TABLE_BYTES", 0)
    monkeypatch.setattr("gridscore.ingest.forecasts.ROWS_PER_PART", 2000)
    (tmp_path / "forecasts").mkdir()
    duckdb.execute(
        """copy (
            select n % 4 as time_series_id, timestamp '2025-01-01' as power_fcst_init_time,
                timestamp '2025-01-02' as valid_time, n as ensemble_member,
                hash(n)::double as power_fcst
            from range(2800) as numbers (n)
        ) to $1""",
        [str(tmp_path / "forecasts" / "mixed.parquet")],
    )
    built = ingest(tmp_path)
    assert built.query("select rule from raw.violations") == [("no_readings",)]
    index = built.query("select read_path, time_series_id, n_rows from raw.forecast_files")
    assert sorted(row[1:] for row in index) == [(series, 700) for series in "0123"]
    paths = list({row[0] for row in index})
    assert len(paths) == 2
    query = "select filename, time_series_id::text, count(*) from read_parquet($1) group by all"
    assert sorted(built.query(query, paths)) == sorted(index)


def test_int96_times_are_instants(tmp_path):
    table = make_ensemble_table([1, 2])
    (tmp_path / "forecasts").mkdir()
    pq.write_table(
        table, tmp_path / "forecasts/int96.parquet", use_deprecated_int96_timestamps=True
    )
    naive = table.set_column(3, "valid_time", table["valid_time"].cast(pa.timestamp("us")))
    write_files(tmp_path, {"forecasts/local.parquet": naive})
    raw = ingest(tmp_path, input_timezone="Europe/Paris")
    assert dict(raw.query("select experiment_name, first_valid_time from raw.forecast_files")) == {
        "int96": parse_time("2025-01-13 00:30"),
        "local": parse_time("2025-01-12 23:30"),
    }


def test_step_is_modal_gap_and_shifts_start_labels(tmp_path):
    minutes = {"irregular": [0, 5, 20, 35], "tied": [0, 120, 180], "single": [0]}
    start = parse_time("2025-01-13")
    lines = [
        f"{series},{start + timedelta(minutes=minute)},1\n"
        for series, values in minutes.items()
        for minute in values
    ]
    files = {
        "observations.csv": OBSERVATION_HEADER + "".join(lines) + f"empty,{start},\n",
        "forecasts.csv": f"{KEYS},p50\ntied,{start},{start},1\nsingle,{start},{start},1\n",
    }
    raw = ingest(write_files(tmp_path, files), time_label={"forecasts": "start"})
    steps = dict(raw.query("select time_series_id, step_seconds from raw.series_steps"))
    assert steps == {"irregular": 900, "tied": 3600, "single": 900}
    assert raw.read_forecast_rows("forecasts", ["time_series_id", "valid_time"]) == [
        ("single", parse_time("2025-01-13 00:15")),
        ("tied", parse_time("2025-01-13 01:00")),
    ]


def test_repeated_weather_forecast_is_used_once(tmp_path):
    lines = [f"2025-01-01,2025-01-02,{member},{member + 5}\n" for member in (0, 0, 1)]
    text = "init_time,valid_time,ensemble_member,wind\n" + "".join(lines)
    raw = ingest(write_files(tmp_path, {"weather_forecasts.csv": text}))
    assert raw.query("select feature_value from raw.weather_forecasts order by all") == [(5,), (6,)]
    assert raw.query("select issue, n_rows from raw.issues") == [("repeated_row", 1)]
