"""Each observation's length, and the averages over longer periods."""

import numpy as np
import pandas as pd
import pytest
from ingest_harness import ingest, write_files

START = pd.Timestamp("2025-06-01")
MINUTE = pd.Timedelta(minutes=1)


def make_series(series_id, minutes, power=1.0):
    times = START + np.asarray(minutes) * MINUTE
    return pd.DataFrame({"time_series_id": series_id, "time": times, "power": power})


def ingest_frames(directory, frames, **settings):
    text = pd.concat(frames).to_csv(index=False)
    raw = ingest(write_files(directory / "data", {"observations.csv": text}), **settings)
    assert raw.query("select problem, example from raw.violations") == []
    return raw


def get_observations(raw, series_id):
    query = "from raw.observations where time_series_id = $1 order by time"
    return raw.connection.execute(query, [series_id]).df()


# The start and the length, in minutes, of each period. Gaps between periods are missing rows.
HOURS = [(60 * hour, 60) for hour in range(24)]
QUARTERS = [(15 * quarter, 15) for quarter in range(96)]


def delay_periods(periods, minutes):
    return [(start + minutes, length) for start, length in periods]


PERIODS = {
    "shortens": HOURS + delay_periods(QUARTERS, 1440),
    "lengthens": QUARTERS + delay_periods(HOURS, 1440),
    "shortens_at_end": HOURS + delay_periods(QUARTERS[:8], 1440),
    "changes_back": QUARTERS + delay_periods(HOURS, 1440) + delay_periods(QUARTERS, 2880),
    "missing_before_change": HOURS[:21] + HOURS[22:] + delay_periods(QUARTERS, 1440),
    "missing_after_change": HOURS + delay_periods(QUARTERS[:2] + QUARTERS[3:], 1440),
    "outage_then_shorter": HOURS + delay_periods(QUARTERS, 2895),
    "outage_then_longer": QUARTERS[:-2] + delay_periods(HOURS, 2880),
    "alternate_rows_missing": QUARTERS[:40] + QUARTERS[40:60:2] + QUARTERS[60:],
    "phase_moves": HOURS + delay_periods(HOURS, 1470) + delay_periods(HOURS, 2910),
    "days_then_hours": [(1440 * day, 1440) for day in range(30)] + delay_periods(HOURS, 43200),
}


@pytest.mark.parametrize("time_label", ["start", "end"])
def test_each_observation_has_its_own_length(tmp_path, time_label):
    frames = [
        make_series(name, [start + (time_label == "end") * length for start, length in periods])
        for name, periods in PERIODS.items()
    ]
    raw = ingest_frames(tmp_path, frames, time_label=time_label)
    for name, periods in PERIODS.items():
        actual = get_observations(raw, name)
        lengths = actual["period_seconds"] / 60
        starts = (actual["time"] - START) / MINUTE - lengths
        assert list(zip(starts, lengths, strict=True)) == periods, name
        assert list(actual["nominal_seconds"]) == list(actual["period_seconds"])


def test_extra_rows_are_weighted_into_the_series_step(tmp_path):
    regular = make_series("a", range(0, 300, 30), 10.0)
    # It takes over the last 10 minutes of the half-hour from 02:30.
    extra = make_series("a", [170], 40.0)
    raw = ingest_frames(tmp_path, [regular, extra], time_label="start")
    actual = get_observations(raw, "a")
    assert list(actual["power"]) == pytest.approx([10] * 5 + [20] + [10] * 4)
    assert set(actual["period_seconds"]) == {1800}
    assert raw.query("select issue, n_rows from raw.issues") == [("irregular_step", 2)]


def test_jittered_and_patternless_times_fill_their_periods(tmp_path):
    jitter = np.random.default_rng(1).integers(-2, 3, 145) / 60
    frames = [
        make_series("jittered", np.arange(145) * 5 + jitter, 0.1),
        make_series("patternless", [0, 10, 15, 45, 60], [6.0, 12, 2, 4, 9]),
    ]
    raw = ingest_frames(tmp_path, frames, time_label="start", step_minutes=60)
    assert list(get_observations(raw, "jittered")["power"]) == [0.1] * 12
    # (6 x 10 + 12 x 5 + 2 x 30 + 4 x 15) / 60
    assert list(get_observations(raw, "patternless")["power"]) == pytest.approx([4, 9])


@pytest.mark.parametrize("time_label", ["start", "end"])
def test_daily_energy_is_divided_by_the_hours_of_its_day(tmp_path, time_label):
    days = pd.date_range("2025-03-29", periods=3) + pd.Timedelta(days=int(time_label == "end"))
    frame = pd.DataFrame({"time_series_id": "a", "time": days, "power": [48, 46, 48]})
    settings = {"input_timezone": "Europe/London", "units": {"observations": "MWh"}}
    actual = get_observations(
        ingest_frames(tmp_path, [frame], time_label=time_label, **settings), "a"
    )
    assert list(actual["period_seconds"] / 3600) == [24, 23, 24]
    assert list(actual["power"]) == pytest.approx([2, 2, 2])
    assert set(actual["nominal_seconds"]) == {86400}


def test_utc_days_stay_whole_beside_local_forecasts(tmp_path):
    days = pd.date_range("2025-03-28", periods=5, tz="UTC")
    frame = pd.DataFrame({"time_series_id": "a", "time": days, "power": 1})
    raw = ingest_frames(tmp_path, [frame], time_label="start", input_timezone="Europe/London")
    assert set(get_observations(raw, "a")["period_seconds"]) == {86400}


def test_incomplete_period_is_counted_under_its_own_file(tmp_path):
    frames = {"first": make_series("a", [0, 0]), "second": make_series("a", [60, 90, 120, 150])}
    files = {f"observations/{name}.csv": each.to_csv(index=False) for name, each in frames.items()}
    raw = ingest(write_files(tmp_path / "data", files), step_minutes=60, time_label="start")
    assert raw.query("select issue, file, n_rows from raw.issues order by all") == [
        ("incomplete_period", "observations/first.csv", 1),
        ("repeated_reading", "observations/first.csv", 1),
    ]


def test_files_of_one_series_may_differ_in_label(tmp_path):
    files = {
        "observations/old.csv": make_series("a", [0, 60, 120], [1, 2, 3]).to_csv(index=False),
        "observations/new.csv": make_series("a", [180, 240], [3, 4]).to_csv(index=False),
    }
    overrides = {"observations/old.csv": {"time_label": "start"}}
    raw = ingest(write_files(tmp_path / "data", files), file_overrides=overrides)
    actual = get_observations(raw, "a")
    assert list((actual["time"] - START) / MINUTE) == [60, 120, 180, 240]
    assert list(actual["power"]) == [1, 2, 3, 4]
    assert raw.query("select issue, n_rows from raw.issues") == [("repeated_reading", 1)]


def simulate_periods(generator, start):
    """Return four days of periods in UTC, whose step may change, with missing and split ones."""
    first_step, second_step = generator.choice([5, 10, 15, 30], 2)
    lengths = np.repeat([first_step, second_step], [2880 // first_step, 2880 // second_step])
    starts = np.cumsum(lengths) - lengths
    is_clear = np.minimum(starts % 2880, -starts % 2880) > 300
    rows = []
    for index, (minute, length) in enumerate(zip(starts, lengths, strict=True)):
        draw = generator.random() if is_clear[index] and index % 3 == 0 else 1
        if draw < 0.03:
            cut = generator.integers(1, length)
            rows += [(minute, cut), (minute + cut, length - cut)]
        elif draw > 0.04:
            rows.append((minute, length))
    periods = pd.DataFrame(rows, columns=["minute", "length"])
    return periods.assign(
        start=start + periods["minute"] * MINUTE,
        end=start + (periods["minute"] + periods["length"]) * MINUTE,
        power=generator.normal(10, 5, len(periods)),
    )


def compute_expected_means(periods, timezone, step_minutes):
    """Spread each value over its minutes, and let pandas average the complete periods."""
    repeated = periods.loc[periods.index.repeat(periods["length"])]
    times = repeated["start"] + repeated.groupby(level=0).cumcount() * MINUTE
    by_minute = pd.Series(repeated["power"].to_numpy(), pd.DatetimeIndex(times))
    frequency = pd.offsets.Day() if step_minutes == 1440 else pd.offsets.Minute(step_minutes)
    means = by_minute.tz_convert(timezone).resample(frequency).agg(["mean", "count"])
    means["time"] = (means.index + frequency).tz_convert(None)
    means["minutes"] = (means.index + frequency - means.index) / MINUTE
    return means[means["count"] == means["minutes"]]


@pytest.mark.parametrize(
    ("seed", "timezone", "first_day", "step_minutes", "time_label"),
    [
        (1, "UTC", "2025-06-01", 30, "end"),
        (2, "Asia/Kolkata", "2025-06-01", 60, "start"),
        (3, "Europe/Berlin", "2025-10-24", 60, "end"),
        (4, "Europe/London", "2025-10-24", 1440, "start"),
        (5, "America/New_York", "2025-03-07", 1440, "end"),
        (6, "Australia/Adelaide", "2025-04-04", 1440, "start"),
    ],
)
def test_averages_match_pandas(tmp_path, seed, timezone, first_day, step_minutes, time_label):
    generator = np.random.default_rng(seed)
    start = pd.Timestamp(first_day, tz="UTC")
    series = {f"s{number}": simulate_periods(generator, start) for number in range(8)}
    frames = [
        pd.DataFrame({"time_series_id": name, "time": each[time_label], "power": each["power"]})
        for name, each in series.items()
    ]
    settings = {"input_timezone": timezone, "step_minutes": step_minutes, "time_label": time_label}
    raw = ingest_frames(tmp_path, frames, **settings)
    period_count = 0
    for name, periods in series.items():
        expected = compute_expected_means(periods, timezone, step_minutes)
        actual = get_observations(raw, name)
        assert list(actual["time"]) == list(expected["time"])
        assert list(actual["power"]) == pytest.approx(list(expected["mean"]))
        assert list(actual["period_seconds"] / 60) == list(expected["minutes"])
        period_count += len(expected)
    assert period_count >= 8
    [(used_count,)] = raw.query(
        "select count_if(time <= period_end) from raw.averaged_observations"
    )
    [(left_out_count,)] = raw.query(
        "select sum(n_rows) from raw.issues where issue = 'incomplete_period'"
    )
    # At a step of 30 minutes, regular half-hours are not averaged.
    if step_minutes > 30:
        assert used_count + left_out_count == sum(map(len, frames))
