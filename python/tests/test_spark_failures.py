"""A Spark build reports the same violations, and any missing requirement."""

import json
import socket
import sys

import pandas as pd
import pytest

from harness import write_tables
from spark_cases import ON_SPARK, count_rows_by_writer, write_invalid_forecasts

pytestmark = pytest.mark.spark


def test_invalid_rows_give_same_violations(build, tmp_path):
    experiments = write_invalid_forecasts(tmp_path)
    expected, actual = (build(tmp_path, "+int_violations", **given) for given in ({}, ON_SPARK))
    violations = expected.query("from int_violations order by all")
    assert len(violations) == len(experiments)
    assert count_rows_by_writer(actual, "int_quantile_aggregates")["Spark"] > 0
    pd.testing.assert_frame_equal(violations, actual.query("from int_violations order by all"))


def test_spark_config_secret_is_in_no_file_or_message(command, tmp_path):
    write_invalid_forecasts(tmp_path / "data")
    # Spark's error message quotes this invalid value.
    spark_config = {"spark.task.cpus": "hunter2-value", "spark.ssl.keyPassword": "hunter2-key"}
    variables = json.dumps({"engine": "spark", "spark_config": spark_config})
    result = command("build", tmp_path / "data", "--out", tmp_path / "out", "--vars", variables)
    assert result.status == 1
    assert "spark.task.cpus" in result.err
    assert "hunter2" not in result.out + result.err
    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert b"spark.task.cpus" in next(f for f in files if f.name == "spark.log").read_bytes()
    assert [path for path in files if b"hunter2" in path.read_bytes()] == []


@pytest.mark.parametrize(
    "variables", ["{spark_config: {password: hunter2}}", "{spark_config: {spark.a: hunter2"]
)
def test_invalid_spark_config_is_not_echoed(command, tmp_path, variables):
    result = command("build", tmp_path.parent, "--out", tmp_path, "--vars", variables)
    assert (result.status, "hunter2" in result.err) == (2, False)


@pytest.fixture
def get_build_error(command, tmp_path):
    """Return a function that gives the error of a Spark build, which must stop before any work."""
    data = write_tables(tmp_path / "data", observations={"time": ["2025-01-01"], "power": [1]})

    def run(out="out", **given):
        out_dir = tmp_path / out
        result = command(
            "build", data, "--out", out_dir, "--engine", "spark", "--vars", json.dumps(given)
        )
        assert result.status != 0
        assert not (out_dir / ".work" / "work.duckdb").exists()
        return result.err

    return run


def test_missing_extra_is_reported(get_build_error, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark", None)
    assert "pip install 'gridscore[spark]'" in get_build_error()


def test_missing_java_is_reported(get_build_error, monkeypatch, tmp_path):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Spark needs Java 17 or later, and there is none on the PATH" in get_build_error()


def test_unreachable_cluster_is_reported(get_build_error):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        master = f"spark://127.0.0.1:{held.getsockname()[1]}"
        assert f"The Spark cluster {master} cannot be reached" in get_build_error(
            spark_master=master
        )


def test_output_path_with_glob_characters_is_rejected(get_build_error):
    assert "Choose another --out" in get_build_error(out="out[1]")


def test_data_directory_cannot_configure_spark(get_build_error, tmp_path):
    (tmp_path / "data" / "gridscore.yml").write_text("spark_config: {spark.app.name: mine}")
    assert "cannot set `spark_config`" in get_build_error()
