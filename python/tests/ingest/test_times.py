"""Parsing of times that are text."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from ingest_harness import parse_time

from gridscore.ingest.times import TimeParser


def parse_times(texts, timezone, date_order):
    return TimeParser(timezone, date_order).parse_texts(texts)


def parse_one(text, timezone="UTC", date_order=None):
    (row,) = parse_times([text], timezone, date_order).to_pylist()
    return row


@pytest.mark.parametrize(
    "text",
    [
        "2025-06-01T14:30:00Z",
        "2025-06-01 15:30+01:00",
        "2025-06-01 09:00:00,000 -0530",
        "2025-06-01T15:30+01:00[Europe/London]",
        "2025-06-01T15:30[Europe/London]",
        "2025-06-01 10:30 America/New_York",
        "2025-06-01 23:30 JST",
        "01JUN2025:10:30:00 (EDT)",
        "June 1st, 2025 - 14:30 UTC",
        "2025-06-01 15:30:00 BST+0100",
        "2025-06-01 16:30 GMT+2",
        "2025/06/01 15:30 BST",
        "2025.6.1 16.30 cest",
        "20250601T1430Z",
        "202506011430 UTC",
        "Sun, 01 Jun 2025 14:30:00 GMT",
        "June 1, 2025 2:30 PM UTC",
        "1748788200",
        "1748788200000",
    ],
)
def test_instant_ignores_timezone_setting(text):
    row = parse_one(text, "Asia/Tokyo")
    assert row["earlier"] == row["later"] == parse_time("2025-06-01 14:30")


@pytest.mark.parametrize(
    "text",
    [
        "2025-02-30",
        "2025-06-01 24:01",
        "2025-06-01 13:00 PM",
        "2025-06-01 10:60",
        "12345",
        "now",
        "2025-06-01 10:00 CST",
        "2025-06-01 10:00[Europe/Nowhere]",
    ],
)
def test_invalid_time_has_no_row(text):
    assert parse_times([text], "UTC", None).num_rows == 0


@pytest.mark.parametrize("text", ["9999-12-31 24:00", "0001-01-01 00:00", "31/12/9999"])
def test_year_out_of_range_has_no_wall_time(text):
    assert parse_one(text, "Europe/London")["wall_time"] is None


def test_ambiguous_date_has_row_for_each_order():
    rows = parse_times(["01-02-03"], "UTC", None).to_pylist()
    assert {row["date_order"]: row["earlier"] for row in rows} == {
        "day_first": datetime(2003, 2, 1),
        "month_first": datetime(2003, 1, 2),
        "year_first": datetime(2001, 2, 3),
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2025-03-30", "2025-03-30 22:59:59.999999"),
        ("2025-06-30 UTC", "2025-06-30 23:59:59.999999"),
    ],
)
def test_date_ends_at_next_midnight(text, expected):
    assert parse_one(text, "Europe/London")["day_end"] == parse_time(expected)


@pytest.mark.parametrize("timezone", ["Europe/London", "America/Santiago", "Australia/Lord_Howe"])
def test_local_times_invert_conversion_from_utc(timezone):
    instants_by_text = {}
    for step in range(365 * 48):
        instant = datetime(2025, 1, 1) + step * timedelta(minutes=30)
        local = instant.replace(tzinfo=UTC).astimezone(ZoneInfo(timezone))
        instants_by_text.setdefault(f"{local:%Y-%m-%d %H:%M}", set()).add(instant)
    rows = parse_times(instants_by_text, timezone, None).to_pylist()
    assert {row["text"]: {row["earlier"], row["later"]} for row in rows} == instants_by_text
