"""The private DuckDB database in which inputs are read, so that a bad file cannot fail a model."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from gridscore.engine.sql import format_paths

type Record = dict[str, Any]

SQL_DIRECTORY = Path(__file__).parent / "sql"


def open_database(spill_directory: Path, memory_limit: str) -> DuckDBPyConnection:
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            # The optimizer estimates a few rows for a text file, and would hold them all in a hash
            # table. Every query therefore puts the larger side of a join first.
            "disabled_optimizers": "join_order,build_side_probe_side",
            "memory_limit": memory_limit,
            "preserve_insertion_order": False,
            "temp_directory": str(spill_directory),
        }
    )
    run_script(database, "setup")
    run_script(database, "macros")
    run_script(database, "periods/macros")
    return database


def set_variables(database: DuckDBPyConnection, **variables: object) -> None:
    for name, value in variables.items():
        database.execute(f"set variable {name} = $1", [value])


def run_script(database: DuckDBPyConnection, name: str, **variables: object) -> list[Record]:
    """Run sql/NAME.sql with `variables` set, and return the rows of its last statement."""
    set_variables(database, **variables)
    return fetch_records(database, (SQL_DIRECTORY / f"{name}.sql").read_text(encoding="utf-8"))


def fetch_records(database: DuckDBPyConnection, sql: str) -> list[Record]:
    result = database.execute(sql)
    names = [column[0] for column in result.description or ()]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def insert_records(
    database: DuckDBPyConnection, table_name: str, records: Iterable[Mapping[str, Any]]
) -> None:
    """Insert `records` by name. A key that a record lacks is null."""
    if rows := list(records):
        database.register("records", pa.table(pa.array(rows)))
        database.execute(f"insert into {table_name} by name from records")


def replace_table(database: DuckDBPyConnection, table_name: str, rows: DuckDBPyRelation) -> None:
    database.execute(f"drop table if exists {table_name}")
    rows.to_table(table_name)


def read_parquet(database: DuckDBPyConnection, paths: Iterable[Path]) -> DuckDBPyRelation:
    return database.sql(f"from read_parquet({format_paths(paths)}, hive_partitioning = false)")
