"""List a partitioned model's partitions, and derive the cache key of each."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from gridscore.engine.cache import Cache
from gridscore.engine.fingerprints import compute_digest
from gridscore.engine.parents import Parent, ParentDigests

# These columns hold paths, which differ between checkouts. `file_digests` identifies the content
# of `read_paths`, and a parent's digest that of `partition_files`.
_PATH_COLUMNS = ("read_paths", "partition_files")


@dataclass(frozen=True)
class Query:
    """A model's SQL for the manifest rows that meet `where`, and all that the SQL may read."""

    model: str
    manifest: str
    where: str
    parents: list[Parent]
    # Any variant's file serves, the earliest first. A missing file is written by `variant`.
    sql_by_variant: dict[str, str]
    variant: str
    collects_runs: bool


def create_query(
    model: str,
    engine: str,
    *,
    sql: str,
    schema: str,
    manifest: str,
    parents: dict[str, dict[str, Any]],
    where: str = "true",
    unread_columns: Sequence[str] = (),
    is_portable: bool = False,
    collects_runs: bool = False,
) -> Query:
    """A whole result from either engine serves, as does one that lacks only `unread_columns`."""
    sql_by_variant = dict.fromkeys(["duckdb", "spark"] if is_portable else ["duckdb"], sql)
    variant = engine if is_portable else "duckdb"
    if unread_columns and variant == "duckdb":
        # The columns keep their types, and the optimiser drops all the work behind them.
        nulls = ", ".join(f"cast_to_type(null, {name}) as {name}" for name in unread_columns)
        variant = "partial"
        sql_by_variant[variant] = f"select * replace ({nulls}) from ({sql}\n)"
    bound = [Parent(name, f"{schema}.{name}", **fields) for name, fields in parents.items()]
    relation = f"{schema}.{manifest}"
    return Query(model, relation, where, bound, sql_by_variant, variant, collects_runs)


@dataclass(frozen=True)
class Partition:
    query: Query
    # The manifest row. It has no rows in the partition that only gives the model's columns.
    row: pa.Table
    values: dict[str, Any]
    variant: str
    path: Path


class Planner:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._parent_digests = ParentDigests()

    def list_partitions(self, connection: DuckDBPyConnection, query: Query) -> list[Partition]:
        manifest = connection.sql(
            f"select *, to_json(manifest)::varchar as json_row from {query.manifest} as manifest "
            f"where {query.where} order by partition_label, json_row"
        ).to_arrow_table()
        rows = [json.loads(text) for text in manifest["json_row"].to_pylist()]
        manifest = manifest.drop_columns("json_row")
        digests = [
            self._parent_digests.compute_digests(connection, parent, manifest)
            for parent in (query.parents if rows else ())
        ]
        sql_digests = {name: compute_digest(sql) for name, sql in query.sql_by_variant.items()}
        partitions = []
        for index, values in enumerate(rows):
            inputs = compute_digest(_get_identity(values), [each[index] for each in digests])
            paths = {
                variant: self._reserve_file(query, variant, digest, inputs)
                for variant, digest in sql_digests.items()
            }
            variant = next((name for name, path in paths.items() if path.exists()), query.variant)
            row = manifest.slice(index, 1)
            partitions.append(Partition(query, row, values, variant, paths[variant]))
        return partitions

    def get_empty_partition(self, connection: DuckDBPyConnection, query: Query) -> Partition:
        """Return a partition with no rows, whose file has the model's columns and types."""
        row = connection.sql(f"from {query.manifest} limit 0").to_arrow_table()
        path = self._reserve_file(query, query.sql_by_variant["duckdb"])
        return Partition(query, row, {}, "duckdb", path)

    def _reserve_file(self, query: Query, *key: str) -> Path:
        return self._cache.reserve_entry(query.model, f"{compute_digest(key)}.parquet")


def _get_identity(values: dict[str, Any]) -> dict[str, Any]:
    """Return a manifest row without paths. Its lists are sets, which SQL builds in any order."""
    if values.get("read_paths") and not values.get("file_digests"):
        raise ValueError("A manifest with `read_paths` must also have `file_digests`.")
    return {
        name: sorted(map(repr, value)) if isinstance(value, list) else value
        for name, value in values.items()
        if name not in _PATH_COLUMNS
    }
