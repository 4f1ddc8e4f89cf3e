"""Every problem of a data directory is reported at once, and the valid rows are kept."""

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from ingest_harness import (
    KEYS,
    OBSERVATION_HEADER,
    POINT,
    ingest,
    make_ensemble_table,
    write_files,
)

from gridscore.settings import get_definition

# A file, the rule that it breaks, and words that the message must hold.
INVALID_FILES = {
    "observations/a.csv": (
        f"{OBSERVATION_HEADER}a,01/02/2025,1\na,02/03/2025,1\n",
        "ambiguous_date",
        "`time`",
    ),
    "observations/b.csv": (f"{OBSERVATION_HEADER}b,13/01/25,1\n", "ambiguous_date", "date_order"),
    "observations/c.csv": (
        f'{OBSERVATION_HEADER}c,2025-01-01,"1,234"\n',
        "ambiguous_decimal",
        "decimal_mark",
    ),
    "observations/d.csv": (
        f"{OBSERVATION_HEADER}d,2025-01-01,1,5\n",
        "extra_cells",
        "decimal comma",
    ),
    "observations/e.csv": (
        f'{OBSERVATION_HEADER}e,2025-01-01,"1\ne,2025-01-02,2\n',
        "open_quote",
        "quote",
    ),
    "observations/f.csv": (
        f"{OBSERVATION_HEADER}f,2025-01-01,11.2\nf,2025-01-01,12.9\n",
        "conflicting_readings",
        "11.2 and 12.9",
    ),
    "observations/g.csv": (
        f"{OBSERVATION_HEADER}g,2025-02-30,1\ng,12345,1\n",
        "bad_time",
        "2 rows",
    ),
    "observations/h.csv": (f"{OBSERVATION_HEADER}h,2025-01-01,12 MW\n", "bad_number", "'12 MW'"),
    "observations/i.csv": (f"{OBSERVATION_HEADER}i,2025-01-01,inf\n", "infinite_value", "`power`"),
    "observations/j.csv": (
        f"{OBSERVATION_HEADER},2025-01-01,1\n",
        "missing_value",
        "`time_series_id`",
    ),
    "observations/k.csv": (f"{OBSERVATION_HEADER}{'k' * 201},2025-01-01,1\n", "long_name", "200"),
    "observations/l.csv": (
        f"{OBSERVATION_HEADER}\xe9,2025-01-01,1\n".encode("latin-1"),
        "wrong_encoding",
        "`encoding`",
    ),
    "observations/m.csv": ("time_series_id,Times,power\n", "missing_column", "mean `Times`"),
    "observations/n.csv": (
        f"{OBSERVATION_HEADER}n,2025-10-26 00:30,1\nn,2025-10-26 01:30,1\nn,2025-10-26 02:00,1\n",
        "repeated_local_time",
        "01:30",
    ),
    "observations/o.csv": (
        f"{OBSERVATION_HEADER}o,2025-03-30 01:30,1\n",
        "skipped_local_time",
        "input_timezone",
    ),
    "observations/p.csv": ("", "empty_file", "empty"),
    "observations/q.xls": ("", "unsupported_format", "CSV"),
    "observations/r.csv": ("time;power;Power\n", "repeated_column", "`power`"),
    "observations/s.csv": ("time;s\n2025-01-01;1.234\n", "ambiguous_decimal", "1.234"),
    "observations/t.csv": (
        f"{OBSERVATION_HEADER}t,2025-01-01,1.79e308\n",
        "huge_value",
        f"{float(get_definition('max_forecast_magnitude')):g}",
    ),
    "observations/u.csv": (f"{OBSERVATION_HEADER}u,9999-12-31,1\n", "time_out_of_range", "2262"),
    "forecasts/a.parquet": (b"PAR1", "unreadable_file", "whole"),
    "forecasts/b.csv": (f"{KEYS},quantile_level,power_fcst\n{POINT},90,1\n", "bad_level", "0.9"),
    "forecasts/c.csv": (f"{KEYS},p50,p100\n", "bad_level", "`p100`"),
    "forecasts/d.csv": (
        f"{KEYS},ensemble_member,power_fcst\n{POINT},0,1\n{POINT},,1\n",
        "mixed_forms",
        "ensemble rows",
    ),
    "forecasts/e.csv": ("time_series_id,valid_time,p50\n", "missing_column", "assumed_lead_hours"),
    "forecasts/f.csv": (
        f"{KEYS},{','.join(f'member_{n}' for n in range(10001))}\n",
        "too_many_columns",
        "10,000",
    ),
    "forecasts/fold_id=all/g.parquet": (make_ensemble_table([1, 2]), "reserved_name", "`fold_id`"),
    "forecasts/h.parquet": (make_ensemble_table([1, 2], ids=(7, None)), "missing_value", "1 row"),
    "forecasts/i.parquet": (
        make_ensemble_table([1, 2, 3], ids=(7, 7, 7)).set_column(
            3, "valid_time", pa.array([0, 2**55, 2**56], pa.timestamp("us"))
        ),
        "time_out_of_range",
        "2 rows",
    ),
    "forecasts/j.parquet": (
        make_ensemble_table([1, 2]).set_column(
            3, "valid_time", pa.array([0, None], pa.timestamp("us"))
        ),
        "missing_value",
        "`valid_time`",
    ),
    "series/a.csv": ("time_series_id,units\na,MW\na,MVA\n", "conflicting_rows", "MVA and MW"),
    "series/b.csv": ("time_series_id,series_group\nb,big\n", "bad_choice", "signed_mw"),
    "folds/a.csv": (
        "fold_id,val_start,val_end\na,2025-02-01,2025-01-01\n",
        "reversed_span",
        "`val_end`",
    ),
    "folds/b.csv": (
        "fold_id,val_start,val_end\nlive,2025-01-01,2025-02-01\n",
        "reserved_name",
        "'live'",
    ),
    "effective_capacity/b.csv": (
        "time_series_id,effective_capacity_mw\nb,1e-300\n",
        "tiny_value",
        "1e-13",
    ),
    "effective_capacity/a.csv": (
        "time_series_id,effective_capacity_mw\na,-1\n",
        "out_of_range",
        "at least 0",
    ),
    "event.csv": ("", "misspelt_table", "mean `events`"),
}


def format_local_day(day):
    """A local day's half hours with no offsets, each observation being its number."""
    start = pd.Timestamp(day, tz="Europe/London")
    times = pd.date_range(start, start + pd.DateOffset(days=1), freq="30min", inclusive="left")
    return [f"{time:%Y-%m-%d %H:%M},{number}" for number, time in enumerate(times)]


@pytest.fixture(scope="module")
def invalid(tmp_path_factory):
    days = {
        "spring": format_local_day("2025-03-30"),
        "autumn": format_local_day("2025-10-26"),
        "newest_first": format_local_day("2025-10-26")[::-1],
    }
    files = {name: content for name, (content, _, _) in INVALID_FILES.items()} | {
        f"observations/{name}.csv": OBSERVATION_HEADER
        + "".join(f"{name},{line}\n" for line in lines)
        for name, lines in days.items()
    }
    directory = write_files(tmp_path_factory.mktemp("invalid"), files)
    return ingest(directory, input_timezone={"observations": "Europe/London"})


@pytest.mark.parametrize("file", INVALID_FILES)
def test_invalid_file_is_reported(invalid, file):
    query = "select rule, problem || example || remedy from raw.violations where file = $1"
    ((rule, message),) = invalid.query(query, file)
    assert rule == INVALID_FILES[file][1]
    assert INVALID_FILES[file][2] in message


@pytest.mark.parametrize(
    ("series", "first", "n_periods"),
    [
        ("spring", "2025-03-30", 46),
        ("autumn", "2025-10-25 23:00", 50),
        ("newest_first", "2025-10-25 23:00", 50),
    ],
)
def test_clock_change_days_preserve_observations(invalid, series, first, n_periods):
    query = "select time, power from raw.observations where time_series_id = $1 order by time"
    times = pd.date_range(first, periods=n_periods, freq="30min")
    assert invalid.query(query, series) == list(zip(times, range(n_periods), strict=True))


def test_damaged_parquet_pages_are_reported(tmp_path):
    times = pd.date_range("2025-01-01", periods=100, freq="h")
    write_files(tmp_path, {"observations.parquet": pa.table({"time": times, "power": range(100)})})
    path = tmp_path / "observations.parquet"
    values = pq.read_metadata(path).row_group(0).column(1)
    with path.open("r+b") as file:
        file.seek(values.dictionary_page_offset)
        file.write(bytes(values.total_compressed_size))
    violations = ingest(tmp_path).query("select file, rule from raw.violations")
    assert violations == [("observations.parquet", "unreadable_file")]


def test_subsecond_step_names_series(tmp_path):
    lines = "fast,2025-01-01 00:00:00.2,1\nfast,2025-01-01 00:00:00.4,1\n"
    raw = ingest(write_files(tmp_path, {"observations.csv": OBSERVATION_HEADER + lines}))
    [(rule, example)] = raw.query("select rule, example from raw.violations")
    assert rule == "subsecond_step"
    assert "fast" in example
