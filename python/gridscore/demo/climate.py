"""The demo's clock, calendar and weather. Every array has one value for each hour of TIMES."""

import holidays
import numpy as np
import pandas as pd

from gridscore.demo.noise import Values, draw_autocorrelated

LATITUDE, LONGITUDE = 52.9, -1.2
HOUR = pd.Timedelta(hours=1)
LAST_OBSERVATION = pd.Timestamp("2026-02-12", tz="UTC")
# Each time ends its hour. They start 55 weeks before the first fold, as the manual method needs,
# and outlast the observations, as live forecasts do.
TIMES = pd.date_range("2022-12-01 01:00", "2026-02-15", freq=HOUR, tz="UTC", unit="us")

_MIDDLES = TIMES - HOUR / 2
_LOCAL = _MIDDLES.tz_convert("Europe/London")
_BANK_HOLIDAYS = holidays.country_holidays("GB", subdiv="ENG", years=set(TIMES.year))

LOCAL_HOUR = _LOCAL.hour.to_numpy() + 0.5
IS_WEEKEND = _LOCAL.day_of_week.to_numpy() >= 5
IS_HOLIDAY = pd.Index(_LOCAL.date).isin(list(_BANK_HOLIDAYS))
# 1 in mid-January and -1 in mid-July.
WINTER = np.cos(2 * np.pi * (_MIDDLES.day_of_year.to_numpy() - 15) / 365.25)

TEMPERATURE_C = (
    10
    - 6.5 * WINTER
    + 3 * np.cos(2 * np.pi * (LOCAL_HOUR - 15) / 24)
    + 3 * draw_autocorrelated("temperature", len(TIMES), memory_hours=96)
)
# The state of the region's sky: high is clear.
SKY = draw_autocorrelated("sky", len(TIMES))


def get_time_index(time: str | pd.Timestamp) -> int:
    """Return the index of a UTC time in TIMES."""
    return int(TIMES.get_loc(pd.to_datetime(time, utc=True)))


def compute_clearness(sky: Values) -> Values:
    """Return the share of clear-sky irradiance that reaches the ground, from 0.1 to 1."""
    return np.asarray(0.55 + 0.45 * np.tanh(0.8 * sky + 0.2))


def _compute_clear_sky_wm2() -> Values:
    """Return Haurwitz's clear-sky irradiance, with Cooper's declination of the sun."""
    declination = np.radians(23.45) * np.sin(2 * np.pi * (284 + _MIDDLES.day_of_year) / 365)
    hour_angle = np.radians(15 * (_MIDDLES.hour + 0.5 - 12) + LONGITUDE)
    latitude = np.radians(LATITUDE)
    cos_zenith = np.sin(latitude) * np.sin(declination)
    cos_zenith += np.cos(latitude) * np.cos(declination) * np.cos(hour_angle)
    irradiance = 1098 * cos_zenith * np.exp(-0.059 / np.maximum(cos_zenith, 0.001))
    return np.asarray(np.where(cos_zenith > 0, irradiance, 0), np.float32)


CLEAR_SKY_WM2 = _compute_clear_sky_wm2()
