"""Write a simulated data directory of half-hourly observations and daily ensemble runs.

The forecasts are float32 in zstd Parquet, one file per series. Each series adds 12.5 million member
rows by default. Run it again with another --experiment to add an experiment for the same
observations, or with more --live-days to append days of live forecasts and observations.
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

STEPS_PER_DAY = 48
RUNS_PER_YEAR = 365
LEADS_TO_DAY_14 = 14 * STEPS_PER_DAY
N_MEMBERS = 51
# 65 weeks, so that every baseline has all the history it can use.
_HISTORY_DAYS = 455
_FIRST_ORIGIN = np.datetime64("2025-07-01", "us")

Steps = NDArray[np.int64]
Values = NDArray[np.float32]


def _make_times(steps: Steps) -> pa.Array:
    return pa.array(_FIRST_ORIGIN + steps * np.timedelta64(30, "m"), pa.timestamp("us", "UTC"))


@dataclass(frozen=True)
class Series:
    """One simulated meter. Steps are half hours from the first origin."""

    series_id: int
    n_runs: int
    n_leads: int
    seed: int = 0
    first_origin: int = 0

    def _compute_power(self, steps: Steps, deviates: Values) -> Values:
        size_mw = 2 + 40 * np.random.default_rng([self.seed, self.series_id]).random()
        angle = 2 * np.pi * steps / STEPS_PER_DAY
        profile = 1 - 0.3 * np.cos(angle) - 0.2 * np.cos(angle / 365)
        return np.asarray(size_mw * (profile.astype(np.float32) + 0.08 * deviates))

    def draw_deviates(self, stream: str, *shape: int) -> Values:
        rng = np.random.default_rng([self.seed, self.series_id, *stream.encode()])
        return rng.standard_normal(shape, np.float32)

    @property
    def end_of_history(self) -> int:
        return self.n_runs * STEPS_PER_DAY + self.n_leads

    def make_history(self) -> pa.Table:
        steps = np.arange(-_HISTORY_DAYS * STEPS_PER_DAY, self.end_of_history)
        return self.make_observations(steps, "the readings")

    def make_observations(self, steps: Steps, stream: str) -> pa.Table:
        power = self._compute_power(steps, self.draw_deviates(stream, len(steps)))
        ids = np.full(len(steps), self.series_id, np.int32)
        return pa.table({"time_series_id": ids, "time": _make_times(steps), "power": power})

    def make_weather(self) -> pa.Table:
        """Return an hourly temperature and irradiance, which have no bearing on the power."""
        keys = self.make_history().drop_columns("power")
        keys = keys.take(np.arange(0, len(keys), 2))
        temperature, irradiance = self.draw_deviates("the weather", 2, len(keys))
        keys = keys.append_column("temperature_c", pa.array(10 + 5 * temperature))
        return keys.append_column("ghi_wm2", pa.array(300 * np.abs(irradiance)))

    @property
    def n_points(self) -> int:
        return self.n_runs * self.n_leads

    def _get_points(self) -> tuple[Steps, Steps]:
        run, lead = np.divmod(np.arange(self.n_points), self.n_leads)
        origin = self.first_origin + run * STEPS_PER_DAY
        return origin, origin + lead + 1

    def make_forecast(self, deviates: Values) -> Values:
        """Return a row of values for each point, a quarter narrower than the truth."""
        _, valid = self._get_points()
        return self._compute_power(valid[:, np.newaxis], 0.75 * deviates)

    def make_keys(self, rows_per_point: int) -> dict[str, pa.Array]:
        origin, valid = (np.repeat(steps, rows_per_point) for steps in self._get_points())
        return {
            "time_series_id": pa.array(np.full(len(valid), self.series_id, np.int32)),
            "power_fcst_init_time": _make_times(origin),
            "valid_time": _make_times(valid),
        }

    def make_long_ensemble(self, stream: str, n_members: int) -> pa.Table:
        members = self.make_forecast(self.draw_deviates(stream, self.n_points, n_members))
        ids = np.tile(np.arange(n_members, dtype=np.int16), self.n_points)
        columns = {"ensemble_member": ids, "power_fcst": members.ravel()}
        return pa.table(self.make_keys(n_members) | columns)


def write_observations(directory: Path, network: Iterable[Series]) -> None:
    """Write the observations, unless the directory has them."""
    path = directory / "observations.parquet"
    if not path.exists():
        directory.mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.concat_tables(series.make_history() for series in network), path)
        (directory / "gridscore.yml").write_text("is_simulated: true\n", encoding="utf-8")


def write_weather(directory: Path, network: list[Series]) -> None:
    """Write coordinates and weather for every series."""
    weather = pa.concat_tables(series.make_weather() for series in network)
    pq.write_table(weather, directory / "weather.parquet")
    ids = np.array([series.series_id for series in network])
    locations = {
        "time_series_id": ids,
        "latitude": 51 + ids % 50 / 20,
        "longitude": ids // 50 / -20,
    }
    pq.write_table(pa.table(locations), directory / "series.parquet")


def _create_forecast_directory(options: argparse.Namespace, fold: str) -> Path:
    directory = Path(options.data, "forecasts", f"experiment_name={options.experiment}")
    directory /= f"fold_id={fold}"
    directory.mkdir(parents=True, exist_ok=True)
    return directory


def _iterate_files(
    options: argparse.Namespace, network: list[Series]
) -> Iterator[tuple[str, pa.Table]]:
    ensembles = (
        series.make_long_ensemble(options.experiment, options.members) for series in network
    )
    if options.file_per == "fold":
        yield "all", pa.concat_tables(ensembles)
        return
    for series, rows in zip(network, ensembles, strict=True):
        if options.file_per == "series":
            yield f"series-{series.series_id}", rows
        else:
            size = len(rows) // series.n_runs
            for run in range(series.n_runs):
                yield f"series-{series.series_id}-run-{run}", rows.slice(run * size, size)


def write_forecasts(options: argparse.Namespace, network: list[Series]) -> None:
    directory = _create_forecast_directory(options, "main")
    for name, rows in _iterate_files(options, network):
        if options.shuffle:
            rows = rows.take(np.random.default_rng(options.seed).permutation(len(rows)))
        pq.write_table(rows, directory / f"{name}.parquet", compression="zstd")


def append_live_day(options: argparse.Namespace, network: list[Series], day: int) -> None:
    """Write a file of every series' run and one of that day's observations, unless they exist."""
    name = f"day-{day}.parquet"
    origin = network[0].end_of_history + day * STEPS_PER_DAY
    if not (path := _create_forecast_directory(options, "live") / name).exists():
        runs = (replace(series, n_runs=1, first_origin=origin) for series in network)
        rows = (run.make_long_ensemble(options.experiment + name, options.members) for run in runs)
        pq.write_table(pa.concat_tables(rows), path, compression="zstd")
    if not (path := options.data / "observations" / name).exists():
        path.parent.mkdir(exist_ok=True)
        steps = np.arange(origin, origin + STEPS_PER_DAY)
        pq.write_table(
            pa.concat_tables(series.make_observations(steps, name) for series in network), path
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory to write")
    parser.add_argument("--series", type=int, default=4)
    parser.add_argument("--runs", type=int, default=RUNS_PER_YEAR, help="one a day")
    parser.add_argument("--leads", type=int, default=LEADS_TO_DAY_14, help="half hours in a run")
    parser.add_argument("--members", type=int, default=N_MEMBERS)
    parser.add_argument("--experiment", default="ensemble")
    parser.add_argument("--file-per", choices=["series", "fold", "run"], default="series")
    parser.add_argument("--live-days", type=int, default=0, help="instead of the main fold")
    parser.add_argument("--shuffle", action="store_true", help="put each file's rows in no order")
    parser.add_argument("--weather", action="store_true", help="add coordinates and weather")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    ids = range(1, options.series + 1)
    network = [Series(series_id, options.runs, options.leads, options.seed) for series_id in ids]
    write_observations(options.data, network)
    if options.weather:
        write_weather(options.data, network)
    for day in range(options.live_days):
        append_live_day(options, network, day)
    if not options.live_days:
        write_forecasts(options, network)


if __name__ == "__main__":
    main()
