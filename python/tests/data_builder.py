"""Assemble small data directories row by row."""

import numpy as np
import pandas as pd

from harness import write_tables

START = pd.Timestamp("2025-01-06")
HOUR = pd.Timedelta(hours=1)
FORECAST_COLUMNS = [
    "experiment_name",
    "fold_id",
    "time_series_id",
    "power_fcst_init_time",
    "valid_time",
    "ensemble_member",
    "power_fcst",
]


class DataBuilder:
    """Hourly observations from `start`, and forecasts that name their valid time by its index."""

    def __init__(self, start=START):
        self.start = start
        self.observations, self.types, self.rows = {}, {}, []

    def add_series(self, name, observations, series_type=None):
        self.observations[name] = np.asarray(observations, dtype=float)
        self.types[name] = series_type

    def add_forecast(self, experiment, series, index, members, lead=HOUR, fold="main"):
        valid_time = self.start + index * HOUR
        key = (experiment, fold, series, valid_time - lead, valid_time)
        self.rows += [(*key, member, float(value)) for member, value in enumerate(members)]

    def write(self, path, **tables):
        observations = pd.concat(
            pd.DataFrame(
                {
                    "time_series_id": name,
                    "time": pd.date_range(self.start, periods=len(power), freq="h"),
                    "power": power,
                }
            ).dropna()
            for name, power in self.observations.items()
        )
        if any(self.types.values()):
            tables["series"] = {
                "time_series_id": list(self.types),
                "time_series_type": list(self.types.values()),
            }
        forecasts = pd.DataFrame(self.rows, columns=FORECAST_COLUMNS)
        return write_tables(path, observations=observations, forecasts=forecasts, **tables)
