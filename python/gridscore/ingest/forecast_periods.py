"""Rewrite the forecasts whose rows are not one period of the observations each.

This follows the indexing, so a change to the observations' steps reads no input file again, and
the scorer only ever joins equal times.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, col, lit

from gridscore.engine.fingerprints import FileDigests
from gridscore.engine.sql import escape_paths
from gridscore.ingest.database import Record, read_parquet, run_script
from gridscore.ingest.forecast_values import has_cutoff
from gridscore.ingest.layout import Layout
from gridscore.ingest.merging import take_problems
from gridscore.ingest.problems import Violation, find_page_error
from gridscore.ingest.tables import ENERGY_UNITS, TABLES

_SORT_COLUMNS = ("time_series_id", "power_fcst_init_time", "valid_time", "ensemble_member")
_COLUMNS = (*_SORT_COLUMNS, "quantile_level", "power_fcst", "given_mean")


def describe_periods(database: DuckDBPyConnection, layout: Layout, path: Path) -> Record:
    """Return the index columns that show whether the Parquet file at `path` needs rewriting."""
    # With this one column, DuckDB groups by the codes of its dictionary.
    times = read_parquet(database, [path]).select("valid_time").distinct()
    microseconds = times.select("epoch_us(valid_time) as us").filter("us is not null").fetchnumpy()
    is_assumed = layout.options.assumed_lead_hours is not None
    minutes = layout.options.period_minutes
    return {
        "valid_grid_us": int(np.gcd.reduce(np.diff(microseconds["us"]))),
        "period_options": {
            "is_start_labelled": layout.options.time_label == "start",
            "is_energy": layout.options.units in ENERGY_UNITS,
            "is_origin_derived": is_assumed or "power_fcst_init_time" not in layout.types,
            "is_origin_shifted": is_assumed or has_cutoff(layout),
            "period_seconds": minutes and minutes * 60,
        },
    }


def align_forecasts(
    database: DuckDBPyConnection, group_key: Record, digests: FileDigests, directory: Path
) -> Record:
    """Rewrite the files of one experiment and fold that change, as `directory`/FILE_INDEX.parquet.

    Return the violations, the issues and the `index_updates`.
    """
    files = run_script(database, "forecast_periods/group_files", **group_key)
    paths = [row["read_path"] for row in files]
    patterns = lit(escape_paths(paths)).fragment()
    all_columns = database.sql(f"""
        select file_index as __file_index, *
        from read_parquet({patterns}, union_by_name = true, hive_partitioning = false)
    """)
    columns = [name for name in _COLUMNS if name in all_columns.columns]
    stated = {"stated_seconds"}.intersection(all_columns.columns)
    stored_rows = all_columns.select(col("__file_index").alias("file_index"), *columns, *stated)
    stored_rows.create_view("stored_rows")
    run_script(database, "forecast_periods/lengths")
    has_changes = run_script(database, "forecast_periods/periods")
    run_script(database, "forecast_periods/boundary_violations")
    updates = []
    if has_changes and not run_script(database, "forecast_periods/quantile_violations"):
        value_type = stored_rows.select("power_fcst").types[0]
        database.execute(f"set variable value_of_stored_type = cast(0 as {value_type})")
        max_magnitude = TABLES["forecasts"].columns["power_fcst"].max_magnitude
        run_script(database, "forecast_periods/member_means", max_magnitude=max_magnitude)
        updates = run_script(database, "forecast_periods/aligned_rows")
        run_script(database, "forecast_periods/problems")
    for file_index in {row["file_index"] for row in updates if row["n_rows"]}:
        rows = database.table("aligned_rows").filter(col("file_index") == file_index)
        sorted_rows = rows.sort(*_SORT_COLUMNS).select(*columns)
        sorted_rows.write_parquet(str(directory / f"{file_index}.parquet"))
    for name in ("forecast_times", "forecast_lengths", "first_means", "aligned_rows"):
        database.execute(f"drop table if exists {name}")
    digests.verify_unchanged(paths)
    return take_problems(database, "forecasts") | {"index_updates": updates}


def update_index(
    database: DuckDBPyConnection, group_key: Record, entry: Path, updates: list[Record]
) -> None:
    """Apply the `index_updates` of align_forecasts(), whose files are now in `entry`."""
    if updates:
        database.register("index_updates", pa.Table.from_pylist(updates))
        run_script(
            database, "forecast_periods/update_index", entry=str(entry), key=entry.name, **group_key
        )


def find_unreadable_files(database: DuckDBPyConnection) -> list[Violation]:
    """Return a violation for each damaged file of the group on which align_forecasts() failed."""
    files = database.sql("select distinct file, read_path from group_index").fetchall()
    errors = {file: find_page_error(path) for file, path in files}
    return [error.to_violation("forecasts", file) for file, error in errors.items() if error]
