"""Run the site's queries on the marts, and write the results where Evidence reads them.

This replaces `evidence sources`, which fails on a query with no rows.
"""

import json
from pathlib import Path

import duckdb

from gridscore.api.marts import DERIVABLE_MODELS, Marts, quote_literal
from gridscore.engine.sql import convert_to_rows
from gridscore.errors import GridscoreError
from gridscore.site import REPORTS_DIR

_SCHEMA = "marts"


def _connect(marts: Marts, temp_directory: Path) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(
        config={"autoinstall_known_extensions": False, "temp_directory": str(temp_directory)}
    )
    connection.execute("set enable_progress_bar = false")
    names = {*DERIVABLE_MODELS, *(path.stem for path in marts.directory.glob("*.parquet"))}
    relations = marts.get_empty_relations() | {name: marts.get_relation(name) for name in names}
    for name, relation in relations.items():
        connection.sql(f"from {relation}").create_view(name)
    return connection


def write_sources(marts: Marts, project: Path, *, has_observations: bool) -> None:
    """Write sources/ as Parquet for page queries, and bundled/ as JSON for components."""
    with _connect(marts, project / "spill") as connection:
        try:
            connection.execute(f"set variable has_observations = {has_observations}")
            if not has_observations:
                connection.execute((REPORTS_DIR / "without_observations.sql").read_text("utf-8"))
            connection.execute((REPORTS_DIR / "macros.sql").read_text("utf-8"))
            _write_tables(connection, project)
            for query in (REPORTS_DIR / "bundled").glob("*.sql"):
                rows = convert_to_rows(connection.sql(query.read_text("utf-8")))
                target = project / "components" / f"{query.stem}.json"
                target.write_text(json.dumps(rows), encoding="utf-8")
        except duckdb.Error as error:
            raise GridscoreError(
                f"The site cannot read the marts in {marts.directory}. If an older gridscore or a "
                f"--select wrote them, run a whole `gridscore build` first.\n{error}"
            ) from None


def _write_tables(connection: duckdb.DuckDBPyConnection, project: Path) -> None:
    template = project / ".evidence" / "template"
    files = []
    for query in sorted((REPORTS_DIR / "sources").glob("*.sql")):
        file = f"static/data/{_SCHEMA}/{query.stem}/{query.stem}.parquet"
        (template / file).parent.mkdir(parents=True)
        # The browser's DuckDB reads only Parquet version 1.
        connection.execute(
            f"copy ({query.read_text('utf-8')}) to {quote_literal(str(template / file))}"
            " (format parquet, parquet_version v1, compression zstd)"
        )
        files.append(file)
    manifest = json.dumps({"renderedFiles": {_SCHEMA: files}})
    (template / "static/data/manifest.json").write_text(manifest, encoding="utf-8")
