"""Run a job in this process."""

import errno
import os
import shutil
from pathlib import Path

import duckdb

from gridscore import settings
from gridscore.engine import delivery
from gridscore.engine.interrupts import explain_interrupt, propagate_interrupt
from gridscore.engine.job import Destination, Job, JobResult
from gridscore.engine.last_build import LastBuild
from gridscore.engine.session import ProgressCallback, Session
from gridscore.engine.sql import convert_to_rows
from gridscore.errors import GridscoreError, UsageError

# Below this, dbt's own work is half of a build, and two models at a time fit in any memory limit.
_SMALL_INPUT_BYTES = 4_000_000
_STORAGE_ERRORS = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]


def _raise_if_storage_is_full(job: Job, message: str, path: str | None = None) -> None:
    """DuckDB and dbt give no errno, only the operating system's text for it."""
    for cause in _STORAGE_ERRORS:
        if cause in message:
            directory = Path(path).parent if path else settings.get_output_directory(job.settings)
            option = "TMPDIR" if job.destination is Destination.NONE else "--out"
            raise GridscoreError(
                f"Cannot write to {directory}: {cause}.\n"
                f"Free some space, or set {option} to a directory on another disk."
            )


def _discard_outdated_parse(target_directory: Path, fingerprint: str) -> None:
    """Parse from scratch after an upgrade: dbt's partial parse can fail on a renamed node."""
    if not (target_directory / fingerprint).exists():
        shutil.rmtree(target_directory, ignore_errors=True)
        target_directory.mkdir()
        (target_directory / fingerprint).touch()


def execute(session: Session, *, is_verbose: bool = False) -> JobResult:
    """Run `dbt build` with every test of the user's data, and deliver the output if all pass."""
    from gridscore import parsed_project
    from gridscore.engine import dbt_compat

    workspace, job, result = session.workspace, session.job, session.result
    # Every model is built again, so nothing in the last working database is needed.
    workspace.clear_database()
    # The plugin would read them on one of dbt's threads, which Ctrl-C does not interrupt.
    session.report_progress("Reading the inputs", 0, 1)
    session.sources.read_tables(session.get_database_config()["memory_limit"])
    if (manifest := parsed_project.read_manifest()) is None:
        _discard_outdated_parse(workspace.root / "target", parsed_project.compute_fingerprint())
    # Unit tests have the same result on any data, so they are left to plain `dbt build`.
    command = [
        *("build", "--exclude-resource-type", "unit_test"),
        *("--threads", "2" if session.sources.count_bytes() < _SMALL_INPUT_BYTES else "1"),
        *("--log-level", "info" if is_verbose else "none"),
        *(("--select", *job.selection) if job.selection else ()),
    ]
    try:
        run = dbt_compat.run_nodes(
            command,
            workspace.root,
            manifest=manifest,
            database=str(workspace.database),
            on_node_start=lambda name, *counts: session.report_progress(
                f"Building {name}", *counts
            ),
        )
    except GridscoreError, OSError:
        raise
    except Exception as error:
        cause = session.errors[0] if session.errors else None
        raise cause or GridscoreError(f"dbt could not run: {error}") from None
    if run.failures and session.errors:
        raise session.errors[0]
    if not run.node_count:
        raise UsageError("The selection matches no dbt node.")
    for failure in run.failures:
        _raise_if_storage_is_full(job, failure.message)
    if any(failure.failing_rows_sql is None for failure in run.failures):
        # An input that is replaced or damaged causes errors that do not name it.
        session.cache.file_digests.verify_unchanged()
        session.sources.verify_readable()
    result.failures, result.log_directory = run.failures, workspace.root / "logs"
    with duckdb.connect(workspace.database, config=session.get_database_config()) as connection:
        connection.execute("set TimeZone = 'UTC'")
        result.failing_rows = {
            failure.node_name: convert_to_rows(
                connection.sql(failure.failing_rows_sql).order("all")
            )
            for failure in run.failures
            if failure.failing_rows_sql and failure.node_name in delivery.EXPLAINED_TESTS
        }
        if not run.failures:
            delivery.deliver(session, connection)
    return result


def run_job(
    job: Job, *, on_progress: ProgressCallback | None = None, is_verbose: bool = False
) -> JobResult:
    """Run `job`, unless it would only repeat the last build.

    Failed nodes and tests are returned in the result. Other errors raise GridscoreError.
    """
    try:
        with propagate_interrupt():
            session = Session(job, on_progress)
        with explain_interrupt(session.result), propagate_interrupt(), session:
            if job.destination is not Destination.MARTS:
                return execute(session, is_verbose=is_verbose)
            last_build = LastBuild(session)
            if not job.is_full_refresh and (path := last_build.find_up_to_date_directory()):
                return JobResult(path=path, is_unchanged=True)
            result = execute(session, is_verbose=is_verbose)
            if result.path:
                last_build.save(result.path)
            return result
    except (GridscoreError, OSError, duckdb.Error) as error:
        _raise_if_storage_is_full(job, str(error), getattr(error, "filename", None))
        raise
