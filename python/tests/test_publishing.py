"""A failed or interrupted build preserves the last published marts."""

import hashlib
import os
import re
import resource
import subprocess
import sys

import duckdb
import numpy as np
import pyarrow.parquet as pq
import pytest

from data_builder import DataBuilder
from gridscore.engine.cache import Cache
from gridscore.engine.fingerprints import InputChangedError
from gridscore.engine.workspace import Workspace
from gridscore.errors import GridscoreError
from harness import ROOT, start_build

SELECTION = "+forecast_metrics"
NO_BASELINES = {"baselines": []}


def write_data(path, value):
    builder = DataBuilder()
    builder.add_series("feeder", [10, 10, 10])
    for experiment in ("a", "b"):
        builder.add_forecast(experiment, "feeder", 1, [value])
    return builder.write(path)


def digest_published_files(out_dir):
    paths = [path for path in (out_dir / "selected").rglob("*") if path.is_file()]
    return {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}


def read_published_mae(database):
    query = "select distinct metric_value from forecast_metrics where metric_name = 'mae'"
    return database.sql(query).fetchall()


def test_failed_builds_preserve_marts_and_next_build_recovers(build, tmp_path):
    data_dir, out_dir = tmp_path / "data", tmp_path / "out"
    database = out_dir / "selected" / "gridscore.duckdb"
    build(write_data(data_dir, 11), SELECTION, out_dir, baselines=[]).assert_success()
    good = digest_published_files(out_dir)
    assert database in good

    assert build(write_data(data_dir, np.inf), SELECTION, out_dir, baselines=[]).failures
    assert digest_published_files(out_dir) == good

    write_data(data_dir, 13)
    with start_build(data_dir, out_dir, SELECTION, NO_BASELINES) as killed:
        assert any("Partition 2 of 2" in line for line in killed.stdout)
        with pytest.raises(GridscoreError, match="Another build"):
            Workspace(out_dir).lock()
        killed.kill()
    assert digest_published_files(out_dir) == good

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    with start_build(
        data_dir, out_dir, SELECTION, NO_BASELINES, preexec_fn=limit_file_size
    ) as full:
        output, _ = full.communicate()
    assert full.returncode == 1
    assert f"Cannot write to {out_dir}" in output
    assert digest_published_files(out_dir) == good

    # An analyst holds the database open for writing, which would block any other writer.
    with duckdb.connect(database) as analyst:
        build(data_dir, SELECTION, out_dir, baselines=[]).assert_success()
        assert read_published_mae(analyst) == [(1,)]
    with duckdb.connect(database, read_only=True) as reopened:
        assert read_published_mae(reopened) == [(3,)]


def test_full_build_publishes_matching_copies_in_compatible_format(demo):
    with duckdb.connect(demo.out_dir / "gridscore.duckdb", read_only=True) as database:
        tables = {name for (name,) in database.sql("show tables").fetchall()}
        [(build_id,)] = database.sql("select build_id from build_info").fetchall()
        [(tags,)] = database.sql(
            "select tags from duckdb_databases() where not internal"
        ).fetchall()
    copies = list((demo.out_dir / "marts").iterdir())
    assert {"series", "forecast_metrics", "leaderboard"} < tables == {path.stem for path in copies}
    assert {pq.read_metadata(path).metadata[b"gridscore_build_id"] for path in copies} == {
        build_id.encode()
    }
    assert tags["storage_version"].startswith("v1.0.0")


def test_dbt_environment_is_ignored(tmp_path):
    """Each variable would fail the command, if dbt saw it."""
    (tmp_path / ".env").write_text("DBT_DEFER=true\nDBT_ENGINE_PROFILE=analytics\n")
    data_dir = write_data(tmp_path / "data", 11)
    environment = {"DBT_PROFILE": "analytics", "DBT_ENGINE_LOG_FORMAT": "invalid"}
    result = subprocess.run(
        [sys.executable, "-m", "gridscore", "check", data_dir],
        cwd=data_dir,
        env=os.environ | environment | {"PYTHONPATH": str(ROOT / "python")},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (0, "No problems found.\n"), result.stderr


def test_error_in_sql_function_keeps_its_message(command, tmp_path, monkeypatch):
    commit_entry = Cache.commit_entry

    def fail_in_models(cache, entry, *arguments):
        if entry.parent.name.startswith("int_"):
            raise InputChangedError("forecasts.parquet")
        commit_entry(cache, entry, *arguments)

    monkeypatch.setattr(Cache, "commit_entry", fail_in_models)
    result = command("check", write_data(tmp_path, 11))
    # A slow run also reports its progress.
    errors = [line for line in result.err.splitlines() if not re.match(r"\d+ s: ", line)]
    assert (result.status, errors) == (1, [str(InputChangedError("forecasts.parquet"))])
