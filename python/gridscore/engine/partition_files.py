"""Write one partition's Parquet file, on a connection that sees only the declared parents."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from gridscore.engine.partition_plan import Partition
from gridscore.engine.sql import format_paths, quote_literal
from gridscore.kernels import member_runs

# A partition's unqualified names resolve here, so a parent that is not bound is not found.
EMPTY_CATALOG = "no_undeclared_parents"

_NO_FORECAST_ROWS = """
    select
        '' as time_series_id,
        null::timestamp as power_fcst_init_time,
        null::timestamp as valid_time,
        null::double as power_fcst
    where false
"""
_OPTIONAL_COLUMNS = """
    select
        null::tinyint as ensemble_member, null::double as quantile_level, null::double as given_mean
    where false
"""


def _get_forecast_rows_sql(values: Mapping[str, Any]) -> str:
    if not values.get("read_paths"):
        return _NO_FORECAST_ROWS
    scan = f"""
        select * from read_parquet(
            {format_paths(values["read_paths"])}, union_by_name = true, hive_partitioning = false
        )
    """
    return " union all ".join(f"{scan} where {each}" for each in _iterate_row_filters(values))


def _iterate_row_filters(values: Mapping[str, Any]) -> Iterator[str]:
    """Yield a filter for each scan. A literal takes the column's type, and skips row groups."""
    if "valid_time_ranges" in values:
        by_series = defaultdict(list)
        for each in values["valid_time_ranges"]:
            first, last = quote_literal(each["first_time"]), quote_literal(each["last_time"])
            by_series[each["time_series_id"]].append(f"valid_time between {first} and {last}")
        for series_id, ranges in by_series.items():
            yield f"time_series_id = {quote_literal(series_id)} and ({' or '.join(ranges)})"
        return
    terms = [
        f"time_series_id in ({', '.join(map(quote_literal, values['time_series_ids']))})",
        f"valid_time <= {quote_literal(values['last_valid_time'])}",
    ]
    if (values.get("n_chunks") or 1) > 1:
        terms.append(f"power_fcst_init_time >= {quote_literal(values['origins_from'])}")
        terms.append(f"power_fcst_init_time < {quote_literal(values['origins_until'])}")
    yield " and ".join(terms)


def _set_variables(connection: DuckDBPyConnection, partition: Partition, max_rows: float) -> None:
    """Set a variable for each manifest column, and register the points that are read as runs."""
    runs = None
    if partition.query.collects_runs and partition.values:
        runs = member_runs.collect_points(partition.values, max_rows)
    connection.register("partition_runs", runs or member_runs.POINTS.empty_table())
    connection.register("manifest_row", partition.row)
    statements = [
        f"use {EMPTY_CATALOG}",
        f"set variable has_runs = {bool(runs)}",
        "set variable manifest_row = (select manifest_row from manifest_row)",
        *(
            f"set variable {name} = getvariable('manifest_row').{name}"
            for name in partition.row.column_names
        ),
    ]
    connection.execute(";".join(statements))


def _bind_parents(partition: Partition) -> str:
    """Return the partition's SQL under a CTE for each parent.

    A temporary view would also replace the parent inside other parents that are views.
    """
    query, row = partition.query, partition.row
    inputs = {parent.name: parent.get_scoped_sql(row.schema) for parent in query.parents}
    if "read_paths" in row.column_names:
        rows = _get_forecast_rows_sql(partition.values)
        inputs["partition_rows"] = f"{rows} union all by name {_OPTIONAL_COLUMNS}"
    ctes = ", ".join(f"{name} as not materialized ({sql})" for name, sql in inputs.items())
    sql = f"select * from ({query.sql_by_variant[partition.variant]}\n)"
    return f"with {ctes} {sql}" if ctes else sql


def write_partition(
    connection: DuckDBPyConnection, partition: Partition, path: Path, max_sorted_rows: float
) -> None:
    _set_variables(connection, partition, max_sorted_rows)
    limit = "" if partition.values else "limit 0"
    connection.execute(
        f"copy ({_bind_parents(partition)} {limit}) to {quote_literal(str(path))} (format parquet)"
    ).fetchall()
