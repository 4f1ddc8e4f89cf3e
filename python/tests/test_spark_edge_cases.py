"""Spark and DuckDB agree on edge cases."""

import pytest

from harness import assert_same_marts
from spark_cases import (
    ON_SPARK,
    PORTABLE_MODELS,
    SPECIAL_NAME,
    count_rows_by_writer,
    write_edge_cases,
)

pytestmark = pytest.mark.spark


@pytest.fixture(scope="module")
def edge_cases(tmp_path_factory):
    directory = tmp_path_factory.mktemp("edge_cases")
    return {"data_dir": directory, "baselines": ["persistence"]} | write_edge_cases(directory)


@pytest.fixture(scope="module")
def on_duckdb(build, edge_cases):
    return build(**edge_cases).assert_success()


@pytest.fixture(scope="module")
def on_spark(build, edge_cases, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        patch.setenv("TZ", "Pacific/Auckland")
        return build(out_dir=home / "an o'ut, é 100%", **edge_cases, **ON_SPARK).assert_success()


def test_data_covers_intended_edge_cases(on_duckdb):
    partitions = on_duckdb.query("from int_forecast_partitions")
    assert partitions.representation.nunique() == 4
    assert partitions.n_chunks.max() > 1
    assert partitions.live_month.nunique() == 2
    in_place = on_duckdb.query(
        "select file from stg_forecast_files where ends_with(read_path, file)"
    )
    assert {"forecasts/a [1]*{b}:c.parquet", "forecasts/flat.parquet"} <= set(in_place.file)
    scored = on_duckdb.query("select experiment_name from forecast_metrics").experiment_name
    assert {f"{SPECIAL_NAME}+inflated", "crossed+recalibrated", "delta", "pooled"} <= set(scored)
    assert "placed" in set(on_duckdb.query("from int_placed_experiments").experiment_name)


def test_spark_marts_equal_duckdb_marts(on_duckdb, on_spark):
    assert_same_marts(on_duckdb, on_spark)


@pytest.mark.parametrize("model", PORTABLE_MODELS)
def test_spark_wrote_every_row_except_baselines(on_duckdb, on_spark, model):
    n_rows = count_rows_by_writer(on_duckdb, model)["DuckDB"]
    baseline_count = 0
    if model.startswith("int_generated"):
        baseline_count = len(
            on_duckdb.query(
                f"select 1 from {model} inner join int_experiments using (experiment_name)"
                " where is_baseline"
            )
        )
    assert n_rows > baseline_count
    expected = {"Spark": n_rows - baseline_count, "DuckDB": baseline_count}
    assert count_rows_by_writer(on_spark, model) == expected


def test_spark_writes_nothing_outside_output_directory(on_spark):
    assert list(on_spark.out_dir.parent.iterdir()) == [on_spark.out_dir]


def test_spark_is_not_started_when_all_partitions_are_cached(build, edge_cases, on_spark):
    log = on_spark.out_dir / ".work" / "logs" / "spark.log"
    assert log.exists()
    build(
        select="+int_user_aggregates", out_dir=on_spark.out_dir, **edge_cases, **ON_SPARK
    ).assert_success()
    assert not log.exists()
