"""The child process: one Spark session, and one dbt-spark run for each job that it is sent.

The settings, then each job, arrive as lines of JSON on standard input, so that no file holds
`spark_config`. Replies go to standard output. All other output goes to standard error.
"""

import json
import os
import queue
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from pyspark import SparkContext

from gridscore.engine import dbt_compat
from gridscore.engine.spark import cluster, forecast_rows, functions
from gridscore.errors import GridscoreError
from gridscore.settings import Settings


class Driver:
    def __init__(self, settings: Settings, directory: Path) -> None:
        self._directory = directory
        # Java starts while Python parses.
        with ThreadPoolExecutor(1) as pool:
            session_future = pool.submit(cluster.connect, settings, directory)
            self._manifest = dbt_compat.parse_project(directory, target="spark")
            self._spark = session_future.result()
        functions.register_functions(self._spark)

    def run_job(self, job: dict[str, Any]) -> Path:
        """Run the model over the job's partitions, and return the directory of their files."""
        for name, path in job["tables"].items():
            if not self._spark.catalog.tableExists(name):
                self._spark.catalog.createTable(name, path, "parquet")
        manifest = self._spark.table(job["manifest"]).schema
        functions.declare_job(self._spark, job["partitions"], manifest)
        rows = forecast_rows.read_rows(self._spark, job["partitions"], self._directory / "rows")
        rows.createOrReplaceTempView("partition_rows")
        cluster.set_shuffle_partitions(self._spark, len(job["partitions"]))
        command = ["run", "--select", job["model"], "--no-populate-cache"]
        run = dbt_compat.run_nodes(
            command, self._directory, target="spark", manifest=self._manifest
        )
        if run.failures:
            raise RuntimeError(run.failures[0].message)
        return cluster.get_warehouse_path(self._directory) / str(job["model"])


def _read_messages(messages: queue.Queue[str]) -> None:
    """Queue each input line. On end of input, exit immediately, even if a job is running."""
    for line in sys.stdin:
        messages.put(line)
    try:
        if context := SparkContext._active_spark_context:
            context.stop()
        if gateway := SparkContext._gateway:
            # The JVM also exits when its standard input is closed.
            gateway.proc.communicate()
    finally:
        os._exit(0)


def main(directory: Path) -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    os.chdir(directory)
    messages: queue.Queue[str] = queue.Queue()
    threading.Thread(target=_read_messages, args=[messages]).start()
    try:
        driver = Driver(json.loads(messages.get()), directory)
        while True:
            print(
                json.dumps({"directory": str(driver.run_job(json.loads(messages.get())))}),
                file=replies,
            )
    except Exception as error:
        traceback.print_exc()
        reason = str(error) if isinstance(error, GridscoreError) else cluster.describe_error(error)
        print(json.dumps({"error": reason}), file=replies)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
