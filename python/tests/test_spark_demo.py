"""Spark publishes the demo's marts."""

import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from harness import assert_same_marts
from spark_cases import ON_SPARK, PORTABLE_MODELS, count_rows_by_writer

pytestmark = pytest.mark.spark


# The rest stays as DuckDB scored it, so each board and comparison has score aggregates from both
# engines.
SAMPLE = """
    select distinct partition_file from int_user_aggregates
    where (experiment_name, given_fold_id) in (('calibrated', 'live'), ('late', 'year_2024'))
"""
ALL_PORTABLE = """
    select partition_file from int_user_aggregates
    union select partition_file from int_training_forecasts
    union select partition_file from int_generated_aggregates where contains(experiment_name, '+')
"""


def test_spark_demo_marts_equal_duckdb_marts(build, demo, tmp_path, pytestconfig):
    work = tmp_path / ".work"
    shutil.copytree(demo.out_dir / ".work" / "cache", work / "cache")
    (work / "written-by-gridscore").touch()
    if pytestconfig.getoption("--whole-demo"):
        files = demo.query(ALL_PORTABLE).partition_file
    else:
        files = demo.query(SAMPLE).partition_file
    dropped = [tmp_path / Path(file).relative_to(demo.out_dir) for file in files]
    n_rows = sum(pq.read_metadata(path).num_rows for path in dropped)
    for path in dropped:
        path.unlink()

    on_spark = build(demo.out_dir / "data", out_dir=tmp_path, **ON_SPARK).assert_success()
    assert_same_marts(demo, on_spark)
    assert (
        sum(count_rows_by_writer(on_spark, model)["Spark"] for model in PORTABLE_MODELS)
        == n_rows
        > 0
    )
