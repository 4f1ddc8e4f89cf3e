"""Move the output of a job whose nodes have all passed to the job's destination."""

from datetime import date

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from gridscore.engine import exporting
from gridscore.engine.final_test_record import ReservedData
from gridscore.engine.graph import INPUT_TEST_NAME, Graph
from gridscore.engine.interrupts import run_uninterrupted
from gridscore.engine.job import Destination
from gridscore.engine.publishing import Publication
from gridscore.engine.session import Session, get_session
from gridscore.engine.sql import Row, convert_to_rows

SHORTFALL_TEST_NAME = "no_experiment_trails_its_baseline"
# Their rows are messages for the user.
EXPLAINED_TESTS = (INPUT_TEST_NAME, SHORTFALL_TEST_NAME)


def load_final_test_history(
    connection: DuckDBPyConnection, summary: DuckDBPyRelation, days: DuckDBPyRelation
) -> pa.Table:
    """Return the reserved months that were seen before this job, and whether they are spent."""
    session = get_session(connection)

    @session.capture_errors
    def load_rows() -> list[Row]:
        history = session.record.load_history(ReservedData(days))
        spent = history.get_spent_months(session.job.experiments[0], convert_to_rows(summary))
        return [
            {"month": date.fromisoformat(f"{month}-01"), "is_spent": month in spent}
            for month in {*spent, *history.monitored_months}
        ]

    schema = pa.schema({"month": pa.date32(), "is_spent": pa.bool_()})
    return pa.Table.from_pylist(load_rows() if session.job.reads_reserved else [], schema)


def _publish_marts(session: Session, connection: DuckDBPyConnection, graph: Graph) -> None:
    if not (marts := graph.get_marts_to_publish()):
        return
    job, result, workspace = session.job, session.result, session.workspace
    is_whole_build = not job.reads_reserved and graph.are_selected(graph.nodes)
    subdirectory = "final-test" if job.reads_reserved else "" if is_whole_build else "selected"
    publication = Publication(workspace.out_dir / subdirectory, workspace.scratch / "publish")
    session.report_progress("Publishing", 0, 1)
    publication.write(connection, marts, graph)
    scores = []
    if job.reads_reserved:
        scores = convert_to_rows(connection.sql("from int_final_test_summary order by all"))
    is_monitored = graph.has_selected("monitoring")
    data = ReservedData(connection.view("int_reserved_days")) if scores or is_monitored else None
    session.cache.file_digests.verify_unchanged()

    def commit() -> None:
        # A read is recorded before its scores are published, so none goes unrecorded.
        if data and job.reads_reserved:
            result.history = session.record.append_read(job.experiments[0], scores, data)
        elif data:
            session.record.append_monitored_months(data)
        result.warnings = publication.commit()
        result.path = publication.directory

    run_uninterrupted(commit)
    if is_whole_build:
        # Only a whole build reserves every entry that is still needed.
        session.cache.prune()


def _export(session: Session, connection: DuckDBPyConnection) -> None:
    workspace, result = session.workspace, session.result
    temp_path = workspace.scratch / "export.parquet"
    for experiment in session.job.experiments:
        path = workspace.out_dir / "exports" / exporting.get_file_name(experiment)
        result.exported_row_count += exporting.write_forecasts(connection, experiment, temp_path)
        session.cache.file_digests.verify_unchanged()
        path.parent.mkdir(exist_ok=True)
        result.path = temp_path.replace(path)


def deliver(session: Session, connection: DuckDBPyConnection) -> None:
    """Complete `session.result` from the working database."""
    match session.job.destination:
        case Destination.NONE:
            session.result.issues = convert_to_rows(
                connection.sql("select * exclude (details) from int_skipped_rows order by all")
            )
        case Destination.EXPORTS:
            _export(session, connection)
        case Destination.MARTS | Destination.FINAL_TEST if session.graph:
            _publish_marts(session, connection, session.graph)
