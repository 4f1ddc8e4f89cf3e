"""Infer each series' steps, and give one observation for each series and period."""

from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from gridscore.ingest.database import run_script, set_variables

SPANS_FILE = "step_spans.parquet"
PARTS_FILE = "averaged_observations.parquet"


def merge_observations(
    database: DuckDBPyConnection,
    directory: Path,
    *,
    step_minutes: int | None,
    file_timezones: dict[str, str],
    local_timezone: str,
) -> None:
    """Define `merged_rows` from `table_rows`, and write `SPANS_FILE` and `PARTS_FILE`.

    `file_timezones` has the zone of each file whose hours and days are not those of UTC.
    """
    zones = {"file": list(file_timezones), "timezone": list(file_timezones.values())}
    schema = pa.schema(dict.fromkeys(zones, pa.string()))
    database.register("file_timezones", pa.table(zones, schema=schema))
    set_variables(database, step_minutes=step_minutes, local_timezone=local_timezone)
    has_mixed_labels = run_script(database, "periods/observed_series")
    if has_mixed_labels:
        run_script(database, "periods/start_labels")
        _infer_steps(database)
        run_script(database, "periods/end_labels")
    _infer_steps(database)
    parts = database.table("averaged_observations")
    has_other_series = run_script(database, "periods/repeats")
    if has_other_series:
        run_script(database, "periods/lengths")
        run_script(database, "periods/averages")
        parts = database.view("complete_parts")
    run_script(database, "periods/observation_problems")
    database.table("step_spans").write_parquet(str(directory / SPANS_FILE))
    parts.write_parquet(str(directory / PARTS_FILE))


def _infer_steps(database: DuckDBPyConnection) -> None:
    run_script(database, "periods/gap_runs")
    run_script(database, "periods/step_changes")
    if run_script(database, "periods/contradicted_series"):
        run_script(database, "periods/stated_spans")
    run_script(database, "periods/grids")
