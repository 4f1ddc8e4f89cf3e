"""Start a Spark session, and check that its executors can read OUT."""

import os
import re
import sys
import threading
from pathlib import Path

from pyspark.sql import SparkSession

from gridscore.engine.spark.redaction import SENSITIVE_KEY
from gridscore.engine.spark.requirements import is_local
from gridscore.errors import GridscoreError
from gridscore.settings import Settings

_EXECUTOR_TIMEOUT = "spark.scheduler.maxRegisteredResourcesWaitingTime"
_REDACTION = "spark.redaction.regex"
_SHUFFLE_PARTITIONS = "spark.sql.shuffle.partitions"
_SHARED_STORAGE_ADVICE = (
    "DATA and OUT must be on storage that every Spark worker has mounted at the same path."
)

# The setting `spark_config` overrides these.
_DEFAULTS = {
    "spark.app.name": "gridscore",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    # Describing the plans would take longer than making them.
    "spark.sql.maxPlanStringLength": "1000",
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.constraintPropagation.enabled": "false",
    # A wide step fused into one method is too long for Java to compile, and runs many times slower.
    "spark.sql.codegen.maxFields": "20",
    # A task gathers its points in memory. With more than this many it sorts their rows instead.
    "spark.sql.objectHashAggregate.sortBased.fallbackThreshold": "200000",
    "spark.sql.files.maxPartitionBytes": "32m",
    "spark.sql.adaptive.advisoryPartitionSizeInBytes": "8m",
    "spark.executor.cores": "1",
    "spark.executor.memory": "2g",
    _EXECUTOR_TIMEOUT: "120s",
}
_LOOPBACK = {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1"}
# The scores depend on these, so nothing overrides them.
_FIXED = {
    "spark.sql.ansi.enabled": "false",
    "spark.sql.caseSensitive": "false",
    "spark.sql.catalogImplementation": "in-memory",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    "spark.sql.files.maxRecordsPerFile": "0",
    "spark.sql.parquet.int96RebaseModeInRead": "CORRECTED",
    "spark.sql.parquet.datetimeRebaseModeInRead": "CORRECTED",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.timestampType": "TIMESTAMP_NTZ",
    "spark.sql.variable.substitute": "false",
}


def get_warehouse_path(directory: Path) -> Path:
    return directory / "warehouse"


def connect(settings: Settings, directory: Path) -> SparkSession:
    """Start the session. The driver writes all its files under `directory`."""
    # A task takes up to a gigabyte.
    task_count = min(os.cpu_count() or 1, max(2, int(settings["memory_limit_gb"])))
    master = settings["spark_master"] or f"local[{task_count}]"
    config = dict(_DEFAULTS)
    os.environ["TMPDIR"] = str(directory)
    os.environ["JDK_JAVA_OPTIONS"] = (
        f"-Djava.io.tmpdir=. -XX:-UsePerfData {os.environ.get('JDK_JAVA_OPTIONS', '')}"
    )
    if is_local(master):
        os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
        config |= _LOOPBACK
    config["spark.driver.memory"] = f"{max(2048, round(settings['memory_limit_gb'] * 1024))}m"
    config |= settings["spark_config"] | _FIXED
    # Spark's event log and UI hide the value of each property that this matches.
    patterns = [
        config.get(_REDACTION, SENSITIVE_KEY.pattern),
        *map(re.escape, settings["spark_config"]),
    ]
    config[_REDACTION] = "|".join(patterns)
    config["spark.sql.warehouse.dir"] = str(get_warehouse_path(directory))
    spark: SparkSession = SparkSession.builder.master(master).config(map=config).getOrCreate()
    if not is_local(master):
        _check_executors(spark, master, directory)
    return spark


def set_shuffle_partitions(spark: SparkSession, partition_count: int) -> None:
    """Give a job a few tasks for each partition, unless the user has chosen their number."""
    context = spark.sparkContext
    if not context.getConf().contains(_SHUFFLE_PARTITIONS):
        spark.conf.set(_SHUFFLE_PARTITIONS, max(4 * partition_count, context.defaultParallelism))


def _check_executors(spark: SparkSession, master: str, directory: Path) -> None:
    """Have an executor read a file in OUT. With no executor, Spark would block indefinitely."""
    context = spark.sparkContext
    timeout_seconds = context._jsc.sc().conf().getTimeAsSeconds(_EXECUTOR_TIMEOUT)
    (directory / "probe.txt").write_text("probe", encoding="utf-8")
    probe = spark.read.text(str(directory / "probe.txt"))
    timer = threading.Timer(timeout_seconds, context.cancelAllJobs)
    timer.start()
    try:
        probe.collect()
    except Exception:
        if timer.is_alive():
            raise
        raise GridscoreError(
            f"The Spark cluster {master} allocated no executor in {timeout_seconds} s. It needs "
            "a worker with free cores and memory that can reach this machine. "
            f"To wait longer, raise {_EXECUTOR_TIMEOUT}."
        ) from None
    finally:
        timer.cancel()


def describe_error(error: Exception) -> str:
    """Return the error's message, without the Java stack trace."""
    lines = [line for line in str(error).splitlines() if not re.match(r"\s+(at|\.\.\.) ", line)]
    reason = "\n".join(lines[:6])
    if "FILE_NOT_EXIST" in str(error):
        return f"A Spark executor cannot find a file. {_SHARED_STORAGE_ADVICE}\n{reason}"
    return f"Spark failed: {reason}"
