"""A job's forecast rows as one Spark table, each with the number of its partition.

The driver reads only the files' footers, unless their values are float16.
"""

import shutil
from collections import defaultdict
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

from gridscore.engine.sql import format_paths
from gridscore.kernels.member_runs import MEMBER, ORIGIN, SERIES, VALID_TIME, VALUE

Partition = dict[str, Any]
# A file's forecast columns, and the type as which Spark must read each.
Layout = tuple[tuple[str, str], ...]

_LEVEL, _MEAN = "quantile_level", "given_mean"
_COLUMNS = (SERIES, ORIGIN, VALID_TIME, MEMBER, _LEVEL, VALUE, _MEAN)
_SOURCE_KEYS = ("experiment_name", "given_fold_id", "live_month")
_PHYSICAL_TYPES = {
    "BYTE_ARRAY": "string",
    "FLOAT": "float",
    "DOUBLE": "double",
    "INT32": "bigint",
    "INT64": "bigint",
    "INT96": "timestamp_ntz",
}


def read_rows(spark: SparkSession, partitions: list[Partition], directory: Path) -> DataFrame:
    shutil.rmtree(directory, ignore_errors=True)
    # A file holds one experiment, fold and live month, which with a series identify a partition.
    sources: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for number, partition in enumerate(partitions):
        sources[tuple(partition[key] for key in _SOURCE_KEYS)].append(number)

    # Use symlinks: Spark skips names that start with _ or a dot, and reads some as globs.
    layouts: dict[Layout, Path] = {}
    for source, numbers in enumerate(sources.values()):
        paths = {path for number in numbers for path in partitions[number]["read_paths"]}
        for index, path in enumerate(sorted(paths)):
            path = _widen_half_floats(path, directory / f"widened-{source}-{index}.parquet")
            layout_directory = layouts.setdefault(_read_layout(path), directory / str(len(layouts)))
            (layout_directory / f"source={source}").mkdir(parents=True, exist_ok=True)
            (layout_directory / f"source={source}" / f"{index}.parquet").symlink_to(path)

    ids = {name for partition in partitions for name in partition["time_series_ids"]}
    rows = reduce(
        DataFrame.unionByName, [_scan_layout(spark, *item, ids) for item in layouts.items()]
    )
    pq.write_table(
        _build_partition_map(partitions, list(sources.values())),
        directory / "partition_map.parquet",
    )
    partition_map = spark.read.schema(
        f"source int, {SERIES} string, partition_number int, "
        "origins_from timestamp_ntz, origins_until timestamp_ntz"
    ).parquet(str(directory / "partition_map.parquet"))
    return (
        rows.join(sql.broadcast(partition_map), ["source", SERIES])
        .where(f"origins_from is null or {ORIGIN} >= origins_from and {ORIGIN} < origins_until")
        .select("partition_number", *_COLUMNS)
    )


def _build_partition_map(partitions: list[Partition], sources: list[list[int]]) -> pa.Table:
    """List each partition's series, with its span of origins if it is one chunk of them."""
    bounds = ("origins_from", "origins_until")
    schema = pa.schema(
        {"source": pa.int32(), SERIES: pa.string(), "partition_number": pa.int32()}
        | dict.fromkeys(bounds, pa.timestamp("us"))
    )
    rows = []
    for source, numbers in enumerate(sources):
        for number in numbers:
            partition = partitions[number]
            row: dict[str, Any] = {"source": source, "partition_number": number}
            if partition["n_chunks"] > 1:
                row |= {bound: datetime.fromisoformat(partition[bound]) for bound in bounds}
            rows += [row | {SERIES: name} for name in partition["time_series_ids"]]
    return pa.Table.from_pylist(rows, schema)


def _widen_half_floats(path: str, copy_path: Path) -> str:
    """Return a file that Spark can read. DuckDB reads float16 as FLOAT, but Spark cannot."""
    schema = pq.read_schema(path)
    if schema.field(VALUE).type != pa.float16():
        return path
    copy_path.parent.mkdir(parents=True, exist_ok=True)
    with duckdb.connect() as connection:
        rows = connection.sql(
            f"from read_parquet({format_paths([path])}, hive_partitioning = false)"
        )
        rows.select(*(name for name in _COLUMNS if name in schema.names)).to_parquet(str(copy_path))
    return str(copy_path)


def _read_layout(path: str) -> Layout:
    """Read the types from the footer, since Spark rejects a file with any unsupported type."""
    with pq.ParquetFile(path) as file:
        columns = {column.path: column for column in file.schema}
        return tuple((name, _get_spark_type(columns[name])) for name in _COLUMNS if name in columns)


def _get_spark_type(column: pq.ColumnSchema) -> str:
    """Staging has copied any file with other types, such as nanoseconds or unsigned 64 bits."""
    if column.logical_type.type == "TIMESTAMP":
        # With or without a zone, what is stored is UTC.
        return "timestamp_ntz"
    return _PHYSICAL_TYPES[column.physical_type]


def _scan_layout(spark: SparkSession, layout: Layout, directory: Path, ids: set[str]) -> DataFrame:
    types = dict(layout)
    schema = ", ".join(f"{name} {stored}" for name, stored in layout)
    rows = spark.read.schema(f"{schema}, source int").parquet(str(directory))

    # A range in the column's own type lets the scan skip other jobs' row groups.
    if types[SERIES] == "string":
        rows = rows.where(sql.col(SERIES).between(min(ids), max(ids)))
    else:
        numbers = [int(name) for name in ids if name.removeprefix("-").isdecimal()]
        rows = rows.where(f"{SERIES} between {min(numbers)} and {max(numbers)}")

    def cast_or_null(name: str, sql_type: str) -> str:
        return f"cast({name if name in types else 'null'} as {sql_type}) as {name}"

    return rows.selectExpr(
        "source",
        f"cast({SERIES} as string) as {SERIES}",
        ORIGIN,
        VALID_TIME,
        cast_or_null(MEMBER, "bigint"),
        cast_or_null(_LEVEL, "double"),
        VALUE,
        cast_or_null(_MEAN, "double"),
    )
