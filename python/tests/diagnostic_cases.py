"""Simulated data for the diagnostics. Each series is its own board, which isolates the cases."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

START = pd.Timestamp("2025-01-01")
HOUR = pd.Timedelta(hours=1)
CAPACITY = 10.0
PERCENTS = np.array([1, 2, 5, 10, 20, 35, 50, 65, 80, 90, 95, 98, 99])
SERIES = {
    "high": {"constraint_direction": "high", "firm_rating_mw": 7.0},
    "low": {"constraint_direction": "low", "firm_rating_mw": 6.5},
    "roomy": {"constraint_direction": "high", "firm_rating_mw": 10.0},
    "feed": {"time_series_type": "live"},
    "stopped": {"time_series_type": "live"},
}


class Cases:
    def __init__(self):
        self.observations = {}
        # (experiment, series): the points, with a row of members or quantiles for each.
        self.points = {}
        self._rows = []

    def add(self, experiment, series, origins, valid, values, levels=None, fold="main"):
        """Add forecasts, with times in hours from START. Hour h has the index h - 1."""
        values = np.asarray(values, float)
        points = pd.DataFrame({"origin": origins, "valid": valid})
        points["observed"] = self.observations[series][points.valid - 1]
        self.points[experiment, series] = points, values
        size = values.shape[1]
        form = {"ensemble_member": range(size)} if levels is None else {"quantile_level": levels}
        rows = {
            "experiment_name": experiment,
            "fold_id": fold,
            "time_series_id": series,
            "power_fcst_init_time": START + points.origin.to_numpy().repeat(size) * HOUR,
            "valid_time": START + points.valid.to_numpy().repeat(size) * HOUR,
            "power_fcst": values.ravel(),
        }
        columns = {name: np.tile(each, len(points)) for name, each in form.items()}
        self._rows.append(pd.DataFrame(rows | columns))

    def add_run(self, experiment, series, observations, values, **options):
        self.observations[series] = np.asarray(observations, float)
        self.add(experiment, series, 0, np.arange(len(observations)) + 1, values, **options)

    def write(self, directory):
        (directory / "forecasts").mkdir(parents=True)
        for name in {rows.experiment_name[0] for rows in self._rows}:
            rows = pd.concat(each for each in self._rows if each.experiment_name[0] == name)
            rows.to_parquet(directory / "forecasts" / f"{name}.parquet", index=False)
        observations = pd.concat(
            pd.DataFrame(
                {
                    "time_series_id": name,
                    "time": START + np.arange(1, len(y) + 1) * HOUR,
                    "power": y,
                }
            )
            for name, y in self.observations.items()
        ).dropna()
        series = pd.DataFrame(
            {"time_series_id": name, "time_series_type": name} | SERIES.get(name, {})
            for name in self.observations
        )
        capacity = series[["time_series_id"]].assign(time=START, effective_capacity_mw=CAPACITY)
        capacity.loc[len(capacity)] = ["grown", START + 3 * HOUR, 4 * CAPACITY]
        return {
            "observations": observations,
            "series": series,
            "effective_capacity": capacity,
            "experiments": {"experiment_name": ["equiprobable"], "members": ["quantiles"]},
        }


def _add_known_answers(cases):
    cases.add_run("members", "ties", [0, 0], [[0, 0, 0]] * 2)
    cases.add_run("members", "ranks", [0, 2, 2.5, 9], [[1, 2, 3]] * 4)
    cases.add("equiprobable", "ranks", 0, [1, 2, 3, 4], [[1, 2.25]] * 4)
    cases.add("quantiles", "ranks", 0, [1, 2, 3, 4], [[1, 2, 3]] * 4, levels=[0.1, 0.5, 0.8])
    spike = np.arange(100) == 50
    cases.add_run("members", "spike", spike * 5, np.roll(spike, 1)[:, None] * 5)
    cases.add_run("members", "grown", [1, 1, 1, 1], [[3]] * 4)
    cases.add_run("members", "roomy", [1, 2, 3, 4], [[1, 2], [1, 2], [9, 11], [2, 10]])


def _add_random(cases, random):
    """Overlapping runs with gaps, and rounded values that often tie."""
    for series, sign, size in [("high", 1, 10), ("low", -1, 70)]:
        signal = 5 + np.sin(np.arange(1500) / 4) + np.sin(np.arange(1500) / 37)
        cases.observations[series] = sign * (signal + random.normal(0, 0.5, 1500)).round(1)
        origins = np.arange(0, 1450, 24).repeat(48)
        valid = origins + np.tile(np.arange(1, 49), len(origins) // 48)
        is_kept = random.random(len(valid)) > 0.05
        origins, valid = origins[is_kept], valid[is_kept]
        centre = signal[valid - 1, None] + 0.1
        members = sign * (centre + random.normal(0, 0.6, (len(valid), size))).round(1)
        cases.add("members", series, origins, valid, members)
        quantiles = sign * centre + 0.5 * ndtri(PERCENTS / 100)
        cases.add("quantiles", series, origins, valid, quantiles, levels=PERCENTS / 100)


def _add_faults(cases, random, n_hours=3000):
    normal = np.tile(ndtri(PERCENTS / 100), (n_hours + 1, 1))
    noise = random.normal(size=n_hours)
    wave = 4 * np.sin(np.arange(n_hours + 1) / 2)
    faults = {
        "fat_tailed": (np.where(np.abs(noise) > 1.5, 2 * noise, noise), normal[1:]),
        "ahead": (wave[:-1] + noise, wave[1:, None] + normal[1:]),
        "far_too_high": (noise, normal[1:] + 6),
        "slightly_high": (ndtri((np.arange(n_hours) % 24 + 0.5) / 24), normal[1:] + 0.15),
    }
    for series, (observations, values) in faults.items():
        cases.add_run("quantiles", series, observations, values, levels=PERCENTS / 100)
    cases.add_run("members", "no_spread", noise, np.zeros((n_hours, 5)))
    cases.add_run("members", "three_draws", noise, random.normal(size=(n_hours, 3)))


def _add_changed_step(cases, random):
    """Three-hourly, then hourly for longer. The forecast of the first part is one step late."""
    hours = np.arange(1, 2401)
    power = np.where((hours > 1500) | (hours % 3 == 0), random.normal(size=len(hours)), np.nan)
    cases.observations["changed_step"] = power
    valid = np.arange(6, 1501, 3)
    cases.add("lagged", "changed_step", 0, valid, power[valid - 4, None])


def _add_live(cases, last_hour=6006):
    """The error is k MW on the k-th day before the last observation, which is at 06:00."""
    cases.observations["feed"] = cases.observations["stopped"] = np.full(last_hour, 5.0)
    valid = np.arange(last_hour - 239, last_hour + 1)
    values = 5 + ((last_hour - valid) // 24 + 1)[:, None]
    cases.add("members", "feed", valid - 1, valid, values, fold="live")
    cases.add("members", "stopped", valid[:-48] - 1, valid[:-48], [[15]] * 192, fold="live")


def make_cases():
    cases, random = Cases(), np.random.default_rng(7)
    _add_known_answers(cases)
    _add_random(cases, random)
    _add_faults(cases, random)
    _add_changed_step(cases, random)
    _add_live(cases)
    return cases
