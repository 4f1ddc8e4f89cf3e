"""What a job publishes after dbt has run, and what it reports when that fails."""

import errno
import os
import signal
import threading

import duckdb
import pytest

from gridscore.engine import delivery, runner
from gridscore.engine.fingerprints import InputChangedError
from gridscore.engine.graph import Graph, Node
from gridscore.engine.interrupts import InterruptedAfterPublishingError
from gridscore.engine.job import Job
from gridscore.engine.published_database import PublishedDatabase
from gridscore.engine.publishing import Publication
from gridscore.engine.session import Session, get_session
from gridscore.errors import GridscoreError, UsageError

NODES = {
    "parent": Node("parent", parent_ids=("source",)),
    "inlined": Node("inlined", parent_ids=("parent",), is_ephemeral=True),
    "scores": Node("scores", parent_ids=("inlined",), is_mart=True),
    "other": Node("other", is_mart=True),
    "test": Node("inputs_are_valid", kind="test"),
}
ALL_IDS = ("parent", "scores", "other", "test")


@pytest.fixture(autouse=True)
def enable_interrupts():
    """A process that a shell starts in the background ignores SIGINT."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.fixture
def job(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "observations.csv").write_text("time,power\n")
    return Job(settings={"data_dir": tmp_path / "data", "out_dir": tmp_path / "out"})


@pytest.fixture
def run_job(job, monkeypatch):
    """Return a function that runs the job with two tables in place of dbt's models."""

    def run(value, selected_ids=ALL_IDS):
        def execute(session, is_verbose):
            session.graph = Graph(NODES, frozenset(selected_ids))
            with duckdb.connect() as connection:
                for name in ("scores", "other"):
                    connection.execute(f"create table {name} as select {value} as value")
                delivery.deliver(session, connection)
            return session.result

        monkeypatch.setattr(runner, "execute", execute)
        return runner.run_job(Job(settings=job.settings | {"data_credit": str(value)}))

    return run


def read_published_values(directory):
    with duckdb.connect(directory / "gridscore.duckdb", read_only=True) as connection:
        sql = f"from scores union from other union from '{directory}/marts/*.parquet'"
        return connection.sql(sql).fetchall()


def test_partial_selection_is_published_to_subdirectory(run_job, tmp_path):
    assert run_job(1).path == tmp_path / "out"
    assert run_job(1).is_unchanged
    assert run_job(2, ["parent", "scores", "test"]).path == tmp_path / "out" / "selected"
    assert read_published_values(tmp_path / "out") == [(1,)]


@pytest.mark.parametrize("selected_ids", [["scores", "test"], ["parent", "scores"]])
def test_mart_without_parent_or_input_test_is_not_published(run_job, selected_ids):
    with pytest.raises(UsageError, match="a parent or the input checks"):
        run_job(1, selected_ids)


@pytest.mark.parametrize(
    ("method_name", "error_type", "expected_value"),
    [("write", KeyboardInterrupt, 1), ("commit", InterruptedAfterPublishingError, 2)],
)
def test_interrupt_leaves_files_of_one_build(
    run_job, tmp_path, monkeypatch, method_name, error_type, expected_value
):
    run_job(1)
    method = getattr(PublishedDatabase, method_name)

    def call_and_interrupt(*arguments):
        returned = method(*arguments)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return returned

    monkeypatch.setattr(PublishedDatabase, method_name, call_and_interrupt)
    with pytest.raises(error_type):
        run_job(2)
    assert read_published_values(tmp_path / "out") == [(expected_value,)]


def test_interrupt_converted_to_other_error_is_restored(run_job, monkeypatch):
    def convert_interrupt(*_):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            # DuckDB does this during a query.
            raise RuntimeError("Query interrupted") from None

    monkeypatch.setattr(Publication, "write", convert_interrupt)
    with pytest.raises(KeyboardInterrupt):
        run_job(1)


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)),
        duckdb.IOException(f"Could not write file: {os.strerror(errno.ENOSPC)}"),
    ],
)
def test_full_disk_error_names_cause_and_directory(run_job, tmp_path, monkeypatch, error):
    def raise_error(*_):
        raise error

    monkeypatch.setattr(Publication, "write", raise_error)
    with pytest.raises(GridscoreError, match=f"Cannot write to {tmp_path}/out: No space left"):
        run_job(1)


def test_input_change_prevents_publishing(job, tmp_path):
    with Session(job) as session, duckdb.connect() as connection:
        session.graph = Graph(NODES, frozenset(["other", "test"]))
        connection.execute("create table other as select 1")
        (tmp_path / "data" / "observations.csv").write_text("time,power,more\n")
        with pytest.raises(InputChangedError):
            delivery.deliver(session, connection)
    assert not (tmp_path / "out" / "selected").exists()


def test_connection_resolves_to_own_session(job, tmp_path):
    other_job = Job(settings=job.settings | {"out_dir": tmp_path / "other"})
    with Session(job) as first, Session(other_job) as second:
        for session in (first, second):
            with duckdb.connect(session.workspace.database) as connection:
                assert get_session(connection.cursor()) is session
