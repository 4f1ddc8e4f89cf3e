"""Compute the partitions that the cache lacks. The `partitioned` materialisation calls this."""

import json
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from gridscore.engine.cache import Cache
from gridscore.engine.partition_files import EMPTY_CATALOG, write_partition
from gridscore.engine.partition_plan import Partition, Planner, create_query
from gridscore.engine.sql import format_paths
from gridscore.errors import GridscoreError
from gridscore.settings import Settings

if TYPE_CHECKING:
    from gridscore.engine.spark.engine import SparkEngine

# One keeps the cores busy while another is planned. More would only take more memory.
_CONCURRENT_PARTITIONS = 2
# Sorting a row takes some 60 bytes, outside DuckDB's limit.
_SORTED_ROWS_PER_GB = 4_000_000

# A file with no rows takes up to 0.3 s to plan and depends only on the code, so later builds in
# this process copy it. The key is the code digest and the file's name.
_empty_files: dict[tuple[str, ...], bytes] = {}


@dataclass
class _ModelRun:
    partitions: list[Partition]
    # Each step is one partition on DuckDB, or one job of partitions on Spark.
    steps: deque[list[Partition]]
    step_count: int
    running: set[Future[None]] = field(default_factory=set)


class PartitionRunner:
    """dbt calls it once per step, so that it can cancel a model between partitions."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        cache: Cache,
        settings: Settings,
        spark: SparkEngine | None,
        report_progress: Callable[[str, int, int], None],
    ) -> None:
        # dbt's own query holds its connection while it calls this object, so it uses another.
        self._connection = connection.cursor()
        self._connection.execute(f"attach if not exists ':memory:' as {EMPTY_CATALOG}")
        self._cache = cache
        self._settings = settings
        self._spark = spark
        self._report_progress = report_progress
        self._planner = Planner(cache)
        self._pool = ThreadPoolExecutor(_CONCURRENT_PARTITIONS)
        self._runs: dict[str, _ModelRun] = {}

    def plan_partitions(self, model: str, queries_json: str) -> int:
        """Take a model's queries, and return the number of times to call `run_partition_step`."""
        engine = self._settings["engine"]
        queries = [create_query(model, engine, **fields) for fields in json.loads(queries_json)]
        with self._connection.cursor() as connection:
            partitions = [
                partition
                for query in queries
                for partition in self._planner.list_partitions(connection, query)
            ]
            # A view takes its types from its first file, and they must be DuckDB's.
            if not partitions or any(partition.variant == "spark" for partition in partitions):
                partitions.insert(0, self._planner.get_empty_partition(connection, queries[0]))
        missing = [partition for partition in partitions if not partition.path.exists()]
        steps = deque([partition] for partition in missing if partition.variant != "spark")
        job_size = self._settings["spark_partitions_per_job"]
        for query in queries:
            on_spark = [each for each in missing if each.variant == "spark" and each.query is query]
            steps += (on_spark[i : i + job_size] for i in range(0, len(on_spark), job_size))
        self._runs[model] = _ModelRun(partitions, steps, len(steps))
        return len(steps)

    def run_partition_step(self, model: str) -> str:
        """Start the next step as soon as a thread is free, and return a line for dbt's log."""
        run = self._runs[model]
        first = (step := run.steps.popleft())[0]
        if len(run.running) >= _CONCURRENT_PARTITIONS:
            finished, _ = wait(run.running, return_when=FIRST_COMPLETED)
            if any(future.exception() for future in finished):
                _wait_for_all(run)
            run.running -= finished
        number, label = run.step_count - len(run.steps), first.values.get("partition_label", model)
        self._report_progress(f"Scoring {label}", number - 1, run.step_count)
        if first.variant == "spark":
            _wait_for_all(run)
            self._write_on_spark(step, run.partitions[0])
        else:
            run.running.add(self._pool.submit(self._write, first, self._connection.cursor()))
        return f"Partition {number} of {run.step_count}: {label}"

    def finish_partitions(self, model: str) -> str:
        """Wait for the model's partitions, and return their files as a SQL list."""
        run = self._runs.pop(model)
        _wait_for_all(run)
        return format_paths(partition.path for partition in run.partitions)

    def _write(self, partition: Partition, connection: DuckDBPyConnection) -> None:
        input_paths = partition.values.get("read_paths") or ()
        max_sorted_rows = self._settings["memory_limit_gb"] * _SORTED_ROWS_PER_GB
        temp_path = self._cache.get_temp_path(partition.path)
        key = (self._cache.code_digest, partition.path.name)
        with connection:
            try:
                if key in _empty_files:
                    temp_path.write_bytes(_empty_files[key])
                else:
                    write_partition(connection, partition, temp_path, max_sorted_rows)
            except Exception:
                # A file that is being rewritten fails in many ways, and this names the cause.
                self._cache.file_digests.verify_unchanged(input_paths)
                raise
        if not partition.values:
            _empty_files[key] = temp_path.read_bytes()
        self._cache.commit_entry(partition.path, input_paths)

    def _write_on_spark(self, partitions: list[Partition], empty: Partition) -> None:
        assert self._spark
        query = partitions[0].query
        tables = {parent.name: f"({parent.get_unscoped_sql()})" for parent in query.parents}
        job = {
            "model": query.model,
            "manifest": f"{query.model}_manifest",
            "tables": tables | {f"{query.model}_manifest": f"(from {query.manifest} limit 0)"},
            "partitions": [partition.values for partition in partitions],
            "paths": [str(partition.path) for partition in partitions],
            "no_rows": str(empty.path),
        }
        with self._connection.cursor() as connection:
            if failure := self._spark.run(job, connection):
                raise GridscoreError(failure)


def _wait_for_all(run: _ModelRun) -> None:
    finished, run.running = wait(run.running)
    for future in finished:
        future.result()
