"""Register what the macros use in a Spark session: the job and two UDFs."""

import json
import sys
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark import cloudpickle
from pyspark.sql import SparkSession
from pyspark.sql.functions import arrow_udf
from pyspark.sql.types import ArrayType, StructType

from gridscore.kernels import quantile_functions


def _order_by_level(lists: pa.Array) -> pa.Array:
    return quantile_functions.order_by_level(pa.chunked_array([lists]))


def _pool_quantiles(pools: pa.Array, target_levels: pa.Array) -> pa.Array:
    """Pool as DuckDB does, where a point with no valid member is null and skips the UDF."""
    is_nonempty = pc.greater(pc.list_value_length(pools), 0)
    pooled = quantile_functions.pool_quantiles(
        pa.chunked_array([pools.filter(is_nonempty)]), pa.chunked_array([target_levels])
    )
    indices = pc.subtract(pc.cumulative_sum(is_nonempty.cast(pa.int64())), 1)
    return pooled.take(pc.if_else(is_nonempty, indices, None))


def register_functions(spark: SparkSession) -> None:
    # The code is serialised with each task, so workers need not install gridscore.
    for module in (quantile_functions, sys.modules[__name__]):
        cloudpickle.register_pickle_by_value(module)
    counts = "n_repeats bigint, n_conflicts bigint, n_falls bigint"
    result_type = f"levels array<double>, quantiles array<double>, {counts}"
    spark.udf.register("order_by_level", arrow_udf(_order_by_level, result_type))
    spark.udf.register("pool_quantiles", arrow_udf(_pool_quantiles, "array<double>"))


def declare_job(
    spark: SparkSession, partitions: list[dict[str, Any]], manifest: StructType
) -> None:
    """Set the variable `job`: a list of each scalar column's values, or of the one they share."""
    columns = [field for field in manifest if not isinstance(field.dataType, ArrayType)]
    job = {}
    for column in columns:
        values = [partition[column.name] for partition in partitions]
        job[column.name] = values[:1] if values.count(values[0]) == len(values) else values
    fields = ", ".join(
        f"{column.name} array<{column.dataType.simpleString()}>" for column in columns
    )
    spark.sql(f"declare or replace variable job struct<{fields}>")
    spark.sql(
        "set variable job = from_json(:job, :fields, map('mode', 'failfast'))",
        args={"job": json.dumps(job), "fields": fields},
    )
