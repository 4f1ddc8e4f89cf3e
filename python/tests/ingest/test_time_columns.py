"""Times in two columns, intervals, and the ways that publishers write a change of the clocks."""

from datetime import date, timedelta

import pandas as pd
import pyarrow as pa
import pytest
from ingest_harness import ingest, write_files


def format_rows(labels, header="time"):
    """Each observation is its row number, from 1."""
    rows = (f"{label},{number}\n" for number, label in enumerate(labels, 1))
    return f"{header},power\n{''.join(rows)}"


def list_labels(day, labels):
    return [f"{day}{label}" for label in labels]


def list_ends(first, count, minutes=60):
    return list(pd.date_range(first, periods=count, freq=f"{minutes}min"))


LONDON, BERLIN, CHICAGO = (
    {"input_timezone": zone} for zone in ("Europe/London", "Europe/Berlin", "America/Chicago")
)
START = {"time_label": "start"}
# The header of the time, its texts, the file's settings, and the UTC end of each row's period.
CASES = {
    "settlement_spring": (
        "Date,Period",
        list_labels("30-MAR-2025,", range(1, 47)),
        LONDON,
        list_ends("2025-03-30 00:30", 46, 30),
    ),
    "settlement_autumn_start_label": (
        "Date,Period",
        list_labels("2025-10-26T00:00:00,", range(1, 51)),
        LONDON | START,
        list_ends("2025-10-25 23:30", 50, 30),
    ),
    "settlement_part_of_day": (
        "Date,SETTLEMENT_PERIOD",
        list_labels("2025-06-02,", [3, 4]),
        LONDON,
        list_ends("2025-06-02 00:30", 2, 30),
    ),
    "quarter_hours": (
        "Date,Period",
        list_labels("2025-06-02,", range(1, 97)),
        BERLIN,
        list_ends("2025-06-01 22:15", 96, 15),
    ),
    "period_minutes": (
        "Date,Period",
        list_labels("2025-06-02,", range(1, 25)),
        {"period_minutes": 5},
        list_ends("2025-06-02 00:05", 24, 5),
    ),
    "hours_to_25": (
        "Date,Hour Ending",
        list_labels("2025-11-02,", range(1, 26)),
        CHICAGO,
        list_ends("2025-11-02 06:00", 25),
    ),
    "hours_that_skip": (
        "Date,Hour",
        list_labels("2025-03-09,", [1, 2, *range(4, 25)]),
        CHICAGO,
        list_ends("2025-03-09 07:00", 23),
    ),
    "hours_that_repeat": (
        "Date,HE",
        list_labels("2025-11-02,", [1, 2, 2, 3]),
        CHICAGO,
        list_ends("2025-11-02 06:00", 4),
    ),
    "hours_from_0": (
        "Date,Hour",
        list_labels("2025-06-02,", range(3)),
        START,
        list_ends("2025-06-02 01:00", 3),
    ),
    "hhmm": (
        "Date,Clock",
        list_labels("20250602,", [2300, 2330, 2400]),
        {},
        list_ends("2025-06-02 23:00", 3, 30),
    ),
    "clock_named_time": (
        "Date,Time",
        list_labels("26.10.2025,", ["01:00", "02:00", "02:00", "03:00"]),
        BERLIN | START,
        list_ends("2025-10-26 00:00", 4),
    ),
    "zone_column": (
        "Time Stamp,Time Zone",
        list_labels("2025-11-02 ", ["00:00:00,EDT", "01:00:00,EDT", "01:00:00,EST"]),
        START,
        list_ends("2025-11-02 05:00", 3),
    ),
    "start_and_end_columns": (
        "Datum von,Datum bis",
        [f"26.10.2025 0{hour}:00,26.10.2025 0{hour + 1}:00" for hour in (0, 1, 2, 2, 3)],
        BERLIN,
        list_ends("2025-10-25 23:00", 5),
    ),
    "interval_column": (
        "Date,Slot",
        list_labels("2025-06-02,", ["23:00-23:30", "23:30-00:00"]),
        {},
        list_ends("2025-06-02 23:30", 2, 30),
    ),
    "hyphenated_interval": (
        "time",
        list_labels("2025-06-01 ", ["01:00-02:00", "02:00-03:00"]),
        {},
        list_ends("2025-06-01 02:00", 2),
    ),
    "negative_offset": (
        "time",
        list_labels("2025-06-01 ", ["01:00-02:00", "02:00-02:00"]),
        {},
        list_ends("2025-06-01 03:00", 2),
    ),
    "iso_interval_start_label": (
        "time",
        ["2025-06-01T00:00Z/2025-06-01T00:30Z", "2025-06-01T00:30Z/2025-06-01T01:00Z"],
        BERLIN | START,
        list_ends("2025-06-01 00:30", 2, 30),
    ),
    "interval_autumn": (
        "time",
        [f"26.10.2025 0{hour}:00 - 26.10.2025 0{hour + 1}:00" for hour in (1, 2, 2, 3)],
        BERLIN,
        list_ends("2025-10-26 00:00", 4),
    ),
    "interval_spring": (
        "time",
        [f"30.03.2025 0{hour}:00 - 30.03.2025 0{hour + 1}:00" for hour in (0, 1, 3)],
        BERLIN,
        list_ends("2025-03-30 00:00", 3),
    ),
    "interval_with_zones": (
        "time",
        [
            "26/10/2025 02:45:00 (CEST) - 26/10/2025 02:00:00 (CET)",
            "26/10/2025 02:00:00 (CET) - 26/10/2025 02:15:00 (CET)",
        ],
        BERLIN,
        list_ends("2025-10-26 01:00", 2, 15),
    ),
    "ending_flagged": (
        "time",
        list_labels("2025-11-02 ", ["01:00", "02:00", "02:00 DST", "03:00"]),
        CHICAGO,
        list_ends("2025-11-02 06:00", 4),
    ),
    "ending_newest_first": (
        "time",
        list_labels("2025-11-02 ", ["03:00", "02:00", "02:00", "01:00"]),
        CHICAGO,
        list_ends("2025-11-02 06:00", 4)[::-1],
    ),
    "ending_half_hours": (
        "time",
        list_labels("2025-11-02 ", ["01:00", "01:30", "02:00", "01:30", "02:00", "02:30"]),
        CHICAGO,
        list_ends("2025-11-02 06:00", 6, 30),
    ),
    "ending_spring": (
        "time",
        ["2025-03-08 24:00", *list_labels("2025-03-09 ", ["01:00", "02:00", "04:00"])],
        CHICAGO,
        list_ends("2025-03-09 06:00", 4),
    ),
    "clock_from_end_of_repeated_hour": (
        "time",
        list_labels("2025-11-02 ", ["02:00", "03:00"]),
        CHICAGO,
        list_ends("2025-11-02 08:00", 2),
    ),
}
# The header of the time, its texts, the file's settings, and the rule that they break.
INVALID_CASES = {
    "part_of_day": ("Date,Period", list_labels("2025-06-02,", [1, 2]), {}, "unknown_period_length"),
    "half_of_settlement_day": (
        "Date,Settlement Period",
        list_labels("2025-06-02,", range(1, 25)),
        {},
        "unknown_period_length",
    ),
    "long_day_in_utc": ("Date,Period", list_labels("2025-10-26,", [1, 50]), {}, "bad_period"),
    "clock_that_never_changes": (
        "time",
        list_labels("2025-03-09 ", ["01:00", "02:00", "03:00"]),
        CHICAGO,
        "skipped_local_time",
    ),
    "start_in_skipped_hour": (
        "time",
        list_labels("2025-03-09 ", ["01:00", "02:00", "04:00"]),
        CHICAGO | START,
        "skipped_local_time",
    ),
    "reversed_interval": ("time", ["2025-06-02 02:00 - 2025-06-02 01:00"], {}, "bad_time"),
}


@pytest.fixture(scope="module")
def raw(tmp_path_factory):
    files, overrides = {}, {}
    for name, (header, labels, settings, _) in (CASES | INVALID_CASES).items():
        path = f"observations/time_series_id={name}/0.csv"
        files[path] = format_rows(labels, header)
        columns = {"columns": {"time": header.split(",")}} if "," in header else {}
        overrides[path] = settings | columns
    return ingest(write_files(tmp_path_factory.mktemp("times"), files), file_overrides=overrides)


@pytest.mark.parametrize("name", CASES)
def test_rows_get_their_period_ends(raw, name):
    query = "select time from raw.observations where time_series_id = $1 order by power"
    assert [time for (time,) in raw.query(query, name)] == CASES[name][3]
    assert raw.query("from raw.violations where contains(file, $1)", f"={name}/") == []


@pytest.mark.parametrize("name", INVALID_CASES)
def test_undecidable_time_is_violation(raw, name):
    rules = raw.query("select rule from raw.violations where contains(file, $1)", f"={name}/")
    assert rules == [(INVALID_CASES[name][3],)]


def test_typed_date_serves_origin_and_valid_time(tmp_path):
    forecasts = pa.table(
        {"day": [date(2025, 6, 2)] * 2, "run": [6, 0], "period": [47.0, 48.0], "p50": [1.0, 2.0]}
    )
    files = {"observations.csv": format_rows(["2025-06-02"]), "forecasts/a.parquet": forecasts}
    columns = {"power_fcst_init_time": ["day", "run"], "valid_time": ["day", "period"]}
    raw = ingest(write_files(tmp_path, files), columns={"forecasts": columns})
    midnight = pd.Timestamp("2025-06-02")
    assert raw.read_forecast_rows("a", list(columns)) == [
        (midnight, midnight + timedelta(hours=24)),
        (midnight + timedelta(hours=6), midnight + timedelta(hours=23.5)),
    ]


def test_empty_rows_in_skipped_hour_are_counted_once(tmp_path):
    text = "time,a,b\n" + "".join(
        f"30.03.2025 0{hour}:00 - 30.03.2025 0{hour + 1}:00,{values}\n"
        for hour, values in [(1, "1,2"), (2, ",n/e"), (3, "3,4")]
    )
    raw = ingest(write_files(tmp_path, {"observations.csv": text}), na_values="n/e", **BERLIN)
    assert raw.query("from raw.violations") == []
    assert raw.query("select count(*) from raw.observations") == [(4,)]
    assert raw.query("select issue, n_rows, file from raw.issues") == [
        ("skipped_hour_row", 1, "observations.csv")
    ]
