"""The lines of gridscore.yml that an error prints do read the files."""

import shutil
from datetime import datetime

import pandas as pd
from ingest_harness import ingest, make_workbook, write_files

from gridscore.cli.terminal.summary import format_violations

TIME, ORIGIN = "2025-06-02 01:00", "2025-06-01 00:00"
MEMBERS = range(1, 51)
FILES = {
    "observations.csv": f"Site,Datetime,Actual [kW],flag\nnorth,{TIME},10000,a\n",
    "forecasts/members.csv": (
        f"issue_time,target_time,{','.join(f'w{number}' for number in MEMBERS)}\n"
        f"{ORIGIN},{TIME},{','.join(map(str, MEMBERS))}\n"
    ),
    "forecasts/hub [1].csv": (
        "reference_date,target_end_date,location,output_type,output_type_id,value\n"
        f"{ORIGIN},{TIME},north,quantile,0.5,12\n{ORIGIN},{TIME},north,mean,NA,20\n"
    ),
    "forecasts/runs/20250531_load.csv": f"valid_time,power_fcst\n{TIME},13\n",
    "forecasts/runs/20250601_load.csv": f"valid_time,power_fcst\n{TIME},11\n",
    "forecasts/no_origin.csv": f"Delivery Time,Day-ahead Forecast\n{TIME},14\n",
    "forecasts/two.csv": (
        f"power_fcst_init_time,valid_time,A_p10,A_p50,B_p10,B_p50\n{ORIGIN},{TIME},1,15,1,16\n"
    ),
}


def apply_advice(directory):
    violations = ingest(directory).connection.sql("from raw.violations").to_arrow_table()
    message = format_violations(violations.to_pylist())
    [advice] = [part for part in message.split("\n\n") if part.startswith("file_overrides:")]
    with (directory / "gridscore.yml").open("a", encoding="utf-8") as file:
        file.write(advice)
    raw = ingest(directory)
    assert raw.query("select file, problem from raw.violations") == []
    return raw


def test_advice_reads_every_file(tmp_path):
    raw = apply_advice(write_files(tmp_path / "data", FILES))
    assert raw.score_medians() == {
        "members": (1, 15.5),
        "hub [1]": (1, 2),
        "load": (2, 2),
        "no_origin": (1, 4),
        "A": (1, 5),
        "B": (1, 6),
    }
    rows = raw.read_forecast_rows("members", ["ensemble_member", "power_fcst_init_time"])
    assert rows == [(number, datetime(2025, 6, 1)) for number in MEMBERS]


def test_advice_reads_every_format(tmp_path):
    plain = f"time,power\n{TIME},1234\n"
    rows = [["time", "power"], [TIME, 1234]]
    contents = {
        "cp1252.csv": f"St John\u2019s\n{plain}".encode("cp1252"),
        "utf_16.csv": plain.encode("utf-16"),
        "sheets.xlsx": make_workbook(Data=rows, Notes=[["x"]]),
        "date_order.csv": "time,power\n02/06/2025 01:00,1234\n",
        "decimal_mark.csv": f'time,power\n{TIME},"1,234"\n',
        "markers.csv": f"{plain}2025-06-02 02:00,n/e\n2025-06-02 03:00,ND\n",
        "clock.csv": "Date,Time,power\n2025-06-02,01:00,1234\n",
        "period.csv": "Date,Period,power\n2025-06-02,2,1234\n",
        "neso.csv": "SETTLEMENT_DATE,SETTLEMENT_PERIOD,power\n02-JUN-2025,4,1234\n",
        "entsoe.csv": "MTU (CET/CEST),power\n02.06.2025 02:00 - 02.06.2025 03:00,1234\n",
        "cet.csv": "Time (CET),power\n2025-06-02 03:00,1234\n",
        "smard.csv": "Datum von;Datum bis;Netzlast\n02.06.2025 00:00;02.06.2025 01:00;1.234,0\n",
        "nyiso.csv": "Time Stamp,Time Zone,Load\n2025-06-01 21:00,EDT,1234\n",
    }
    files = {f"observations/time_series_id={name}/{name}": each for name, each in contents.items()}
    files["gridscore.yml"] = """file_overrides:
  "**/cet.csv": {columns: {time: Time (CET)}}
  "**/period.csv": {columns: {time: [Date, Period]}}
"""
    directory = write_files(tmp_path / "data", files)
    [(advice,)] = ingest(directory).query("select distinct advice from raw.violations")
    raw = ingest(write_files(directory, {"gridscore.yml": advice}))
    assert raw.query("select file, problem from raw.violations") == []
    assert sorted(raw.query("select time_series_id, time, power from raw.observations")) == [
        (name, datetime(2025, 6, 2, 1), 1234) for name in sorted(contents)
    ]


def test_advice_reads_elexon_files(tmp_path):
    starts = pd.date_range("2025-06-01 23:00", periods=48, freq="30min")
    periods = pd.DataFrame(
        {
            "publishTime": "2025-06-01T07:45:00Z",
            "startTime": starts.strftime("%Y-%m-%dT%H:%M:%SZ"),
            "settlementDate": "2025-06-02",
            "settlementPeriod": range(1, 49),
        }
    )
    files = {
        "observations.csv": periods.assign(
            initialDemandOutturn=range(48), initialTransmissionSystemDemandOutturn=99
        ).to_csv(index=False),
        "forecasts/ndf.csv": periods.assign(boundary="N", quantity=range(1, 49)).to_csv(
            index=False
        ),
    }
    raw = apply_advice(write_files(tmp_path / "data", files))
    assert raw.score_medians() == {"ndf": (48, 1)}
    first_row = raw.read_forecast_rows("ndf", ["valid_time", "power_fcst_init_time"])[0]
    assert first_row == (datetime(2025, 6, 1, 23, 30), datetime(2025, 6, 1, 7, 45))


def test_header_that_names_start_is_not_read_as_end(tmp_path):
    files = {"observations.csv": f"startTime,power\n{TIME},1\n2025-06-02 02:00,1\n"}
    directory = write_files(tmp_path / "data", files)
    (directory / "gridscore.yml").write_text("columns: {observations: {time: startTime}}\n")
    raw = apply_advice(directory)
    assert raw.query("select min(time) from raw.observations") == [(datetime(2025, 6, 2, 2),)]


def test_advice_keeps_both_ends_of_period(tmp_path):
    files = {"observations.csv": f"Interval Start,Interval End,Load\n{TIME},2025-06-02 01:05,1\n"}
    raw = apply_advice(write_files(tmp_path / "data", files))
    query = "select time, period_seconds from raw.observations"
    assert raw.query(query) == [(datetime(2025, 6, 2, 1, 5), 300)]


def test_summer_settlement_periods_are_not_read_as_utc(tmp_path):
    files = {"observations.csv": "day,settlementPeriod,power\n2025-06-02,4,1\n"}
    directory = write_files(tmp_path / "data", files)
    columns = {"observations": {"time": ["day", "settlementPeriod"]}}
    [(advice,)] = ingest(directory, columns=columns).query("select advice from raw.violations")
    raw = ingest(write_files(directory, {"gridscore.yml": advice}), columns=columns)
    assert raw.query("select time from raw.observations") == [(datetime(2025, 6, 2, 1),)]
    raw = ingest(directory, columns=columns, input_timezone="Etc/UTC", file_overrides={})
    assert raw.query("select time from raw.observations") == [(datetime(2025, 6, 2, 2),)]


def test_advice_separates_files_of_different_series(tmp_path):
    times = pd.date_range("2025-06-01", periods=100, freq="h")
    files = {
        f"observations/MW_{name}.csv": "time,value\n"
        + "".join(f"{time},{power}\n" for time in times)
        for name, power in [("East_1_load", 1), ("West_load_2025", 2)]
    }
    raw = apply_advice(write_files(tmp_path / "data", files))
    query = "select distinct time_series_id, power from raw.observations order by all"
    assert raw.query(query) == [("East_1", 1), ("West", 2)]


def test_advice_finds_id_column_that_was_read_as_series(tmp_path):
    files = {"observations.csv": f"ZONEID,TIMESTAMP,TARGETVAR,U10\n1,{TIME},5,0\n2,{TIME},6,0\n"}
    raw = apply_advice(write_files(tmp_path / "data", files))
    query = "select time_series_id, power from raw.observations order by all"
    assert raw.query(query) == [("1", 5), ("2", 6)]


def test_no_advice_is_given_for_ambiguous_headers(tmp_path):
    files = {"observations.csv": f"Time A,Time B,power\n{TIME},{TIME},1\n"}
    raw = ingest(write_files(tmp_path / "data", files))
    assert raw.query("select rule, advice from raw.violations") == [("missing_column", None)]


def test_advice_reads_published_ecmwf_files(tmp_path, shared_data):
    source, directory = shared_data / "ecmwf_uk_wind", tmp_path / "data"
    (directory / "forecasts").mkdir(parents=True)
    shutil.copy(source / "observations.csv", directory)
    shutil.copy(source / "pred_power_northwales.csv", directory / "forecasts")
    raw = apply_advice(directory)
    query = "select representation, n_rows, n_input_rows from raw.forecast_files"
    assert raw.query(query) == [("ensemble", 245 * 50, 245)]
    assert raw.score_medians()["pred_power_northwales"][0] == 245
