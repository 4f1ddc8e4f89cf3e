"""A region's own Easter and weekend, from the kernels to the baselines' analogue days."""

from datetime import date

import pandas as pd
import pytest

from gridscore.kernels.holiday_calendar import get_easter_sunday, list_weekend_days
from harness import write_tables


@pytest.mark.parametrize(
    ("region", "year", "expected"),
    [
        ("GR", 2024, date(2024, 5, 5)),
        ("CY", 2023, date(2023, 4, 16)),
        ("GR", 2025, date(2025, 4, 20)),
        ("UA", 2021, date(2021, 5, 2)),
        # Its May bank holiday fell on Orthodox Easter Monday.
        ("GB-SCT", 2024, date(2024, 3, 31)),
        # Passover ended on Easter Monday.
        ("IL", 2017, None),
        ("JP", 2024, None),
    ],
)
def test_easter_follows_region(region, year, expected):
    assert get_easter_sunday(region, year) == expected


@pytest.mark.parametrize(
    ("region", "year", "expected"),
    [("GR", 2024, {6, 7}), ("IL", 2024, {5, 6}), ("AE", 2021, {5, 6}), ("AE", 2023, {6, 7})],
)
def test_weekend_follows_region(region, year, expected):
    days = list_weekend_days(region, year)
    assert {day.isoweekday() for day in days} == expected
    assert len(days) in (104, 105, 106)


@pytest.fixture(scope="module")
def build_calendar(build, tmp_path_factory):
    times = pd.date_range("2024-04-01", "2024-06-30", freq="12h")
    observations = {"time_series_id": "a", "time": times, "power": range(len(times))}
    directory = write_tables(tmp_path_factory.mktemp("calendar"), observations=observations)
    models = ["+int_holiday_analogue_days", "+int_calendar_periods"]
    return lambda region: build(directory, models, holiday_region=region).assert_success()


def list_analogues(built, day):
    sql = "select local_date - lag_days::int from int_holiday_analogue_days where local_date = ?"
    return sorted(built.query(sql, day).iloc[:, 0].astype(str), reverse=True)


def test_greek_easter_draws_on_earlier_orthodox_easters(build_calendar):
    analogues = list_analogues(build_calendar("GR"), "2024-05-06")
    # Easter Monday of 2023 and 2022.
    assert {"2023-04-17", "2022-04-25"} <= set(analogues)


def test_israeli_holiday_draws_on_saturdays(build_calendar):
    built = build_calendar("IL")
    # Shavuot, a Wednesday.
    assert list_analogues(built, "2024-06-12")[:3] == ["2024-06-08", "2024-06-01", "2024-05-25"]
    assert list_analogues(built, "2024-06-16")[:3] == ["2024-06-09", "2024-06-02", "2024-05-26"]
    weekend = built.query("select isodow(local_date) from int_calendar_periods where is_weekend")
    assert set(weekend.iloc[:, 0]) == {5, 6}
