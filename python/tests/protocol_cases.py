"""A simulated directory whose protocol scores can be worked out by hand.

Capacity is 100 MW, so 1 MW is 1 point. Every arm is a point forecast that is too high by a stated
error, so its quantile CRPS is that error. There is one run a month, of 40 six-hour steps.
"""

import numpy as np
import pandas as pd

from harness import write_tables

TIMES = pd.date_range("2022-01-01 06:00", "2025-05-01", freq="6h")
SIGNED, MVA = ["a", "b", "c"], ["m", "odd"]
SERIES = [*SIGNED, *MVA, "young", "farm", "unlocated"]
# In the reserved months, one observation on the eve of each run is this much higher.
SPIKE = 40
LOAD_SHIFT = ("2024-09-06", "2024-09-07")


def make_observations():
    """Observations are 50 MW, but 80 MW as each day ends. So the twCRPS threshold is 80 MW."""
    rows = pd.DataFrame({"time_series_id": SERIES}).merge(TIMES.to_frame(name="time"), "cross")
    rows = rows.query("time_series_id != 'young' or time > '2023-10-01'")
    is_spike = (rows.time.dt.year == 2025) & (rows.time.dt.day == 4) & (rows.time.dt.hour == 12)
    return rows.assign(power=np.where(rows.time.dt.hour == 0, 80.0, 50.0) + SPIKE * is_spike)


def make_points():
    origins = pd.date_range("2023-01-01", "2025-04-01", freq="MS") + pd.Timedelta(days=4)
    grid = pd.MultiIndex.from_product(
        [SERIES, origins, range(6, 241, 6)], names=["id", "origin", "lead"]
    ).to_frame(index=False)
    grid["time"] = grid.origin + pd.to_timedelta(grid.lead, "h")
    grid = grid.merge(make_observations().rename(columns={"time_series_id": "id"}))
    return grid.assign(
        year=grid.origin.dt.year,
        month=grid.origin.dt.month,
        hour=grid.time.dt.hour,
        is_winter_night=grid.origin.dt.month.isin([12, 1, 2]) & grid.time.dt.hour.isin([0, 6]),
    )


def make_forecasts(name, error, points):
    """`error` is a function of the points `at`. Where it gives NaN, the arm has no forecast."""
    return pd.DataFrame(
        {
            "experiment_name": name,
            "time_series_id": points.id,
            "power_fcst_init_time": points.origin,
            "valid_time": points.time,
            "power_fcst": points.power + error(points),
        }
    ).dropna()


def write_data(directory, arms, contrasts):
    write_tables(directory / "forecasts", **{f"arm_{n}": arm for n, arm in enumerate(arms)})
    tables = {
        "observations": make_observations(),
        "series": {
            "time_series_id": SERIES,
            "units": [{"m": "MVA", "odd": "kVA"}.get(name, "MW") for name in SERIES],
            "time_series_type": ["Wind" if name == "farm" else "demand" for name in SERIES],
            "is_exception": [name == "odd" for name in SERIES],
            "latitude": [None if name == "unlocated" else 52.0 for name in SERIES],
            "longitude": [None if name == "unlocated" else 0.0 for name in SERIES],
        },
        "effective_capacity": {"time_series_id": SERIES, "effective_capacity_mw": 100.0},
        "folds": {
            "fold_id": ["earlier", "scored", "reserved"],
            "role": ["replicate", "leaderboard", "final_test"],
            "val_start": ["2023-01-01", "2024-01-01", "2025-01-01"],
            "val_end": ["2023-12-31", "2024-12-31", "2025-04-30"],
        },
        "events": {
            "time_series_id": ["m"],
            "event_type": "load_shift",
            "start_time": LOAD_SHIFT[0],
            "end_time": LOAD_SHIFT[1],
        },
        "contrasts": contrasts,
        "weather": {
            "time": TIMES,
            "temperature_c": np.where(TIMES.month.isin([12, 1, 2]), 0.0, 15.0),
            "ghi_wm2": np.where(TIMES.hour == 12, 1000.0, 0.0),
        },
    }
    return write_tables(directory, **tables)


def make_contrast_table(cases):
    """Fill each case's columns in: by default an attested setting, against the arm `base`."""
    defaults = {"reference": "base", "tier": "setting", "controls_passed": True, "serving_ok": True}
    return pd.DataFrame({"contrast_name": name, **defaults, **row} for name, row in cases.items())
