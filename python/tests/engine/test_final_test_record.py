"""The record identifies forecasts and data sets by their content."""

import json

import duckdb
import pytest

from gridscore.engine.final_test_record import FILE_NAME, Record, ReservedData
from gridscore.errors import GridscoreError

JANUARY, FEBRUARY = "2025-01", "2025-02"
FIRST_READ = {(JANUARY, "day1"): 1, (JANUARY, "day2"): 2}


@pytest.fixture(autouse=True)
def isolate_user_record(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def make_data(*digests, is_live=False):
    """The digest `zeros` is that of a constant day."""
    rows = ", ".join(f"('{JANUARY}', '{each}', {each == 'zeros'}, {is_live})" for each in digests)
    columns = "month, observation_digest, is_constant, has_live_forecast"
    return ReservedData(duckdb.sql(f"from (values {rows}) as days ({columns})"))


def make_scores(name, checksums_by_day, nmae=0.1):
    """A key is a day's month and the digest of its points."""
    checksums = [
        {"month": month, "point_set": point_set, "checksum": checksum, "tolerance": 1e-9}
        for (month, point_set), checksum in checksums_by_day.items()
    ]
    return [
        {
            "experiment_name": name,
            "reserved_months": sorted({month for month, _ in checksums_by_day}),
            "daily_checksums": checksums,
            "n_points": 4,
            "nmae": nmae,
            "ncrps": nmae,
            "ntwcrps": None,
        }
    ]


@pytest.mark.parametrize(
    ("name", "checksums", "expected"),
    [
        ("champion", FIRST_READ, []),
        ("renamed_copy", FIRST_READ, []),
        ("champion", FIRST_READ | {(FEBRUARY, "day3"): 3}, []),
        ("champion", {(JANUARY, "day1"): 1 + 1e-12, (JANUARY, "day2_completed"): 5}, []),
        ("champion", FIRST_READ | {(JANUARY, "day2"): 2.001}, [JANUARY]),
        ("champion", {(JANUARY, "other_points"): 1}, [JANUARY]),
    ],
)
def test_month_is_spent_only_for_other_forecast(tmp_path, name, checksums, expected):
    data = make_data("day1")
    Record(tmp_path / "first").append_read("champion", make_scores("champion", FIRST_READ), data)
    history = Record(tmp_path / "second").load_history(data)
    assert history.get_spent_months(name, make_scores(name, checksums)) == expected


@pytest.mark.parametrize(
    ("digests", "expected_count"), [(["day1", "revised", "added"], 1), (["other", "zeros"], 0)]
)
def test_user_record_applies_only_to_same_data_set(tmp_path, digests, expected_count):
    Record(tmp_path / "first").append_read("a", [], make_data("day1", "day2", "zeros"))
    history = Record(tmp_path / "second").load_history(make_data(*digests))
    assert len(history.reads) == expected_count


def test_record_path_replaces_user_record(tmp_path):
    path, data = tmp_path / "shared" / "reads.jsonl", make_data("day1")
    for expected_count, name in enumerate(["first", "first", "second"], 1):
        history = Record(tmp_path / name, path).append_read("a", [], data)
        assert len(history.reads) == expected_count
    assert not (tmp_path / "state").exists()


@pytest.mark.parametrize(("nmae", "expected"), [(0.1, []), (0.2, [JANUARY])])
def test_entries_of_earlier_releases_are_read(tmp_path, nmae, expected):
    [score] = make_scores("a", FIRST_READ)
    del score["daily_checksums"]
    entries = [
        {"read_at": "2025-03-01 00:00:00", "scores": [{"experiment_name": "a", "nmae": 0.3}]},
        {"read_at": "2025-04-01 00:00:00", "champion": "a", "scores": [score]},
    ]
    (tmp_path / FILE_NAME).write_text("".join(f"{json.dumps(each)}\n" for each in entries))
    history = Record(tmp_path).load_history(make_data("day1"))
    assert history.reads == entries
    assert history.get_spent_months("a", make_scores("a", FIRST_READ, nmae)) == expected


def test_monitored_months_outlast_live_forecasts(tmp_path):
    for _ in range(2):
        Record(tmp_path / "first").append_monitored_months(make_data("day1", is_live=True))
    assert len((tmp_path / "first" / "monitoring_reads.jsonl").read_text().splitlines()) == 1
    record = Record(tmp_path / "second")
    assert record.load_history(make_data("day1")).monitored_months == [JANUARY]
    assert record.load_history(make_data("other")).monitored_months == []


def test_damaged_line_is_reported(tmp_path):
    (tmp_path / FILE_NAME).write_text('{"read_at": "", "scores": []}\n{"read_at')
    with pytest.raises(GridscoreError, match=f"Line 2 of .*{FILE_NAME}"):
        Record(tmp_path).load_history(make_data("day1"))
