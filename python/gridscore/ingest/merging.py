"""Merge a table's batches into one file, and check the rules that span rows."""

from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation, col, fn, lit, star

from gridscore.ingest.batches import ROWS_FILE
from gridscore.ingest.database import (
    SQL_DIRECTORY,
    Record,
    fetch_records,
    insert_records,
    read_parquet,
    replace_table,
    run_script,
)
from gridscore.ingest.observation_periods import merge_observations
from gridscore.ingest.revisions import select_latest_revisions
from gridscore.ingest.tables import TABLES, Table


def merge_batches(
    database: DuckDBPyConnection,
    table_name: str,
    batch_entries: list[Path],
    variables: Record,
    directory: Path,
) -> Record:
    """Write one row for each key to `directory`, and return the violations and issues.

    sql/tables/TABLE_NAME.sql, if there is one, has the table's own steps and takes `variables`.
    """
    table = TABLES[table_name]
    rows = read_parquet(database, [entry / ROWS_FILE for entry in batch_entries])
    rows = rows.filter("is_valid").select(star(exclude="is_valid"))
    if "revision" in table.columns and rows.filter("revision is not null").limit(1).fetchall():
        rows, issues = select_latest_revisions(database, table_name, rows)
        insert_records(database, "issues", issues)
    rows.create_view("table_rows")
    rows = database.view("table_rows")
    if table.key:
        _check_repeated_keys(database, table, rows)
        if "time_series_id" in table.columns:
            run_script(database, "unknown_series")
    for start, end in table.spans:
        columns = {"label": table.key[0], "span_start": start, "span_end": end}
        aliased = [col(name).alias(alias) for alias, name in columns.items()]
        rows.select("file", *aliased).create_view("spans")
        run_script(database, "reversed_spans", start_name=start, end_name=end)
    merged = "merged_rows"
    if table_name == "observations":
        merge_observations(database, directory, **variables)
    elif (SQL_DIRECTORY / "tables" / f"{table_name}.sql").exists():
        run_script(database, f"tables/{table_name}", **variables)
    else:
        merged = "distinct_rows"
    database.view(merged).write_parquet(str(directory / ROWS_FILE))
    return take_problems(database, table_name)


def take_problems(database: DuckDBPyConnection, table_name: str) -> Record:
    """Remove and return the violations and issues that the scripts have inserted."""
    return {
        kind: [
            record | {"table_name": table_name}
            for record in fetch_records(database, f"delete from {kind} returning *")
        ]
        for kind in ("violations", "issues")
    }


def _check_repeated_keys(
    database: DuckDBPyConnection, table: Table, rows: DuckDBPyRelation
) -> None:
    """Hashes find the few rows worth comparing, which spares a large table a sort."""
    keys = [col(name) for name in table.key]
    rows.with_columns(key_hash=fn("hash", *keys)).create_view("hashed_rows")
    candidates = database.sql("""
        from hashed_rows
        semi join (select key_hash from hashed_rows group by all having count(*) > 1)
            using (key_hash)
    """)
    fields = [
        fn("struct_pack", name=name, value=col(name).cast("VARCHAR"))
        for name in table.columns
        if name not in table.key
    ]
    repeated_rows = candidates.with_columns(
        row_key=fn("struct_pack", **dict(zip(table.key, keys, strict=True))),
        key_text=fn("concat_ws", ", ", *keys),
        fields=fn("list_value", *fields).cast("STRUCT(name VARCHAR, value VARCHAR)[]"),
    )
    replace_table(database, "repeated_rows", repeated_rows)
    run_script(database, "repeated_keys", key_names=" and ".join(table.key))


def select_no_rows(database: DuckDBPyConnection, table_name: str) -> DuckDBPyRelation:
    """Return the merged rows of a table that has no files."""
    table = TABLES[table_name]
    types = {name: column.sql_type for name, column in table.columns.items() if name != "revision"}
    types |= {"file": "VARCHAR"} if table.key else {}
    if table_name == "observations":
        types |= {"period_seconds": "INTEGER", "nominal_seconds": "INTEGER"}
    columns = [lit(None).cast(sql_type).alias(name) for name, sql_type in types.items()]
    return database.sql("select 1 limit 0").select(*columns)
