"""Every file of the demo's directory, and how it is written."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from gridscore.demo import climate, tables
from gridscore.demo.experiments import EXPERIMENTS, Experiment
from gridscore.demo.network import METERS, Meter
from gridscore.demo.schedule import LIVE, POINTS

_README = """# Simulated data

gridscore's demo wrote this directory. The meters, weather, events and forecasts are all simulated,
and say nothing about any real network or forecaster.

| Experiment | What it is |
|---|---|
""" + "".join(f"| `{experiment.name}` | {experiment.description} |\n" for experiment in EXPERIMENTS)

_OBSERVATIONS = "observations.parquet"

_SETTINGS = """\
is_simulated: true
inflate: [too_narrow]
recalibrate: [biased]
"""


def _make_long_forecasts(experiment: Experiment, meter: Meter, fold_id: str) -> pa.Table:
    values = experiment.make_forecast(meter, fold_id)
    n_points, width = values.shape
    origin, valid = (
        pa.array(np.repeat(climate.TIMES.asi8[indices], width), pa.timestamp("us", "UTC"))
        for indices in POINTS[fold_id]
    )
    label = "quantile_level" if experiment.levels else "ensemble_member"
    return pa.table(
        {
            "time_series_id": np.full(values.size, meter.time_series_id, np.int32),
            "power_fcst_init_time": origin,
            "valid_time": valid,
            label: np.tile(experiment.levels or np.arange(width, dtype=np.int8), n_points),
            "power_fcst": values.ravel(),
        }
    )


def _write_forecasts(experiment: Experiment, fold_id: str, path: Path) -> None:
    by_meter = [_make_long_forecasts(experiment, meter, fold_id) for meter in METERS]
    schema = by_meter[0].schema
    keys = [name for name in schema.names if name != "power_fcst"]
    with pq.ParquetWriter(path, schema, use_dictionary=keys) as writer:
        for table in by_meter:
            writer.write_table(table)


FILES: dict[str, Callable[[Path], object]] = {
    "gridscore.yml": lambda path: path.write_text(_SETTINGS, encoding="utf-8"),
    "README.md": lambda path: path.write_text(_README, encoding="utf-8"),
    "series.csv": lambda path: tables.make_series().to_csv(path, index=False),
    "folds.csv": lambda path: tables.make_folds().to_csv(path, index=False),
    "experiments.csv": lambda path: tables.make_experiments().to_csv(path, index=False),
    "events.csv": lambda path: tables.make_events().to_csv(path, index=False),
    "contrasts.csv": lambda path: tables.make_contrasts().to_csv(path, index=False),
    "weather.parquet": lambda path: tables.make_weather().to_parquet(path, index=False),
    _OBSERVATIONS: lambda path: tables.make_observations().to_parquet(path, index=False),
    **{
        f"forecasts/experiment_name={experiment.name}/fold_id={fold_id}/forecasts.parquet": partial(
            _write_forecasts, experiment, fold_id
        )
        for experiment in EXPERIMENTS
        for fold_id in POINTS
        if fold_id != LIVE or experiment.is_live
    },
}


def write_files(directory: Path) -> None:
    def write(name: str) -> None:
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        FILES[name](directory / name)

    with ThreadPoolExecutor(max_workers=2) as pool:
        list(pool.map(write, [name for name in FILES if name != _OBSERVATIONS]))
    # Last, because a build requires it: a partly written demo is never scored.
    write(_OBSERVATIONS)
