"""A partition's cache key covers exactly the rows that its SQL can read."""

import json
import shutil

import duckdb
import pandas as pd
import pytest

from gridscore.engine import fingerprints
from gridscore.engine.cache import Cache
from gridscore.engine.fingerprints import InputChangedError
from gridscore.engine.partitions import PartitionRunner
from gridscore.engine.workspace import Workspace

SETTINGS = {"engine": "duckdb", "memory_limit_gb": 1, "spark_partitions_per_job": 1}
TOTAL = "select getvariable('partition_label') as label, sum(power) as total from observations"
PARENTS = {
    "observations": {
        "columns": ["power"],
        "scope": {"series_id": "partition_label", "time": [None, "last_time"]},
        "has_shared_rows": True,
    }
}


@pytest.fixture
def database():
    with duckdb.connect() as connection:
        yield connection.execute("""
            create table observations as from (values
                ('a', timestamp '2025-01-01', 1, 'x'), ('a', timestamp '2025-01-03', 2, 'x'),
                ('b', timestamp '2025-01-01', 10, 'x'), (null, timestamp '2025-01-01', 100, 'x')
            ) as rows (series_id, time, power, note);
            create table manifest as
            select unnest(['a', 'b']) as partition_label, timestamp '2025-01-02' as last_time;
        """)


def open_cache(output_directory):
    workspace = Workspace(output_directory)
    workspace.root.mkdir(parents=True, exist_ok=True)
    workspace.clear_scratch()
    return Cache(workspace)


def run_model(database, cache, sql=TOTAL, parents=PARENTS):
    """Return the labels of the partitions that were computed, and the model's rows."""
    runner = PartitionRunner(database, cache, SETTINGS, None, lambda *_: None)
    query = {"sql": sql, "schema": "memory.main", "manifest": "manifest", "parents": parents}
    queries = json.dumps([query])
    step_count = runner.plan_partitions("model", queries)
    labels = [runner.run_partition_step("model").split(": ")[1] for _ in range(step_count)]
    rows = database.sql(f"from read_parquet({runner.finish_partitions('model')})").fetchall()
    return labels, dict(rows)


@pytest.mark.parametrize(
    ("change", "computed", "totals"),
    [
        ("update observations set power = 5 where power = 1", ["a"], (105, 110)),
        ("update observations set power = 200 where power = 100", ["a", "b"], (201, 210)),
        ("insert into observations from observations where power = 10", ["b"], (101, 120)),
        ("delete from observations where power = 10", ["b"], (101, 100)),
        (
            "update manifest set last_time = '2025-01-03' where partition_label = 'a'",
            ["a"],
            (103, 110),
        ),
        ("update observations set power = 5 where power = 2", [], (101, 110)),
        ("update observations set note = 'y'", [], (101, 110)),
        ("insert into observations values ('c', '2025-01-01', 7, 'x')", [], (101, 110)),
    ],
)
def test_change_recomputes_only_partitions_that_read_it(
    database, tmp_path, change, computed, totals
):
    assert run_model(database, open_cache(tmp_path)) == (["a", "b"], {"a": 101, "b": 110})
    database.execute(change)
    assert run_model(database, open_cache(tmp_path)) == (
        computed,
        dict(zip("ab", totals, strict=True)),
    )


@pytest.mark.parametrize(
    ("sql", "parents", "name"),
    [(TOTAL, {}, "observations"), ("select 1, note from observations", PARENTS, "note")],
)
def test_undeclared_read_raises(database, tmp_path, sql, parents, name):
    with pytest.raises((duckdb.CatalogException, duckdb.BinderException), match=name):
        run_model(database, open_cache(tmp_path), sql, parents)


@pytest.mark.parametrize("name", ["kernels/sun.py", "project/models/staging/view.sql"])
def test_code_edit_recomputes_every_partition(database, tmp_path, monkeypatch, name):
    source = tmp_path / "package" / name
    source.parent.mkdir(parents=True)
    source.write_text("1")
    monkeypatch.setattr(fingerprints, "PACKAGE_DIR", tmp_path / "package")
    monkeypatch.setattr(fingerprints, "list_project_files", lambda: tmp_path.rglob("*.sql"))
    run_model(database, open_cache(tmp_path))
    assert run_model(database, open_cache(tmp_path))[0] == []
    source.write_text("2")
    assert run_model(database, open_cache(tmp_path))[0] == ["a", "b"]


def write_forecasts(path, value):
    path.parent.mkdir(exist_ok=True)
    rows = {"time_series_id": ["a"], "valid_time": pd.Timestamp("2025-01-01"), "power_fcst": value}
    pd.DataFrame(rows).to_parquet(path)


def list_forecast_file(database, cache, path):
    database.execute(
        """create or replace table manifest as select 'a' as partition_label,
        [$1] as read_paths, [$2] as file_digests, ['a'] as time_series_ids,
        timestamp '2025-01-02' as last_valid_time""",
        [str(path), cache.file_digests.get_digest(path)],
    )


FORECAST_VALUES = "select time_series_id, power_fcst from partition_rows"


def test_moved_checkout_recomputes_nothing(database, tmp_path):
    write_forecasts(tmp_path / "first" / "model.parquet", 3.0)
    for name, computed in [("first", ["a"]), ("second", [])]:
        if name == "second":
            shutil.copytree(tmp_path / "first", tmp_path / name, copy_function=shutil.copy)
        cache = open_cache(tmp_path / name / "out")
        list_forecast_file(database, cache, tmp_path / name / "model.parquet")
        assert run_model(database, cache, FORECAST_VALUES, {}) == (computed, {"a": 3})


@pytest.mark.parametrize("is_truncated", [False, True])
def test_file_replaced_during_build_is_not_cached(database, tmp_path, is_truncated):
    path, cache = tmp_path / "model.parquet", open_cache(tmp_path)
    write_forecasts(path, 3.0)
    list_forecast_file(database, cache, path)
    path.unlink()
    path.write_bytes(b"PAR1") if is_truncated else write_forecasts(path, 4.0)
    with pytest.raises(InputChangedError, match=r"model\.parquet changed during the build"):
        run_model(database, cache, FORECAST_VALUES, {})

    write_forecasts(path, 3.0)
    assert run_model(database, open_cache(tmp_path), FORECAST_VALUES, {}) == (["a"], {"a": 3})
