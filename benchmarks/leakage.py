"""Measure how often the leakage test flags honest forecasts, and how often it detects leaks.

The observations are the public data of examples/README.md, and simulated series. This script makes
the forecasts, but for ECMWF's. Each series gives three samples, each of every third week of its
last year, which is about the size that a build tests. The thresholds were chosen on the first, and
the other two are held out. It imports the converters of examples/:

    PYTHONPATH=examples python benchmarks/leakage.py ../shared/data
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product
from pathlib import Path

import numpy as np
import pandas as pd
import xgboost
from scipy.signal import lfilter

import ecmwf_wind
import neso
import nged
from example_data import read_observations
from gridscore.kernels.leakage import Doubles, Sample, detect_leakage

STEP_SECONDS, DAY_STEPS = 1800, 48
YEAR_STEPS = 365 * DAY_STEPS
SAMPLE_COUNT = 3

# Whether it leaks, its description, its medians, and its leads in steps.
Forecast = tuple[bool, str, pd.Series, Doubles]


def read_real_series(source: Path) -> Iterator[pd.DataFrame]:
    def join_weather(rows: pd.DataFrame, weather: pd.DataFrame) -> pd.DataFrame:
        half_hourly = weather.set_index("time")[["temperature_c", "ghi_wm2"]].resample("30min")
        return rows.set_index("time")[["power"]].join(half_hourly.interpolate(), how="inner")

    years = range(2022, 2025)
    demand = read_observations(neso.convert, source)
    demand = demand[(demand["time"] - pd.Timedelta(seconds=STEP_SECONDS)).dt.year.isin(years)]
    paths = [source / f"openmeteo_birmingham/weather_{year}.json" for year in years]
    for _, rows in demand.groupby("time_series_id"):
        yield join_weather(rows, pd.concat(map(neso.read_weather, paths)))
    for feeder, rows in read_observations(nged.convert, source).groupby("time_series_id"):
        yield join_weather(rows, nged.read_weather(source, str(feeder)))


def get_day_ahead_leads(row_count: int) -> Doubles:
    return (DAY_STEPS + 1 + np.arange(row_count) % DAY_STEPS).astype(np.float64)


def fit_model(series: pd.DataFrame, model: str, *extra_features: pd.Series) -> pd.Series:
    """Fit on all but the last year. The weather is observed, which flatters every model."""
    local = series.index.tz_convert("Europe/London")
    slot = pd.Series(local.hour * 2 + local.minute // 30, series.index)
    is_weekend = pd.Series(local.day_of_week >= 5, series.index)
    history = [series.power.shift(days * DAY_STEPS) for days in (2, 7, 14)]
    calendar = [pd.get_dummies(slot + DAY_STEPS * is_weekend)]
    if model == "trees":
        calendar = [slot, is_weekend, pd.Series(local.day_of_year, series.index)]
    columns = [series.drop(columns="power"), *history, *calendar, *extra_features]
    features = pd.concat(columns, axis=1).astype(float).bfill().ffill().to_numpy()
    training, target = features[:-YEAR_STEPS], series.power.to_numpy()[:-YEAR_STEPS]
    if model == "trees":
        booster = xgboost.train({"eta": 0.15}, xgboost.DMatrix(training, target), 60)
        return pd.Series(booster.inplace_predict(features), series.index, float)
    weights = np.linalg.lstsq(training.T @ training, training.T @ target)[0]
    return pd.Series(features @ weights, series.index)


def make_real_forecasts(series: pd.DataFrame) -> Iterator[Forecast]:
    power, indexes = series.power, np.arange(len(series))
    day_ahead, one_hour = get_day_ahead_leads(len(series)), np.full(len(series), 2.0)
    analogues = pd.concat([power.shift(7 * DAY_STEPS * n) for n in range(1, 7)], axis=1)
    name = "Persistence, seasonal naive and analogues"
    yield False, name, power.shift(2 * DAY_STEPS), day_ahead
    yield False, name, power.shift(DAY_STEPS), day_ahead - DAY_STEPS
    yield False, name, power.shift(2), one_hour
    yield False, name, analogues.median(axis=1), day_ahead
    yield True, "A copy of the observation", power * 1.0001, day_ahead
    for steps in (-1, 2, DAY_STEPS):
        yield True, "A copy of another observation after the origin", power.shift(steps), day_ahead
    name = "The same, with noise of a third of the error of interpolation"
    noise_sd = (power - (power.shift(1) + power.shift(-1)) / 2).abs().mean() / 3
    noise = np.random.default_rng(1).normal(0, noise_sd, len(power))
    yield True, name, power.shift(2) + noise, day_ahead
    for model in ("linear", "trees"):
        honest = fit_model(series, model)
        yield False, "Day-ahead models", honest, day_ahead
        name = "The same, with timestamps off by 30 minutes to a day, or in summer alone"
        for steps in (-2, 1, 2, DAY_STEPS):
            yield False, name, honest.shift(steps), day_ahead
        yield (
            False,
            name,
            honest.mask(series.index.month.isin(range(4, 11)), honest.shift(2)),
            day_ahead,
        )
        late_weather = series.shift(2).assign(power=power)
        yield (
            False,
            "The same, with weather an hour late",
            fit_model(late_weather, model),
            day_ahead,
        )

        nowcast = fit_model(series, model, power.shift(2), power.shift(3))
        yield False, "Nowcasts from the latest observations", nowcast, one_hour
        leads = (1 + indexes % 12).astype(np.float64)
        last_error = (power - honest).to_numpy()[indexes - leads.astype(int)]
        yield (
            False,
            "Nowcasts from the latest observations",
            honest + 0.9**leads * last_error,
            leads,
        )
        yield True, f"A nowcast whose shift is one step short ({model})", nowcast, one_hour + 1
        for name, feature in {
            "the observation an hour before": power.shift(2),
            "the observation 12 hours before": power.shift(24),
            "the observation 24 hours before": power.shift(DAY_STEPS),
            "the next observation": power.shift(-1),
            "the mean of the 2 hours before": power.shift(1).rolling(4).mean(),
            "the observation itself": power,
        }.items():
            leaky = fit_model(series, model, feature)
            yield True, f"A day-ahead model given {name} ({model})", leaky, day_ahead


def convert_to_seconds(times: pd.Series | pd.Index) -> Doubles:
    """Return the wall-clock times as seconds since 1970."""
    return np.asarray(pd.DatetimeIndex(times).tz_localize(None).as_unit("s").astype(int), float)


def split_samples(power: pd.Series, medians: pd.Series, leads: Doubles) -> Iterator[Sample]:
    times, indexes = convert_to_seconds(power.index), np.arange(len(power))
    is_tested = (indexes >= len(power) - YEAR_STEPS) & medians.notna().to_numpy()
    local_times = convert_to_seconds(power.index.tz_convert("Europe/London"))
    for number in range(SAMPLE_COUNT):
        rows = is_tested & (indexes // (7 * DAY_STEPS) % SAMPLE_COUNT == number)
        yield Sample(
            times[rows],
            local_times[rows],
            STEP_SECONDS * leads[rows],
            medians.to_numpy(float)[rows],
            times,
            power.to_numpy(float),
        )


def make_ecmwf_samples(source: Path) -> Iterator[Sample]:
    observed = pd.read_csv(source / "observations.csv", parse_dates=["TimeStamp"])
    for path in sorted(source.glob("pred_power_*.csv")):
        points = ecmwf_wind.read_forecasts(path).groupby(["valid_time", "power_fcst_init_time"])
        rows = points.power_fcst.median().reset_index()
        times, origins = map(convert_to_seconds, [rows.valid_time, rows.power_fcst_init_time])
        known = convert_to_seconds(observed.TimeStamp), observed.obs.to_numpy()
        yield Sample(times, times, times - origins, rows.power_fcst.to_numpy(), *known)


def make_oracle_forecasts() -> Iterator[tuple[pd.Series, Forecast]]:
    """Simulate a daily shape, weather and noise. The forecast lacks only the noise."""
    random, row_count = np.random.default_rng(3), YEAR_STEPS + 30 * DAY_STEPS
    times = pd.date_range("2023-01-01", periods=row_count, freq="30min", tz="UTC")
    season = 1 + 0.5 * np.cos(2 * np.pi * times.day_of_year.to_numpy() / 365)
    smooth_shape = 20 + 5 * np.cos(2 * np.pi * np.arange(row_count) / DAY_STEPS)
    switched_shape = smooth_shape + 4 * season * (times.hour < 7)
    leads = get_day_ahead_leads(row_count)
    for shape, smoothing, noise_sd in product(
        (smooth_shape, switched_shape), (1, 4, 24), (0.05, 0.1, 0.3, 1)
    ):
        weather = pd.Series(lfilter([1], [1, -0.98], random.normal(size=row_count)), times)
        weather = weather.rolling(smoothing, min_periods=1).mean()
        expected = shape + 2 * weather / weather.std()
        power = expected + random.normal(0, noise_sd, row_count)
        name = "Simulated: the true mean, with noise of 0.25% to 5% of the load"
        yield power, (False, name, expected, leads)
        yield power, (False, "Simulated: the same, an hour late", expected.shift(2), leads)


def is_flagged(sample: Sample) -> bool:
    return detect_leakage(sample)["leak_type"] is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the directory that holds the public data sets")
    source = parser.parse_args().source

    real = (
        (rows.power, each)
        for rows in read_real_series(source)
        for each in make_real_forecasts(rows)
    )
    # By whether it leaks and its description, and then by whether the sample is held out.
    flags: dict[tuple[bool, str], dict[bool, list[bool]]] = defaultdict(lambda: defaultdict(list))
    flags[False, "ECMWF's wind ensembles"][False] += map(
        is_flagged, make_ecmwf_samples(source / "ecmwf_uk_wind")
    )
    for power, (is_leak, name, medians, leads) in chain(real, make_oracle_forecasts()):
        for index, sample in enumerate(split_samples(power, medians, leads)):
            flags[is_leak, name][index > 0].append(is_flagged(sample))

    print("| Forecasts | Leak | Flagged in tuning | Flagged, held out |\n|---|---|---:|---:|")
    for (is_leak, name), parts in sorted(flags.items(), key=lambda item: item[0][0]):
        counts = " | ".join(f"{sum(parts[key])} of {len(parts[key])}" for key in (False, True))
        print(f"| {name} | {'yes' if is_leak else 'no'} | {counts} |")


if __name__ == "__main__":
    main()
