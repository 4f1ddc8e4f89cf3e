"""Read the observations of an example's data directory, as a build does."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import duckdb
import pandas as pd

from gridscore import settings
from gridscore.engine.cache import Cache
from gridscore.engine.workspace import Workspace
from gridscore.ingest.sources import Sources


def read_observations(convert: Callable[[Path, Path], None], source: Path) -> pd.DataFrame:
    """Return `time_series_id`, `time` and `power` of the directory that `convert` writes."""
    with tempfile.TemporaryDirectory(prefix="gridscore-benchmark-") as scratch:
        data, out = Path(scratch, "data"), Path(scratch, "out")
        convert(source, data)
        workspace = Workspace(out)
        workspace.root.mkdir(parents=True)
        workspace.clear_scratch()
        resolved = settings.resolve({"data_dir": data, "out_dir": out})
        with duckdb.connect() as connection:
            connection.execute("set enable_progress_bar = false")
            Sources(resolved, Cache(workspace), workspace.scratch).create_views(connection)
            query = "select time_series_id, time, power from raw.observations order by all"
            rows: pd.DataFrame = connection.execute(query).df()
    return rows.assign(time=rows["time"].dt.tz_localize("UTC"))
