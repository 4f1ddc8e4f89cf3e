"""Copy an exported experiment from the working database to a Parquet file."""

import hashlib
import re
from pathlib import Path

from duckdb import DuckDBPyConnection

from gridscore.errors import GridscoreError

_MAX_STEM_LENGTH = 80
_COPY = """
    copy (
        select * exclude (partition_file) from int_exported_forecasts
        where experiment_name = $name
        order by fold_id, time_series_id, power_fcst_init_time, valid_time
    ) to $path (format parquet)
"""


def get_file_name(experiment: str) -> str:
    """Return a name that is safe on any file system, and that no other experiment gets."""
    stem = re.sub(r"[^a-z0-9_+-]+", "_", experiment.lower())[:_MAX_STEM_LENGTH].strip("_+-")
    if stem != experiment or not stem:
        stem = f"{stem or 'experiment'}.{hashlib.sha256(experiment.encode()).hexdigest()[:12]}"
    return f"{stem}.parquet"


def write_forecasts(connection: DuckDBPyConnection, experiment: str, path: Path) -> int:
    """Return the row count."""
    [(row_count,)] = connection.execute(_COPY, {"name": experiment, "path": str(path)}).fetchall()
    if not row_count:
        raise GridscoreError(
            f"Nothing to export: every forecast of {experiment} is reserved or in no fold."
        )
    return int(row_count)
