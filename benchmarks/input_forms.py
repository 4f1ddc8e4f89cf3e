"""Time `forecast_metrics` for each form and file format of forecasts, at one number of values."""

import argparse
import math
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, product
from multiprocessing import get_context
from pathlib import Path
from statistics import NormalDist
from typing import NamedTuple

import duckdb
import numpy as np
import pyarrow as pa
from deltalake import write_deltalake

import timing
from gridscore.settings import get_definition
from make_data import LEADS_TO_DAY_14, N_MEMBERS, RUNS_PER_YEAR, Series, Values, write_observations

PERCENTS = get_definition("delivery_percents")
LEVELS = np.divide(PERCENTS, 100)
QUANTILE_COLUMNS = [f"p{percent}" for percent in PERCENTS]
NORMAL_QUANTILES = np.array([NormalDist().inv_cdf(level) for level in LEVELS], np.float32)


def _simulate_members(series: Series, n_members: int) -> Values:
    return series.make_forecast(series.draw_deviates("ensemble", series.n_points, n_members))


def _make_wide_table(series: Series, names: list[str], values: Values) -> pa.Table:
    return pa.table(series.make_keys(1) | dict(zip(names, values.T, strict=True)))


def make_point_forecasts(series: Series) -> pa.Table:
    return _make_wide_table(series, ["power_fcst"], _simulate_members(series, 1))


def make_long_ensemble(series: Series) -> pa.Table:
    return series.make_long_ensemble("ensemble", N_MEMBERS)


def make_wide_ensemble(series: Series) -> pa.Table:
    names = [f"member_{member}" for member in range(N_MEMBERS)]
    return _make_wide_table(series, names, _simulate_members(series, N_MEMBERS))


def make_long_quantiles(series: Series) -> pa.Table:
    columns = {
        "quantile_level": np.tile(LEVELS, series.n_points),
        "power_fcst": series.make_forecast(NORMAL_QUANTILES).ravel(),
    }
    return pa.table(series.make_keys(len(LEVELS)) | columns)


def make_wide_quantiles(series: Series) -> pa.Table:
    return _make_wide_table(series, QUANTILE_COLUMNS, series.make_forecast(NORMAL_QUANTILES))


def make_ensemble_of_quantiles(series: Series) -> pa.Table:
    centres = series.draw_deviates("ensemble", series.n_points, N_MEMBERS)
    columns = {
        name: series.make_forecast(centres + deviate).ravel()
        for name, deviate in zip(QUANTILE_COLUMNS, NORMAL_QUANTILES, strict=True)
    }
    ids = np.tile(np.arange(N_MEMBERS, dtype=np.int16), series.n_points)
    return pa.table(series.make_keys(N_MEMBERS) | {"ensemble_member": ids} | columns)


class Form(NamedTuple):
    # Forms of one kind hold the same numbers, so they must get the same score.
    kind: str
    values_per_point: int
    rows: Callable[[Series], pa.Table]


FORMS = {
    "point": Form("point", 1, make_point_forecasts),
    "long_ensemble": Form("ensemble", N_MEMBERS, make_long_ensemble),
    "wide_ensemble": Form("ensemble", N_MEMBERS, make_wide_ensemble),
    "long_quantiles": Form("quantiles", len(LEVELS), make_long_quantiles),
    "wide_quantiles": Form("quantiles", len(LEVELS), make_wide_quantiles),
    "ensemble_of_quantiles": Form("pool", N_MEMBERS * len(LEVELS), make_ensemble_of_quantiles),
}


def _copy_rows(file_name: str, directory: Path, rows: pa.RecordBatchReader) -> None:
    with duckdb.connect() as database:
        database.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
        database.register("forecasts", rows)
        database.execute("copy forecasts to ?", [str(directory / file_name)])


def _write_delta(directory: Path, rows: pa.RecordBatchReader) -> None:
    write_deltalake(directory / "forecasts", rows)


FORMATS: dict[str, Callable[[Path, pa.RecordBatchReader], None]] = {
    "parquet": partial(_copy_rows, "forecasts.parquet"),
    "csv": partial(_copy_rows, "forecasts.csv"),
    "gzip": partial(_copy_rows, "forecasts.csv.gz"),
    "delta": _write_delta,
}


def write_data_directory(directory: Path, form_name: str, file_format: str, n_values: float) -> int:
    """Write whole runs, up to a year of them for each series. Return the number of values."""
    form = FORMS[form_name]
    n_runs = math.ceil(n_values / form.values_per_point / LEADS_TO_DAY_14)
    network = [
        Series(series_id, min(RUNS_PER_YEAR, n_runs - first_run), LEADS_TO_DAY_14)
        for series_id, first_run in enumerate(range(0, n_runs, RUNS_PER_YEAR), start=1)
    ]
    write_observations(directory, network)
    tables = (
        table.append_column("experiment_name", pa.repeat(form.kind, len(table)))
        for table in map(form.rows, network)
    )
    first = next(tables)
    batches = (batch for table in chain([first], tables) for batch in table.to_batches())
    FORMATS[file_format](directory, pa.RecordBatchReader.from_batches(first.schema, batches))
    return n_runs * LEADS_TO_DAY_14 * form.values_per_point


def read_mean_crps(out: Path) -> float:
    query = "select avg(metric_value) from read_parquet(?) where metric_name = 'crps'"
    return float(duckdb.execute(query, [str(timing.get_metrics_path(out))]).fetchall()[0][0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--values", type=float, default=5e6, help="default: 5e6")
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=list(FORMS))
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    options = parser.parse_args()

    headings = "Form", "Format", "Values", *timing.TIMING_HEADINGS
    timing.print_header("Simulated forecasts", *headings)
    crps_by_kind: dict[str, float] = {}
    for form, file_format in product(options.forms, options.formats):
        with tempfile.TemporaryDirectory(prefix="gridscore-benchmark-") as scratch:
            data, out = Path(scratch, "data"), Path(scratch, "out")
            with ProcessPoolExecutor(1, get_context("spawn")) as writer:
                written = writer.submit(
                    write_data_directory, data, form, file_format, options.values
                )
            n_values = written.result()
            measured = timing.measure_build(data, out, *timing.METRICS_ONLY)
            crps = read_mean_crps(out)
        # Text holds a float32 to about seven digits.
        if not math.isclose(crps, crps_by_kind.setdefault(FORMS[form].kind, crps), rel_tol=1e-5):
            sys.exit(f"{form} as {file_format} scores differently from the same values above.")
        timing.print_row(form, file_format, f"{n_values:,}", *measured.format_columns())


if __name__ == "__main__":
    main()
