"""The state of one job while it runs: its settings, its locked workspace and its cache."""

import functools
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

from duckdb import DuckDBPyConnection

from gridscore import settings as settings_module
from gridscore.engine import publishing
from gridscore.engine.cache import Cache
from gridscore.engine.final_test_record import Record
from gridscore.engine.graph import Graph
from gridscore.engine.job import Job, JobResult
from gridscore.engine.output_directory import validate_output_directory
from gridscore.engine.workspace import Workspace
from gridscore.errors import GridscoreError
from gridscore.ingest.sources import Sources

# Receives a description, the count of completed steps and the total count.
type ProgressCallback = Callable[[str, int, int], None]

# Python, dbt and Arrow buffers are outside DuckDB's own limit.
_DUCKDB_SHARE_OF_MEMORY = 0.65

_sessions_by_database: WeakValueDictionary[Path, Session] = WeakValueDictionary()


class Session:
    def __init__(self, job: Job, on_progress: ProgressCallback | None = None) -> None:
        self.job = job
        self.result = JobResult()
        self.report_progress: ProgressCallback = on_progress or (lambda *_: None)
        # Set when every selected node has passed.
        self.graph: Graph | None = None
        # Plain dbt returns to no caller of ours, so its on-run-end hook has to publish.
        self.is_plain_dbt = False
        # What functions called from SQL have raised. DuckDB and dbt pass on only the text.
        self.errors: list[GridscoreError | OSError] = []

        output_directory = settings_module.get_output_directory(job.settings)
        self.workspace = Workspace(output_directory)
        self.record = Record(output_directory, job.record_path)
        is_demo = "data_dir" not in job.settings
        if not is_demo:
            self.settings = settings_module.resolve(job.settings)
        data_directory = output_directory / "data" if is_demo else Path(self.settings["data_dir"])
        table_paths = {} if is_demo else self.settings["table_paths"]
        validate_output_directory(output_directory, data_directory, map(Path, table_paths.values()))
        with ExitStack() as resources:
            resources.callback(self.workspace.lock().release)
            if is_demo:
                from gridscore.demo import write_demo

                write_demo(data_directory)
                self.settings = settings_module.resolve(
                    {**job.settings, "data_dir": data_directory}
                )
            publishing.check_destination(output_directory)
            self.workspace.clear_scratch()
            if job.is_full_refresh:
                self.workspace.clear_cache()
            self.cache = Cache(self.workspace)
            self.sources = Sources(self.settings, self.cache, self.workspace.scratch)
            self.input_digest = self.sources.compute_digest()
            self.cache.file_digests.save()
            self.spark = None
            if self.settings["engine"] == "spark":
                from gridscore.engine.spark.engine import SparkEngine

                self.spark = SparkEngine(self.settings, self.workspace, self.cache)
                resources.callback(self.spark.close)
            self._resources = resources.pop_all()
        _sessions_by_database[self.workspace.database.resolve()] = self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def get_database_config(self) -> dict[str, Any]:
        """Return DuckDB's options for the working database."""
        return {
            "temp_directory": str(self.workspace.scratch / "spill"),
            "memory_limit": f"{self.settings['memory_limit_gb'] * _DUCKDB_SHARE_OF_MEMORY}GB",
            "autoinstall_known_extensions": False,
        }

    def capture_errors[**P, R](self, function: Callable[P, R]) -> Callable[P, R]:
        """Wrap a function that SQL or dbt calls, so that its errors reach the user unchanged."""

        @functools.wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> R:
            try:
                return function(*args, **kwargs)
            except (GridscoreError, OSError) as error:
                self.errors.append(error)
                raise

        return call


def get_session(connection: DuckDBPyConnection) -> Session:
    """Return the session that owns a Python model's connection."""
    query = "select path from duckdb_databases() where database_name = current_database()"
    [(path,)] = connection.sql(query).fetchall()
    return get_session_by_database(path)


def get_session_by_database(path: str) -> Session:
    return _sessions_by_database[Path(path).resolve()]
