"""Solar elevation and the clear-sky irradiance, as Arrow functions for DuckDB.

The costly part of a solar position is the same everywhere on Earth and changes slowly. It is
computed once a day with NREL's algorithm and interpolated, which leaves a few sines for each
location and time. Times are seconds since 1970. pvlib is slow to import, so it is imported lazily.
"""

from functools import cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_DAY_SECONDS = 86_400
_DAYS_PER_BLOCK = 512
_CLEAR_SKY_SAMPLE_SECONDS = 600
# pvlib's defaults: the clock's drift from the Earth's turn, and a standard atmosphere.
_DELTA_T_SECONDS = 67.0
_PRESSURE_MBAR = 1013.25
_TEMPERATURE_C = 12.0
_HORIZON_REFRACTION_DEGREES = 0.5667


def compute_sun_elevation(
    time: pa.ChunkedArray, latitude: pa.ChunkedArray, longitude: pa.ChunkedArray
) -> pa.Array:
    """Return the apparent solar elevation, in degrees."""
    return pa.array(_compute_elevation(time.to_numpy(), latitude.to_numpy(), longitude.to_numpy()))


def compute_clear_sky_ghi(
    start: pa.ChunkedArray,
    end: pa.ChunkedArray,
    latitude: pa.ChunkedArray,
    longitude: pa.ChunkedArray,
) -> pa.Array:
    """Return the mean Haurwitz clear-sky irradiance from `start` to `end`, in W/m²."""
    import pandas as pd
    from pvlib.clearsky import haurwitz

    seconds = end.to_numpy() - start.to_numpy()
    n_samples = np.ceil(seconds / _CLEAR_SKY_SAMPLE_SECONDS).astype(np.int64)
    period = np.repeat(np.arange(len(seconds)), n_samples)
    sample = np.arange(len(period)) - (np.cumsum(n_samples) - n_samples)[period]
    times = start.to_numpy()[period] + (sample + 0.5) * (seconds / n_samples)[period]

    elevation = _compute_elevation(times, latitude.to_numpy()[period], longitude.to_numpy()[period])
    irradiance = haurwitz(pd.Series(90 - elevation))["ghi"].to_numpy()
    return pa.array(np.bincount(period, irradiance) / n_samples)


def _compute_elevation(times: Floats, latitude: Floats, longitude: Floats) -> Floats:
    from pvlib import spa

    blocks = np.unique(times // (_DAY_SECONDS * _DAYS_PER_BLOCK))
    midnights, declination, midnight_angle = np.hstack(
        [_compute_sun_track(int(each)) for each in blocks]
    )
    turn_since_midnight = 360 * (times % _DAY_SECONDS) / _DAY_SECONDS
    hour_angle = np.interp(times, midnights, midnight_angle) + turn_since_midnight + longitude

    geometric = spa.topocentric_elevation_angle_without_atmosphere(
        latitude, np.interp(times, midnights, declination), hour_angle
    )
    refraction = spa.atmospheric_refraction_correction(
        _PRESSURE_MBAR, _TEMPERATURE_C, geometric, _HORIZON_REFRACTION_DEGREES
    )
    return np.asarray(geometric + refraction)


@cache
def _compute_sun_track(block: int) -> Floats:
    """Return a block's UTC midnights, with the declination and Greenwich hour angle at each."""
    from pvlib import spa

    midnights = (block * _DAYS_PER_BLOCK + np.arange(_DAYS_PER_BLOCK + 1.0)) * _DAY_SECONDS
    sidereal_time, right_ascension, declination = spa.solar_position(
        midnights, 0, 0, 0, 0, 0, _DELTA_T_SECONDS, 0, sst=True
    )
    # At midnight the angle stays within 5° of 180°, so it never wraps.
    return np.stack([midnights, declination, (sidereal_time - right_ascension) % 360])
