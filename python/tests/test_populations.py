"""Population flags on known dates, weather and events, from one simulated directory."""

import numpy as np
import pandas as pd
import pytest
from pvlib.clearsky import haurwitz
from pvlib.solarposition import get_solarposition

from harness import write_tables

MODELS = ["+int_ensemble_aggregates", "+int_populations"]
LATITUDE, LONGITUDE = 52.48, -1.84
HALF_HOUR = pd.Timedelta("30min")
HOLDOUT = "2025-01-10"
ORIGIN_POPULATIONS = {
    "2024-05-01 10:00": {"cold_start"},
    "2024-05-01 10:30": {"cold_start", "switching_in_inputs"},
    "2024-05-15 11:00": {"cold_start", "switching_in_inputs"},
    "2024-05-15 11:30": {"cold_start"},
    "2024-08-05 00:00": {"cold_start", "switching_in_inputs"},
    "2024-12-31 23:30": {"cold_start"},
    "2025-01-01 00:00": set(),
}


def make_period_ends(first, last, step="30min"):
    return pd.date_range(first, last, freq=step)


def compute_clear_sky(hour_ends):
    """Return each hour's mean clear-sky irradiance, by pvlib's full algorithm."""
    minutes = [hour_ends - pd.Timedelta(minutes=back) for back in range(5, 60, 10)]
    sun = [get_solarposition(times.tz_localize("UTC"), LATITUDE, LONGITUDE) for times in minutes]
    return np.mean([haurwitz(each["apparent_zenith"])["ghi"] for each in sun], axis=0)


def make_hourly_weather():
    """Return shared weather: a sky just clear enough, one just too dull, and a cold night."""
    clear = make_period_ends("2024-06-10 01:00", "2024-06-11", "h").append(
        make_period_ends("2024-07-10 01:00", "2024-07-11", "h")
    )
    dull = make_period_ends("2024-06-11 01:00", "2024-06-12", "h")
    night = {"01:00": 3.0, "02:00": 3.1, "04:00": -1.0, "12:00": -1.0}
    return [
        pd.DataFrame(
            {"time": clear, "ghi_wm2": 0.91 * compute_clear_sky(clear), "temperature_c": 15.0}
        ),
        pd.DataFrame(
            {"time": dull, "ghi_wm2": 0.89 * compute_clear_sky(dull), "temperature_c": 15.0}
        ),
        pd.DataFrame(
            {
                "time": pd.to_datetime([f"2024-02-01 {hour}" for hour in night]),
                "temperature_c": list(night.values()),
            }
        ),
    ]


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    times = {
        "plain": make_period_ends("2024-01-01 00:30", "2025-01-20"),
        "located": make_period_ends("2024-01-01 00:30", "2025-01-20"),
        "solar": make_period_ends("2025-01-09 09:00", "2025-01-10 12:00"),
        "daily": make_period_ends("2024-03-01", "2024-07-01", "D"),
        "weekly": make_period_ends("2024-01-01", "2024-12-31", "7D"),
    }
    observations = pd.concat(
        pd.DataFrame(
            {"time_series_id": name, "time": stamps, "power": np.arange(len(stamps)) + 1.0}
        )
        for name, stamps in times.items()
    )
    # The larger shapes lie in the holdout, and would raise the top third if they were read.
    unit_shape = pd.DataFrame(
        {
            "time_series_id": "solar",
            "time": make_period_ends("2025-01-09 09:00", "2025-01-09 12:30").append(
                make_period_ends("2025-01-10 09:00", "2025-01-10 12:00")
            ),
            "pv_unit_shape": [0, 0, 0.1, 0.2, 0.3, 0.6, 0.5, 0.4] + [0.9] * 7,
        }
    )
    events = pd.DataFrame(
        [
            ("plain", "switching", "2024-05-01 10:00", "2024-05-01 11:00"),
            ("plain", "switching", "2024-05-01 10:30", "2024-05-01 11:30"),
            ("plain", "switching", "2024-08-01 00:00", "2024-08-01 00:30"),
            ("plain", "load_shift", "2024-09-01 00:00", "2024-09-02 00:00"),
            ("located", "hard_example", "2024-10-01 17:00", "2024-10-01 18:00"),
        ],
        columns=["time_series_id", "event_type", "start_time", "end_time"],
    )
    origins = pd.to_datetime(list(ORIGIN_POPULATIONS))
    directory = write_tables(
        tmp_path_factory.mktemp("populations"),
        observations=observations,
        series={
            "time_series_id": ["located", "daily"],
            "latitude": LATITUDE,
            "longitude": LONGITUDE,
        },
        weather=pd.concat([*make_hourly_weather(), unit_shape]),
        events=events,
        forecasts={
            "time_series_id": "plain",
            "power_fcst_init_time": origins,
            "valid_time": origins + pd.Timedelta("2D"),
            "power_fcst": 1.0,
        },
    )
    return build(directory, MODELS, holdout_start=HOLDOUT).assert_success()


def get_flagged_times(built, population, series="plain", first="2000", last="2100"):
    """Return the end times of a series' observations in a population."""
    result = built.query(
        """
        select time from int_observations_flagged, int_populations
        where population = ? and time_series_id = ?
            and population_mask & population_bit = population_bit
        order by time
        """,
        population,
        series,
    )["time"]
    return list(result[result.between(pd.Timestamp(first), pd.Timestamp(last))])


def count_local_days(times):
    """Count the half-hours that start on each day in London."""
    starts = (pd.DatetimeIndex(times) - HALF_HOUR).tz_localize("UTC").tz_convert("Europe/London")
    return starts.strftime("%m-%d").value_counts().to_dict()


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        pytest.param("2024-02-01", "2024-03-20", {}, id="plain weeks"),
        pytest.param(
            "2024-03-20",
            "2024-04-30",
            {"03-28": 48, "03-29": 48, "03-30": 48, "03-31": 46, "04-01": 48, "04-02": 48},
            id="Easter and the spring clock change",
        ),
        pytest.param(
            "2024-09-01",
            "2024-12-01",
            {"10-26": 48, "10-27": 50, "10-28": 48},
            id="the autumn clock change",
        ),
        pytest.param(
            "2024-12-01",
            "2025-02-01",
            dict.fromkeys(pd.date_range("2024-12-18", "2025-01-02").strftime("%m-%d"), 48),
            id="Christmas",
        ),
    ],
)
def test_tricky_days(built, first, last, expected):
    assert (
        count_local_days(get_flagged_times(built, "tricky_days", first=first, last=last))
        == expected
    )


def test_bank_holidays_are_local_days(built):
    days = ["01-01", "03-29", "04-01", "05-06", "05-27", "08-26", "12-25", "12-26"]
    assert count_local_days(
        get_flagged_times(built, "bank_holidays", last="2024-12-31")
    ) == dict.fromkeys(days, 48)
    in_august = get_flagged_times(built, "bank_holidays", first="2024-08-01", last="2024-09-01")
    assert in_august == list(make_period_ends("2024-08-25 23:30", "2024-08-26 23:00"))


def test_seasons(built):
    christmas = get_flagged_times(built, "christmas", first="2024-06-01")
    assert christmas == list(make_period_ends("2024-12-24 00:30", "2025-01-02"))
    assert get_flagged_times(built, "winter") == [
        *make_period_ends("2024-01-01 00:30", "2024-03-01"),
        *make_period_ends("2024-12-01 00:30", "2025-01-20"),
    ]


@pytest.mark.parametrize(
    ("population", "first", "last"),
    [
        ("night", "06-11 23:30", "06-12 05:00"),
        ("morning", "06-12 05:30", "06-12 10:00"),
        ("midday", "06-12 10:30", "06-12 15:00"),
        ("evening", "06-12 15:30", "06-12 23:00"),
        ("economy_7", "06-12 00:00", "06-12 02:30"),
    ],
)
def test_times_of_day_follow_daylight_saving_time(built, population, first, last):
    actual = get_flagged_times(built, population, first="2024-06-11 23:30", last="2024-06-12 23:00")
    assert actual == list(make_period_ends(f"2024-{first}", f"2024-{last}"))


def test_winter_nights_match_pvlib(built):
    winter = pd.DatetimeIndex(get_flagged_times(built, "winter", "located"))
    sun = get_solarposition((winter - HALF_HOUR / 2).tz_localize("UTC"), LATITUDE, LONGITUDE)
    elevation = sun["apparent_elevation"].to_numpy()
    actual = set(get_flagged_times(built, "winter_nights", "located"))
    assert set(winter[elevation < -5.01]) <= actual <= set(winter[elevation < -4.99])


def test_hourly_weather_covers_two_half_hours_and_no_gap(built):
    expected = pd.to_datetime([f"2024-02-01 {end}" for end in ("00:30", "01:00", "03:30", "04:00")])
    assert get_flagged_times(built, "cold_nights", "located") == list(expected)


def test_sunny_uses_hourly_clear_sky_irradiance(built):
    # In Birmingham the sun is up from 03:45 to 20:30 UTC on 10 June, and 03:57 to 20:27 on 10 July.
    june = list(make_period_ends("2024-06-10 04:30", "2024-06-10 20:30"))
    july = list(make_period_ends("2024-07-10 04:30", "2024-07-10 20:30"))
    assert get_flagged_times(built, "sunny", "located") == june + july
    assert get_flagged_times(built, "sunny_april_to_june", "located") == june


def test_unit_shape_threshold_ignores_reserved_observations(built):
    actual = get_flagged_times(built, "sunny_unit_shape", "solar", last=HOLDOUT)
    assert actual == list(make_period_ends("2025-01-09 11:30", "2025-01-09 12:00"))


def test_events(built):
    assert get_flagged_times(built, "switching_events") == [
        *make_period_ends("2024-05-01 10:00", "2024-05-01 11:00"),
        pd.Timestamp("2024-08-01"),
    ]
    assert get_flagged_times(built, "load_shift") == list(
        make_period_ends("2024-09-01", "2024-09-01 23:30")
    )
    assert get_flagged_times(built, "after_load_shift") == list(
        make_period_ends("2024-09-02", "2024-09-08 23:30")
    )
    assert get_flagged_times(built, "hard_examples") == []
    hard = get_flagged_times(built, "hard_examples", "located")
    assert hard == list(make_period_ends("2024-10-01 17:00", "2024-10-01 17:30"))


def test_origin_populations(built):
    actual = built.query(
        """
        select strftime(unnest(points).origin, '%Y-%m-%d %H:%M') as origin, population
        from int_ensemble_aggregates, int_populations
        where population in ('cold_start', 'switching_in_inputs')
            and population_mask & population_bit = population_bit
        """
    )
    for origin, expected in ORIGIN_POPULATIONS.items():
        assert set(actual["population"][actual["origin"] == origin]) == expected, origin


def test_peak_events_are_top_five_percent(built):
    # 53 rising observations put the 95th percentile between the 50th and the 51st.
    assert get_flagged_times(built, "peak_events", "weekly") == list(
        make_period_ends("2024-12-16", "2024-12-30", "7D")
    )


def test_daily_and_weekly_steps(built):
    holidays = pd.to_datetime(["2024-03-30", "2024-04-02", "2024-05-07", "2024-05-28"])
    assert get_flagged_times(built, "bank_holidays", "daily") == list(holidays)
    assert get_flagged_times(built, "sunny", "daily") == [pd.Timestamp("2024-06-11")]
    assert get_flagged_times(built, "night", "daily") == []
    winter = get_flagged_times(built, "winter", "weekly", first="2024-06-01")
    assert winter == list(make_period_ends("2024-12-09", "2024-12-30", "7D"))


@pytest.mark.parametrize(
    ("population", "expected"),
    [
        ("winter", {"plain", "located", "solar", "daily", "weekly"}),
        ("night", {"plain", "located", "solar"}),
        ("cold_nights", {"located"}),
        ("sunny", {"located", "daily"}),
        ("sunny_unit_shape", {"solar"}),
        ("switching_in_inputs", {"plain"}),
        ("hard_examples", {"located"}),
    ],
)
def test_availability_by_series(built, population, expected):
    actual = built.query(
        "from int_population_availability where is_available and population = ?", population
    )
    assert set(actual["time_series_id"]) == expected
