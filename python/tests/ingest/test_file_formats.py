"""From bytes to rows: encodings, archives, workbooks, rows that are not data, and the limits."""

import gzip
import io
import json
import struct
import zipfile
import zlib
from datetime import date, datetime, time, timedelta

import deltalake
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from ingest_harness import KEYS, OBSERVATION_HEADER, POINT, ingest, make_workbook, write_files

HEADER = f"{KEYS},p10,p90\n"
FIRST, SECOND = "Bé 7,2025-01-13,2025-01-13 00:30,1,2\n", "Bé 7,2025-01-13,2025-01-13 01:00,3,4\n"
PLAIN = HEADER + FIRST + SECOND
OBSERVATIONS = f"{OBSERVATION_HEADER}Bé 7,2025-01-13 00:30,1\nBé 7,2025-01-13 01:00,1\n"


def make_zip(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def make_parquet(id_):
    buffer = io.BytesIO()
    times = {"power_fcst_init_time": ["2025-01-13"] * 2}
    times["valid_time"] = ["2025-01-13 00:30", "2025-01-13 01:00"]
    table = pa.table({"time_series_id": [id_] * 2, **times, "p10": [1, 3], "p90": [2, 4]})
    pq.write_table(table, buffer)
    return buffer.getvalue()


SHEET = [
    ["Forecast\nreport"],
    [],
    HEADER.strip().split(","),
    ["Bé 7", date(2025, 1, 13), datetime(2025, 1, 13, 0, 29, 59, 900_000), 1, 2],
    ["Bé 7", 45670, 45670 + 1 / 24, 3, "4"],
    ["Total", "", "", 4, 6],
]
# Each holds the values of PLAIN, and this many rows that are not data.
EQUIVALENT_FILES = {
    "plain.csv": (PLAIN, 0),
    "quoted_title.csv": (f'"Report\nof\nJanuary",,\n{PLAIN}', 0),
    "open_quote.csv": (f'Site,"North\n{PLAIN}', 0),
    "doubled_line_ends.csv": (PLAIN.replace("\n", "\r\r\n"), 0),
    "carriage_returns.csv": (f"Title\n{PLAIN}End".replace("\n", "\r"), 1),
    "units.csv": (f"{HEADER},UTC,UTC,MW,MW\n\n{FIRST}{SECOND}", 1),
    "total.csv.gz": (f"{PLAIN}Total,,,4,6\n\nCopyright 2025, a, b, c, d, e\n", 2),
    "trailer.csv": (f'{PLAIN}C,"END OF REPORT",4\n', 1),
    "fence.csv": (f"```csv\n{PLAIN}```\n", 1),
    "joined.csv": (f"\ufeff{HEADER}{FIRST}\ufeff{HEADER}{SECOND}", 0),
    "multiline_fields.csv": (f'{HEADER[:-1]},"A\nnote"\n{FIRST}{SECOND[:-1]},"a\nb\nc"\n', 0),
    "no_break_space.csv": (HEADER + FIRST.replace("Bé 7", "\tBé\xa07\xa0\0") + SECOND, 0),
    "full_width.csv": (
        HEADER + (FIRST + SECOND).translate({48 + n: 0xFF10 + n for n in range(10)}),
        0,
    ),
    "utf_16.csv": (f"\ufeff{PLAIN}".encode("utf-16-be"), 0),
    "cp850.csv.gz": (PLAIN.encode("cp850"), 0),
    "binary_id.parquet": (make_parquet("Bé 7".encode()), 0),
    "zipped.csv.zip": (make_zip({"export.csv": PLAIN, "__MACOSX/._export.csv": "x"}), 0),
    "parts.zip": (make_zip({"1/part-0.csv": HEADER + FIRST, "2/part-0.csv": HEADER + SECOND}), 0),
    "zipped_parquet.zip": (make_zip({"../../a.parquet": make_parquet("Bé 7")}), 0),
    "workbook.xlsx": (make_workbook(Data=SHEET), 1),
    "second_sheet.zip": (make_zip({"a.xlsx": make_workbook(Notes=[["x"]], Data=SHEET[:-1])}), 0),
}
SETTINGS = {
    "forecasts/utf_16.csv": {"encoding": "utf-16"},
    "forecasts/cp850.csv.gz": {"encoding": "cp850"},
    "forecasts/second_sheet.zip/a.xlsx": {"sheet_name": "data", "encoding": "utf-16"},
}


def make_damaged_gzip():
    """Change one digit of a stored block, so that only the checksum shows it."""
    return gzip.compress((PLAIN + SECOND * 500 + FIRST).encode(), 0)[::-1].replace(
        b"2,1", b"2,9", 1
    )[::-1]


# The rule that each breaks, and words of its message.
INVALID_FILES = {
    "swapped.csv": (f"{HEADER}{FIRST}{KEYS},p90,p10\n{SECOND}", "different_header", "Split"),
    "swapped_first.csv": (f"{HEADER}{KEYS},p90,p10\n{SECOND}", "different_header", "p90"),
    "note_inside.csv": (f"{HEADER}{FIRST}x,2025-01-13,soon,,\n{SECOND}", "bad_time", "'soon'"),
    "last_row_without_time.csv": (f"{PLAIN}x,2025-01-13,,5,6\n", "missing_value", "valid_time"),
    "truncated.csv": (f"{PLAIN}x,2025-01-13,2025-0", "bad_time", "'2025-0'"),
    "long_cell.csv": (f"{PLAIN}{POINT},1,{'2' * 3_000_000}\n{SECOND}", "over_limit", "2 MB"),
    "long_first_cell.csv": (f"{HEADER}{POINT},1,{'2' * 3_000_000}\n", "over_limit", "2 MB"),
    "nested.zip": (make_zip({"a.zip": make_zip({"a.csv": PLAIN})}), "over_limit", "a.zip"),
    "deep.zip": (make_zip({"a/" * 40 + "a.csv": PLAIN}), "over_limit", "32"),
    "no_table.zip": (make_zip({"a.pdf": "x"}), "empty_file", "no table"),
    "truncated.zip": (make_zip({"a.csv": PLAIN})[:-30], "unreadable_file", "zip"),
    "text.xlsx": (PLAIN, "unreadable_file", "extension"),
    "two_sheets.xlsx": (make_workbook(A=SHEET, B=SHEET), "unknown_sheet", "`A`, `B`"),
}


@pytest.fixture(scope="module")
def raw(tmp_path_factory):
    files = {name: each[0] for name, each in (EQUIVALENT_FILES | INVALID_FILES).items()}
    directory = write_files(tmp_path_factory.mktemp("formats") / "forecasts", files).parent
    (directory / "forecasts/checksum.csv.gz").write_bytes(make_damaged_gzip())
    write_files(directory, {"observations.csv": OBSERVATIONS})
    return ingest(directory, file_overrides=SETTINGS)


@pytest.mark.parametrize("name", EQUIVALENT_FILES)
def test_format_gives_rows_of_plain_file(raw, name):
    path, columns = f"forecasts/{name}", ["time_series_id", "valid_time", "power_fcst"]
    assert raw.query("from raw.violations where starts_with(file, $1)", path) == []
    assert raw.read_forecast_rows(name.split(".")[0], columns) == [
        ("Bé 7", datetime(2025, 1, 13, *clock), value)
        for clock, value in [((0, 30), 1), ((0, 30), 2), ((1, 0), 3), ((1, 0), 4)]
    ]
    query = "select n_rows from raw.issues where issue = 'non_data_row' and file = $1"
    assert sum(count for (count,) in raw.query(query, path)) == EQUIVALENT_FILES[name][1]


@pytest.mark.parametrize("name", [*INVALID_FILES, "checksum.csv.gz"])
def test_invalid_file_is_reported(raw, name):
    _, expected_rule, words = INVALID_FILES.get(name, (None, "unreadable_file", "CRC"))
    query = "select rule, problem || example || remedy from raw.violations where file = $1"
    ((rule, message),) = raw.query(query, f"forecasts/{name}")
    assert rule == expected_rule
    assert words in message


def test_expansion_past_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("gridscore.ingest.limits._UNCHECKED_EXPANSION_BYTES", 1_000_000)
    text = PLAIN + "\n" * 5_000_000
    files = {"forecasts/a.csv.gz": text, "forecasts/b.zip": make_zip({"b.csv": text})}
    raw = ingest(write_files(tmp_path, files | {"observations.csv": OBSERVATIONS}))
    assert raw.query("select file, rule from raw.violations order by file") == [
        (name, "over_limit") for name in files
    ]


def test_workbook_keeps_ids_precision_and_clock_times(tmp_path):
    day = date(2025, 1, 13)
    rows = [
        ["time_series_id", "Day", "Clock", "power"],
        [7, day, time(22), 1.234],
        [7, day, time(23), "#DIV/0!"],
        [7, day, timedelta(hours=24), 1 / 3e9],
    ]
    write_files(tmp_path, {"observations.xlsx": make_workbook(Sheet1=rows)})
    raw = ingest(tmp_path, columns={"observations": {"time": ["Day", "Clock"]}}, decimal_mark=",")
    assert raw.query("select time_series_id, time, power from raw.observations order by time") == [
        ("7", datetime(2025, 1, 13, 22), 1.234),
        ("7", datetime(2025, 1, 14), 1 / 3e9),
    ]


def test_na_values_match_text_and_numbers(tmp_path):
    values = ["1,5", " nd", "n.a.", "n.a.", "-9999,0", "#DIV/0!"]
    lines = [f"ND;2025-01-13 0{hour}:00;{value}\n" for hour, value in enumerate(values)]
    times = {name: [datetime(2025, 1, 13)] * 2 for name in ("power_fcst_init_time", "valid_time")}
    members = {"ensemble_member": [0, 1], "power_fcst": pa.array([2, -999.9], pa.float32())}
    files = {
        "observations.csv": "time_series_id;time;power\n" + "".join(lines),
        "forecasts/a.parquet": pa.table({"time_series_id": ["ND"] * 2, **times, **members}),
    }
    raw = ingest(write_files(tmp_path, files), na_values=["ND", "n.a.", -9999, -999.9])
    assert raw.query("select time_series_id, power from raw.observations") == [("ND", 1.5)]
    assert raw.query("select issue, n_rows from raw.issues") == [("missing_reading", 5)]
    rows = raw.read_forecast_rows("a", ["ensemble_member", "power_fcst"])
    assert rows == [(0, 2), (1, pytest.approx(float("nan"), nan_ok=True))]


def test_name_of_archive_gives_origin(tmp_path):
    run = make_zip({"export.csv": "valid_time,p50\n2025-01-13 00:30,1\n"})
    files = {f"forecasts/vendor/2025011{day}.zip": run for day in (1, 2)}
    write_files(tmp_path, files | {"observations.csv": OBSERVATIONS})
    raw = ingest(tmp_path, filename_pattern="{power_fcst_init_time}.zip")
    origins = raw.read_forecast_rows("vendor", ["power_fcst_init_time"])
    assert origins == [(datetime(2025, 1, day),) for day in (11, 12)]


def test_changed_archive_is_unpacked_again(tmp_path):
    for power in (1, 2):
        text = f"{OBSERVATION_HEADER}a,2025-01-13,{power}\n"
        directory = write_files(tmp_path / "data", {"observations.zip": make_zip({"a.csv": text})})
        raw = ingest(directory, tmp_path / "out")
        assert raw.query("select power from raw.observations") == [(power,)]


def write_delta_with_deletions(directory):
    """Mark the first row deleted, in the Delta protocol's format, which deltalake cannot write."""
    table = pa.table({"experiment_name": ["a", "b"]})
    deltalake.write_deltalake(
        directory, table, configuration={"delta.enableDeletionVectors": "true"}
    )
    # The magic number, then one 32-bit roaring bitmap that holds the one value 0.
    bitmap = struct.pack("<IQIIIHHIH", 1681511377, 1, 0, 12346, 1, 0, 0, 16, 0)
    vector = directory / "deleted.bin"
    vector.write_bytes(
        struct.pack(">BI", 1, len(bitmap)) + bitmap + struct.pack(">I", zlib.crc32(bitmap))
    )
    log = next((directory / "_delta_log").glob("*.json"))
    actions = [json.loads(line) for line in log.read_text().splitlines()]
    next(action["add"] for action in actions if "add" in action)["deletionVector"] = {
        "storageType": "p",
        "pathOrInlineDv": vector.as_uri(),
        "offset": 1,
        "sizeInBytes": len(bitmap),
        "cardinality": 1,
    }
    log.write_text("\n".join(map(json.dumps, actions)))


def test_delta_deletion_vectors_and_column_mapping_are_applied(tmp_path):
    write_delta_with_deletions(tmp_path / "experiments")
    mapped = {"delta.columnMapping.mode": "name"}
    table = pa.table({"time_series_id": ["a"], "time": [datetime(2025, 1, 13)], "power": [5.0]})
    deltalake.write_deltalake(
        tmp_path / "observations", table, partition_by=["time_series_id"], configuration=mapped
    )
    raw = ingest(tmp_path)
    assert raw.query("from raw.violations") == []
    assert raw.query("select experiment_name from raw.experiments") == [("b",)]
    assert raw.query("select time_series_id, power from raw.observations") == [("a", 5)]
