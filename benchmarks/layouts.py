"""Time each publisher's layout against the same values in gridscore's own columns."""

import argparse
import csv
import gzip
import math
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import batched
from multiprocessing import get_context
from pathlib import Path
from statistics import NormalDist
from typing import Any

import duckdb
import pyarrow as pa
import xlsxwriter
import yaml

import timing
from input_forms import (
    PERCENTS,
    QUANTILE_COLUMNS,
    make_point_forecasts,
    make_wide_quantiles,
    read_mean_crps,
)
from make_data import LEADS_TO_DAY_14, RUNS_PER_YEAR, Series, write_observations

_ORIGIN = "power_fcst_init_time"
_KEYS = f"time_series_id, {_ORIGIN}, valid_time"
_QUANTILES = ", ".join(QUANTILE_COLUMNS)
_START = "valid_time - interval 30 minute"
_LONG_QUANTILES = f"""
    select {_KEYS}, unnest({[percent / 100 for percent in PERCENTS]}::double[]) as quantile_level,
        unnest([{_QUANTILES}]) as power_fcst
    from points
"""
_INGEST = """
import sys
from pathlib import Path
from gridscore import settings
from gridscore.engine.cache import Cache
from gridscore.engine.workspace import Workspace
from gridscore.ingest.sources import Sources

workspace = Workspace(Path(sys.argv[2]))
workspace.root.mkdir(parents=True)
workspace.clear_scratch()
resolved = settings.resolve({"data_dir": sys.argv[1], "out_dir": sys.argv[2]})
Sources(resolved, Cache(workspace), workspace.scratch).read_tables("3GB")
"""


def _rename_levels(get_header: Callable[[int], str], keys: str = _KEYS) -> str:
    columns = (f'p{percent} as "{get_header(percent)}"' for percent in PERCENTS)
    return f"select {keys}, {', '.join(columns)} from points"


def _get_nixtla_header(percent: int) -> str:
    side = "lo" if percent < 50 else "hi"
    return "Model" if percent == 50 else f"Model-{side}-{abs(100 - 2 * percent)}"


def _select_valid_time_as(columns: str) -> str:
    return f"select time_series_id, {_ORIGIN}, {columns}, {_QUANTILES} from points"


def _compress_to_zip(path: Path) -> None:
    with zipfile.ZipFile(path.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(path, path.name)
    path.unlink()


def _compress_to_gzip(path: Path) -> None:
    with path.open("rb") as source, gzip.open(f"{path}.gz", "wb", compresslevel=6) as target:
        shutil.copyfileobj(source, target)
    path.unlink()


def _append_footer(path: Path) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write("Provided without warranty.\n")


def _convert_to_workbooks(path: Path) -> None:
    """Write as many workbooks as the limit on a sheet's size needs."""
    path.with_suffix("").mkdir()
    with path.open(encoding="utf-8", newline="") as source:
        rows = csv.reader(source)
        header = next(rows)
        for index, chunk in enumerate(batched(rows, 500_000, strict=False)):
            options = {"constant_memory": True, "strings_to_numbers": True}
            with xlsxwriter.Workbook(path.with_suffix("") / f"part-{index}.xlsx", options) as book:
                sheet = book.add_worksheet()
                for row_index, row in enumerate((header, *chunk)):
                    sheet.write_row(row_index, 0, row)
    path.unlink()


def _encode_as_utf16(path: Path) -> None:
    encoded = path.with_stem("encoded")
    with path.open(encoding="utf-8") as source, encoded.open("w", encoding="utf-16") as target:
        shutil.copyfileobj(source, target)
    path.unlink()


@dataclass(frozen=True)
class Layout:
    # The layout that holds the same values in gridscore's own columns, or None if this is one.
    reference: str | None
    # A query of `points`, which has one column of values or one for each delivery level.
    query: str
    settings: dict[str, Any] = field(default_factory=dict)
    is_point: bool = False
    is_text_only: bool = False
    partition_column: str | None = None
    convert: Callable[[Path], None] | None = None


LAYOUTS = {
    "point": Layout(None, "from points", is_point=True),
    "wide_members": Layout(None, _rename_levels(lambda percent: f"member_{percent}")),
    "wide_quantiles": Layout(None, "from points"),
    "long_quantiles": Layout(None, _LONG_QUANTILES),
    "numbered_members": Layout("wide_members", _rename_levels(lambda percent: f"w{percent}")),
    "bare_levels": Layout("wide_quantiles", _rename_levels(lambda percent: str(percent / 100))),
    "mean_beside_quantiles": Layout("wide_quantiles", "select *, p50 as mean from points"),
    # The values are counted once the normal distribution has become quantiles.
    "mean_and_stdev": Layout(
        "wide_quantiles",
        f"select {_KEYS}, p50 as mean, (p90 - p50) / {NormalDist().inv_cdf(0.9)} as stdev "
        "from points",
    ),
    "nixtla": Layout(
        "wide_quantiles",
        _rename_levels(
            _get_nixtla_header,
            f"time_series_id as unique_id, valid_time as ds, {_ORIGIN} as cutoff",
        ),
    ),
    "lead_hours": Layout(
        "wide_quantiles",
        f"select * exclude ({_ORIGIN}), epoch(valid_time - {_ORIGIN}) / 3600 as lead_hours "
        "from points",
    ),
    "filename_pattern": Layout(
        "wide_quantiles",
        f"select * exclude ({_ORIGIN}), strftime({_ORIGIN}, '%Y%m%d') as run from points",
        {"filename_pattern": f"run={{{_ORIGIN}}}/*"},
        partition_column="run",
    ),
    "model_columns": Layout(
        "point",
        f"select {_KEYS}, power_fcst as model from points",
        {"model_columns": ["model"]},
        is_point=True,
    ),
    "series_columns": Layout(
        "point", "pivot points on time_series_id using first(power_fcst)", is_point=True
    ),
    "units": Layout(
        "long_quantiles",
        f"select * replace (1000 * power_fcst as power_fcst) from ({_LONG_QUANTILES})",
        {"units": "kW"},
    ),
    "energy": Layout(
        "long_quantiles",
        f"select * replace (power_fcst / 2 as power_fcst) from ({_LONG_QUANTILES})",
        {"units": "MWh"},
    ),
    "row_filter": Layout(
        "long_quantiles",
        f"select *, 'quantile' as kind from ({_LONG_QUANTILES}) union all by name "
        f"select {_KEYS}, p50 as power_fcst, 'mean' as kind from points",
        {"row_filter": {"kind": "quantile"}},
    ),
    "revision_column": Layout(
        "wide_quantiles",
        "select *, 2 as version from points union all "
        "select *, 1 from points where hour(valid_time) = 0",
        {"revision_column": "version"},
    ),
    "date_and_period": Layout(
        "wide_quantiles",
        _select_valid_time_as(
            f"({_START})::date as day, 1 + epoch({_START})::bigint % 86400 // 1800 as period"
        ),
        {"columns": {"valid_time": ["day", "period"]}},
    ),
    "settlement_period": Layout(
        "wide_quantiles",
        _select_valid_time_as(
            f"timezone('Europe/London', ({_START})::timestamptz)::date as day, "
            f"1 + (epoch({_START}) - epoch(timezone('Europe/London', day::timestamp)))::bigint "
            "// 1800 as period"
        ),
        {"columns": {"valid_time": ["day", "period"]}, "input_timezone": "Europe/London"},
    ),
    "date_and_clock_time": Layout(
        "wide_quantiles",
        _select_valid_time_as("valid_time::date as day, strftime(valid_time, '%H:%M') as clock"),
        {"columns": {"valid_time": ["day", "clock"]}},
        is_text_only=True,
    ),
    "interval": Layout(
        "wide_quantiles",
        _select_valid_time_as(
            f"strftime({_START}, '%Y-%m-%d %H:%M - ') || strftime(valid_time, '%Y-%m-%d %H:%M') "
            "as valid_time"
        ),
        is_text_only=True,
    ),
    "na_values": Layout("wide_quantiles", "from points", {"na_values": ["ND", -9999]}),
    "zip": Layout("wide_quantiles", "from points", is_text_only=True, convert=_compress_to_zip),
    "gzip": Layout("wide_quantiles", "from points", is_text_only=True, convert=_compress_to_gzip),
    "footer": Layout("wide_quantiles", "from points", is_text_only=True, convert=_append_footer),
    "xlsx": Layout(
        "wide_quantiles", "from points", is_text_only=True, convert=_convert_to_workbooks
    ),
    "utf16": Layout(
        "wide_quantiles",
        "from points",
        {"encoding": "utf-16"},
        is_text_only=True,
        convert=_encode_as_utf16,
    ),
}


def write_data_directory(directory: Path, name: str, file_format: str, value_count: float) -> None:
    """Write about `value_count` values, in series of equal length."""
    layout = LAYOUTS[name]
    run_count = value_count / (1 if layout.is_point else len(PERCENTS)) / LEADS_TO_DAY_14
    series_count = math.ceil(run_count / RUNS_PER_YEAR)
    network = [
        Series(series_id, math.ceil(run_count / series_count), LEADS_TO_DAY_14)
        for series_id in range(1, series_count + 1)
    ]
    write_observations(directory, network)
    settings = {"is_simulated": True, "file_overrides": {"forecasts": layout.settings}}
    (directory / "gridscore.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")

    make_points = make_point_forecasts if layout.is_point else make_wide_quantiles
    path = directory / "forecasts" / f"model.{file_format}"
    path.parent.mkdir()
    partition = f", partition_by ({layout.partition_column})" if layout.partition_column else ""
    with duckdb.connect() as database:
        database.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
        database.register("points", pa.concat_tables(map(make_points, network)))
        target = path.with_suffix("") if partition else path
        database.execute(f"copy ({layout.query}) to '{target}' (format {file_format}{partition})")
    if layout.convert:
        layout.convert(path)


def measure_layout(
    name: str, file_format: str, options: argparse.Namespace
) -> tuple[timing.Timing, float]:
    """Return the timing and the mean CRPS, which is 0 if nothing is scored."""
    with tempfile.TemporaryDirectory(prefix="gridscore-benchmark-") as scratch:
        data, out = Path(scratch, "data"), Path(scratch, "out")
        with ProcessPoolExecutor(1, get_context("spawn")) as writer:
            writer.submit(write_data_directory, data, name, file_format, options.values).result()
        if options.ingest_only:
            return timing.measure_command(sys.executable, "-c", _INGEST, data, out), 0
        return timing.measure_build(data, out, *timing.METRICS_ONLY), read_mean_crps(out)


def main() -> None:
    names = [name for name, layout in LAYOUTS.items() if layout.reference]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--values", type=float, default=5e7, help="default: 5e7")
    parser.add_argument("--layouts", nargs="+", choices=names, default=names)
    parser.add_argument("--formats", nargs="+", choices=["csv", "parquet"], default=["csv"])
    parser.add_argument("--ingest-only", action="store_true", help="read, but do not score")
    options = parser.parse_args()

    headings = "Layout", "Format", "Reference", *timing.TIMING_HEADINGS, "Wall ratio", "CPU ratio"
    timing.print_header(f"About {options.values:,.0f} simulated values", *headings)
    for file_format in options.formats:
        chosen = [n for n in options.layouts if file_format == "csv" or not LAYOUTS[n].is_text_only]
        references = dict.fromkeys(str(LAYOUTS[name].reference) for name in chosen)
        results = {}
        for name in (*references, *chosen):
            measured, crps = results[name] = measure_layout(name, file_format, options)
            reference = LAYOUTS[name].reference or name
            base, base_crps = results[reference]
            # Text holds a float32 to about seven digits.
            if not math.isclose(crps, base_crps, rel_tol=1e-5):
                sys.exit(f"{name} as {file_format} scores differently from {reference}.")
            ratios = (
                measured.wall_seconds / base.wall_seconds,
                measured.cpu_seconds / base.cpu_seconds,
            )
            timing.print_row(
                name,
                file_format,
                reference,
                *measured.format_columns(),
                *(f"{r:.2f}" for r in ratios),
            )


if __name__ == "__main__":
    main()
