"""A period whose length or boundaries a file states is never scored against another period."""

import pandas as pd
import pytest
from ingest_harness import ingest, write_files

START = pd.Timestamp("2025-06-01")
MINUTE = pd.Timedelta(minutes=1)
ORIGIN = "2025-01-01 00:00"
# Half-hours whose hourly means are 2 and 6.
HALF_HOURS = "time,power\n" + "".join(
    f"{START + 30 * number * MINUTE},{power}\n" for number, power in enumerate([1, 3, 5, 7], 1)
)


def format_interval(start_minute, length_minutes):
    start = START + start_minute * MINUTE
    return f"{start:%Y-%m-%d %H:%M} - {start + length_minutes * MINUTE:%Y-%m-%d %H:%M}"


def format_forecasts(labels, powers, header="valid_time"):
    rows = (f"{ORIGIN},{label},{power}\n" for label, power in zip(labels, powers, strict=True))
    return f"power_fcst_init_time,{header},power_fcst\n{''.join(rows)}"


def format_observations(periods):
    return "time,power\n" + "".join(f"{format_interval(*period)},6\n" for period in periods)


def list_violations(raw):
    return raw.query("select rule, remedy from raw.violations")


def list_periods(raw):
    rows = raw.query("select time, period_seconds // 60, power from raw.observations order by 1")
    return [((end - START) / MINUTE - length, length, power) for end, length, power in rows]


HOURLY_FORECASTS = {
    "interval": ([format_interval(0, 60), format_interval(60, 60)], {}),
    "inclusive_end": (["2025-06-01 00:00 - 00:59", "2025-06-01 01:00 - 01:59:59"], {}),
    "period_number": (
        ["2025-06-01,1", "2025-06-01,2"],
        {"columns": {"valid_time": ["Date", "Hour"]}},
    ),
    "setting": (["2025-06-01 00:00", "2025-06-01 01:00"], {"period_minutes": 60}),
}


@pytest.mark.parametrize("name", HOURLY_FORECASTS)
def test_longer_forecast_is_refused_with_working_advice(tmp_path, name):
    labels, options = HOURLY_FORECASTS[name]
    header = "Date,Hour" if "columns" in options else "valid_time"
    files = {
        "observations.csv": HALF_HOURS,
        "forecasts.csv": format_forecasts(labels, [3, 7], header),
    }
    data = write_files(tmp_path / "data", files)
    options = options | {"time_label": "start" if name == "setting" else "end"}
    overrides = {"forecasts.csv": options}
    [(rule, remedy)] = list_violations(ingest(data, file_overrides=overrides))
    assert rule == "no_period_matches"
    assert "Set `step_minutes: 60`" in remedy
    advised = ingest(data, file_overrides=overrides, step_minutes=60)
    assert advised.score_medians() == {"forecasts": (2, 1)}


def test_each_interval_of_a_forecast_has_its_own_length(tmp_path):
    periods = [(0, 30), (0, 60), (60, 15), (75, 15), (105, 15)]
    labels = [format_interval(*period) for period in periods]
    files = {
        "observations.csv": HALF_HOURS,
        "forecasts.csv": format_forecasts(labels, [2, 100, 4, 8, 100]),
    }
    raw = ingest(write_files(tmp_path / "data", files))
    assert list_violations(raw) == []
    assert raw.score_medians() == {"forecasts": (2, 1)}
    assert dict(raw.query("select issue, n_rows from raw.issues")) == {
        "period_mismatch": 1,
        "averaged_forecast": 2,
        "incomplete_period": 1,
    }


@pytest.mark.parametrize("time_label", ["start", "end"])
@pytest.mark.parametrize(
    "periods",
    [
        [(0, 15)],
        [(0, 30), (60, 30), (120, 30)],
        [(0, 15), (15, 15), (30, 15), (45, 15), (60, 60), (120, 15), (135, 15)],
    ],
    ids=["single", "sparse", "brief_change"],
)
def test_observed_energy_is_divided_by_its_stated_length(tmp_path, periods, time_label):
    data = write_files(tmp_path / "data", {"observations.csv": format_observations(periods)})
    raw = ingest(data, units="MWh", time_label=time_label)
    assert list_violations(raw) == []
    assert list_periods(raw) == [(start, length, 360 / length) for start, length in periods]


def test_overlapping_observations_are_refused(tmp_path):
    text = format_observations([(0, 60), (0, 30), (30, 30)])
    raw = ingest(write_files(tmp_path / "data", {"observations.csv": text}))
    assert [rule for rule, _ in list_violations(raw)] == ["overlapping_periods"]


def make_local_days(timezone, first_day):
    """Return the ends of six days with their offsets, and the UTC ends of the days' hours."""
    midnights = pd.date_range(first_day, periods=7, freq="D", tz=timezone)
    hours = pd.date_range(midnights[0], midnights[-1], freq="h")[1:].tz_convert("UTC")
    return midnights[1:], hours


def test_days_with_offsets_are_not_scored_against_utc_days(tmp_path):
    days, hours = make_local_days("Europe/London", "2025-10-23")
    # The index of each hour's local day.
    rows = (f"{hour},{days.searchsorted(hour)}\n" for hour in hours)
    files = {
        "observations.csv": f"time,power\n{''.join(rows)}",
        "forecasts.csv": format_forecasts(days, range(1, 7)),
    }
    data = write_files(tmp_path / "data", files)
    [(rule, remedy)] = list_violations(ingest(data, step_minutes=1440))
    assert rule == "period_boundaries"
    assert "`input_timezone: {forecasts: Europe/London}`" in remedy
    advised = ingest(data, step_minutes=1440, input_timezone={"forecasts": "Europe/London"})
    assert list_violations(advised) == []
    assert advised.score_medians() == {"forecasts": (6, 1)}


def test_observed_days_with_offsets_follow_local_timezone(tmp_path):
    days, hours = make_local_days("America/New_York", "2025-10-30")
    rows = zip(days, [48, 48, 48, 50, 48, 48], strict=True)
    files = {
        "observations.csv": "time,power\n" + "".join(f"{day},{energy}\n" for day, energy in rows),
        "forecasts.csv": format_forecasts(hours, [3] * len(hours)),
    }
    data, units = write_files(tmp_path / "data", files), {"observations": "MWh"}
    [(rule, remedy)] = list_violations(ingest(data, units=units))
    assert (rule, "`local_timezone`" in remedy) == ("unknown_local_days", True)
    advised = ingest(data, units=units, local_timezone="America/New_York")
    assert list_violations(advised) == []
    assert advised.score_medians() == {"forecasts": (6, pytest.approx(1))}


def test_revision_does_not_supersede_another_period_with_its_label(tmp_path):
    header = "time,power,version\n"
    files = {
        "observations/ends.csv": f"{header}2025-06-01 01:00,1,1\n2025-06-01 02:00,2,1\n",
        "observations/starts.csv": f"{header}2025-06-01 02:00,3,2\n2025-06-01 03:00,4,2\n",
    }
    raw = ingest(
        write_files(tmp_path / "data", files),
        revision_column="version",
        file_overrides={"observations/starts.csv": {"time_label": "start"}},
    )
    assert list_periods(raw) == [(0, 60, 1), (60, 60, 2), (120, 60, 3), (180, 60, 4)]
