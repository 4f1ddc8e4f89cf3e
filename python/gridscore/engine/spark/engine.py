"""The build's side of Spark: start the driver, submit jobs, and cache their output."""

import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import IO, Any

from duckdb import DuckDBPyConnection

from gridscore.engine.cache import Cache
from gridscore.engine.spark import requirements
from gridscore.engine.spark.redaction import list_secrets
from gridscore.engine.workspace import Workspace
from gridscore.errors import GridscoreError, redact_secrets
from gridscore.settings import Settings

# Release the cluster during the long DuckDB phases of a large build.
_IDLE_TIMEOUT_SECONDS = 120
_MAX_ERROR_LENGTH = 3000


class SparkEngine:
    def __init__(self, settings: Settings, workspace: Workspace, cache: Cache) -> None:
        requirements.check_requirements(settings)
        self._settings, self._workspace, self._cache = settings, workspace, cache
        self._log_path = workspace.root / "logs" / "spark.log"
        self._secrets = list_secrets(settings["spark_config"])
        self._log_thread: threading.Thread | None = None
        self._log_path.unlink(missing_ok=True)
        # A unique name: the executors of a killed build may still be writing to its directory.
        self._directory = Path(tempfile.mkdtemp(prefix="spark-", dir=workspace.scratch))
        self._driver: subprocess.Popen[str] | None = None
        self._lock = threading.RLock()
        self._idle_timer = threading.Timer(_IDLE_TIMEOUT_SECONDS, self.close)
        self._has_failed = False

    def run(self, job: dict[str, Any], database: DuckDBPyConnection) -> str:
        """Write the cache entries at the job's `paths`. Return an error message, or ""."""
        if self._has_failed:
            return "Not run, as Spark has failed."
        with self._lock:
            self._idle_timer.cancel()
            try:
                tables = {
                    name: self._export_table(name, relation, database)
                    for name, relation in job["tables"].items()
                }
                job_output = self._submit_job(job | {"tables": tables})
            except GridscoreError as error:
                self._has_failed = True
                self.close()
                reason = redact_secrets(str(error), self._secrets)[:_MAX_ERROR_LENGTH]
                return f"{reason}\nSpark's log is {self._log_path}."
            self._cache.file_digests.verify_unchanged(
                path for partition in job["partitions"] for path in partition["read_paths"]
            )
            self._commit_entries(
                Path(job_output), [Path(path) for path in job["paths"]], Path(job["no_rows"])
            )
            # A restarted driver does not know this table, and would refuse its directory.
            shutil.rmtree(job_output)
            self._idle_timer = threading.Timer(_IDLE_TIMEOUT_SECONDS, self.close)
            self._idle_timer.daemon = True
            self._idle_timer.start()
        return ""

    def close(self) -> None:
        """Stop the driver, which exits when its input is closed. A later job starts another."""
        self._idle_timer.cancel()
        with self._lock:
            if self._driver:
                with contextlib.suppress(BrokenPipeError):
                    self._driver.communicate()
            if self._log_thread:
                self._log_thread.join()
            self._driver = None

    def _export_table(self, name: str, relation: str, database: DuckDBPyConnection) -> str:
        path = self._directory / f"{name}.parquet"
        if not path.exists():
            database.sql(f"select * from {relation}").write_parquet(str(path))
        return str(path)

    def _start_driver(self) -> subprocess.Popen[str]:
        self._log_path.parent.mkdir(exist_ok=True)
        driver = subprocess.Popen(
            [sys.executable, "-P", "-m", "gridscore.engine.spark.driver", str(self._directory)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        # Detach the pipe, so that communicate() does not read it too.
        stderr, driver.stderr = driver.stderr, None
        self._log_thread = threading.Thread(target=self._write_log, args=[stderr], daemon=True)
        self._log_thread.start()
        print(json.dumps(self._settings), file=driver.stdin, flush=True)
        return driver

    def _write_log(self, stderr: IO[str]) -> None:
        with stderr, self._log_path.open("a", buffering=1, encoding="utf-8") as log:
            for line in stderr:
                log.write(redact_secrets(line, self._secrets))

    def _submit_job(self, job: dict[str, Any]) -> str:
        self._driver = self._driver or self._start_driver()
        assert self._driver.stdin and self._driver.stdout
        # A driver that has exited may have written an error reply.
        with contextlib.suppress(BrokenPipeError):
            print(json.dumps(job), file=self._driver.stdin, flush=True)
        reply = json.loads(self._driver.stdout.readline() or "{}")
        if "directory" not in reply:
            raise GridscoreError(reply.get("error", "Spark's driver exited unexpectedly."))
        return str(reply["directory"])

    def _commit_entries(self, job_output: Path, entries: list[Path], empty_file: Path) -> None:
        for index, entry in enumerate(entries):
            temp_path = self._cache.get_temp_path(entry)
            if files := list(job_output.glob(f"partition_number={index}/part-*.parquet")):
                [file] = files
                file.replace(temp_path)
            else:
                shutil.copyfile(empty_file, temp_path)
            self._cache.commit_entry(entry)
