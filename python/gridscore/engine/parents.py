"""The rows of a parent model that one partition can read, and their digest.

The query and the digest come from one declaration, so a cache key covers all that the SQL can see.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from gridscore.engine.fingerprints import compute_digest

# A manifest column that a parent's column must equal or be listed in, or two that bound it.
Bound = str | list[str | None]

_FILE_COLUMN = "partition_file"


@dataclass(frozen=True)
class Parent:
    """One entry of a model's `parents`. macros/partitions.sql describes the fields."""

    name: str
    relation: str
    columns: list[str] | None = None
    where: str = "true"
    scope: Mapping[str, Bound] = field(default_factory=dict)
    has_shared_rows: bool = False
    time_unit: str = "day"

    def list_manifest_columns(self) -> list[str]:
        bounds = [[bound] if isinstance(bound, str) else bound for bound in self.scope.values()]
        return list(dict.fromkeys(name for names in bounds for name in names if name))

    def truncate_time(self, expression: str, data_type: pa.DataType) -> str:
        is_time = pa.types.is_timestamp(data_type)
        return f"date_trunc('{self.time_unit}', {expression})" if is_time else expression

    def get_unscoped_sql(self) -> str:
        columns = ", ".join(self.columns or ["*"])
        return f"select {columns} from {self.relation} as parent where ({self.where})"

    def get_scoped_sql(self, manifest: pa.Schema) -> str:
        """Return the query of the rows of the partition whose values are in DuckDB variables."""
        conditions = self.iterate_conditions(manifest, lambda _, name: f"getvariable('{name}')")
        return " union all ".join(f"{self.get_unscoped_sql()} and {each}" for each in conditions)

    def iterate_conditions(
        self, manifest: pa.Schema, get_value: Callable[[str, str], str]
    ) -> Iterator[str]:
        """Yield disjoint conditions on `parent`. Under one OR, a scan would skip nothing."""
        terms = []
        for column, bound in self.scope.items():
            if not isinstance(bound, str):
                ends = zip((">=", "<="), bound, strict=True)
                limits = [f"parent.{column} {op} {get_value(column, n)}" for op, n in ends if n]
                terms.append(" and ".join(limits))
            elif pa.types.is_list(manifest.field(bound).type):
                terms.append(f"list_contains({get_value(column, bound)}, parent.{column})")
            else:
                terms.append(f"parent.{column} = {get_value(column, bound)}")
        yield " and ".join(["true", *terms])
        if self.has_shared_rows:
            yield " and ".join([f"parent.{next(iter(self.scope))} is null", *terms[1:]])


class ParentDigests:
    """Digests each parent once per build, grouped by the columns of its scope."""

    def __init__(self) -> None:
        self._tables: dict[str, pa.Table] = {}

    def compute_digests(
        self, connection: DuckDBPyConnection, parent: Parent, manifest: pa.Table
    ) -> list[Any]:
        """Return the digest of the parent's rows for each row of `manifest`."""
        digests = self._get_table(connection, parent)
        if not parent.scope:
            return [digests["digest"][0].as_py()] * len(manifest)

        def get_value(column: str, name: str) -> str:
            return parent.truncate_time(f"scopes.{name}", digests.field(column).type)

        # Experiments on the same series share a scope, which is then summed only once.
        bounds = manifest.select(parent.list_manifest_columns())
        first_indexes: dict[str, int] = {}
        indexes = [
            first_indexes.setdefault(repr(row), i) for i, row in enumerate(bounds.to_pylist())
        ]
        distinct = pa.array(first_indexes.values(), pa.int64())
        connection.register("scopes", bounds.take(distinct).append_column("scope_index", distinct))
        connection.register("parent", digests)
        matches = " union all ".join(
            f"select scope_index, digest from scopes inner join parent on {condition}"
            for condition in parent.iterate_conditions(manifest.schema, get_value)
        )
        query = f"select scope_index, sum(digest) from ({matches}) group by scope_index"
        sums = dict(connection.execute(query).fetchall())
        return [sums.get(index) for index in indexes]

    def _get_table(self, connection: DuckDBPyConnection, parent: Parent) -> pa.Table:
        key = compute_digest(parent.get_unscoped_sql(), list(parent.scope), parent.time_unit)
        if key not in self._tables:
            rows = f"from {parent.relation} where {parent.where}"
            if _FILE_COLUMN in parent.scope:
                # The name of a partition's file is a digest already, so its rows are only counted.
                schema = pa.schema({_FILE_COLUMN: pa.string()})
                content = f"parse_filename({_FILE_COLUMN})"
            else:
                schema = connection.sql(f"{rows} limit 0").to_arrow_table().schema
                content = ", ".join(f'"{name}"' for name in parent.columns or schema.names)
            groups = [
                f"{parent.truncate_time(name, schema.field(name).type)} as {name}"
                for name in parent.scope
            ]
            # The outer hash mixes the columns, whose plain combination can cancel in a sum.
            digest = f"(sum(hash(hash({content}))) % (1::hugeint << 64))::ubigint as digest"
            query = f"select {', '.join([*groups, digest])} {rows} group by all"
            self._tables[key] = connection.sql(query).to_arrow_table()
        return self._tables[key]
