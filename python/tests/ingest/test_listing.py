"""Which files of a data directory belong to which table."""

import json

import deltalake
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from ingest_harness import (
    write_files,
)

from gridscore.engine.workspace import Workspace
from gridscore.ingest.listing import Listing


def list_directory(data_directory, output_directory=None):
    return Listing(data_directory, output_directory or data_directory.parent / "out")


def read_values(listing):
    files = listing.files["forecasts"]
    return sorted(pq.ParquetFile(file.path).read()["value"][0].as_py() for file in files)


def write_overwritten_delta_table(path):
    """The live values are 3, in the fold `a b`, and 4."""
    for values in ([1, 2], [3, 4]):
        table = pa.table({"fold_id": ["a b", "c"], "value": values})
        deltalake.write_deltalake(path, table, partition_by=["fold_id"], mode="overwrite")
    return path


def rewrite_delta_paths(table_path, convert):
    log = max((table_path / "_delta_log").glob("*.json"))
    actions = [json.loads(line) for line in log.read_text().splitlines()]
    for action in actions:
        if "add" in action:
            action["add"]["path"] = convert(action["add"]["path"])
    log.write_text("\n".join(map(json.dumps, actions)))


@pytest.mark.parametrize(
    ("file", "reported", "advice"),
    [
        ("forecasts/run.nc", "forecasts/run.nc", "xarray"),
        ("forecasts.NC", "forecasts.NC", "xarray"),
        ("forecasts/run.grib2", "forecasts/run.grib2", "xarray"),
        ("forecasts/run.h5", "forecasts/run.h5", "xarray"),
        ("forecasts.zarr/zarr.json", "forecasts.zarr", "xarray"),
        ("forecasts/run/.zgroup", "forecasts/run", "xarray"),
        ("forecasts/run.orc", "forecasts/run.orc", "CSV or Parquet"),
        ("forecasts/metadata/v1.metadata.json", "forecasts", "current snapshot"),
        ("forecasts/run/.hoodie/hoodie.properties", "forecasts/run", "current snapshot"),
    ],
)
def test_unsupported_format_is_violation(tmp_path, file, reported, advice):
    (violation,) = list_directory(write_files(tmp_path, {file: ""})).violations
    assert (violation.file, violation.rule) == (reported, "unsupported_format")
    assert advice in violation.remedy


def test_link_into_iceberg_table_is_violation(tmp_path):
    write_files(tmp_path / "table", {"metadata/v1.metadata.json": "", "data/day=1/0.parquet": ""})
    (tmp_path / "input").mkdir()
    (tmp_path / "input/forecasts").symlink_to(tmp_path / "table/data/day=1")
    listing = list_directory(tmp_path / "input")
    assert not listing.files["forecasts"]
    assert "Iceberg" in listing.violations[0].problem


def test_link_to_delta_partition_lists_live_files(tmp_path):
    table = write_overwritten_delta_table(tmp_path / "model")
    (tmp_path / "input/forecasts").mkdir(parents=True)
    (tmp_path / "input/forecasts/fold_id=live").symlink_to(table / "fold_id=c")
    listing = list_directory(tmp_path / "input")
    assert read_values(listing) == [4]
    (file,) = listing.files["forecasts"]
    assert (file.stem, file.partition) == ("model", {"fold_id": "live"})


def test_delta_table_with_linked_partition_lists_live_files(tmp_path):
    table = write_overwritten_delta_table(tmp_path / "input/forecasts")
    (table / "fold_id=c").symlink_to((table / "fold_id=c").rename(tmp_path / "moved"))
    assert read_values(list_directory(tmp_path / "input")) == [3, 4]


@pytest.mark.parametrize("prefix", ["file://", "file:", ""])
def test_delta_table_with_absolute_paths_lists_live_files(tmp_path, prefix):
    source = write_overwritten_delta_table(tmp_path / "source")
    clone = tmp_path / "input/forecasts"
    clone.mkdir(parents=True)
    (source / "_delta_log").rename(clone / "_delta_log")
    rewrite_delta_paths(clone, lambda path: f"{prefix}{source}/{path}")
    assert read_values(list_directory(tmp_path / "input")) == [3, 4]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("model_a/part-0.parquet", "model_a"),
        ("model_a/fold_id=x/part-00000-1f2e-c000.snappy.parquet", "model_a"),
        ("model_a/2025/06/01.csv", "model_a"),
        ("model_a/forecast.csv", "model_a"),
        ("2025/vendor.csv", "vendor"),
        ("old/part_load.csv", "part_load"),
        ("007.csv", "007"),
        ("data_0.parquet", "forecasts"),
    ],
)
def test_generic_file_name_defers_to_directory(tmp_path, file, expected):
    (listed,) = list_directory(write_files(tmp_path, {f"forecasts/{file}": ""})).files["forecasts"]
    assert listed.stem == expected


def test_delta_table_in_partition_directory_takes_its_value(tmp_path):
    deltalake.write_deltalake(tmp_path / "forecasts/model/fold_id=live", pa.table({"value": [1]}))
    (file,) = list_directory(tmp_path).files["forecasts"]
    assert (file.stem, file.partition) == ("model", {"fold_id": "live"})


def test_partition_with_underscore_is_ignored(tmp_path):
    write_files(tmp_path, {"forecasts/_experiment_name=old/0.csv": ""})
    assert not list_directory(tmp_path).files["forecasts"]


def test_archive_beside_table_is_ignored(tmp_path):
    listing = list_directory(write_files(tmp_path, {"forecasts/a.csv": "", "forecasts.zip": ""}))
    assert [file.name for file in listing.files["forecasts"]] == ["forecasts/a.csv"]
    assert [issue.example for issue in listing.issues] == ["forecasts.zip"]


def test_nesting_past_limit_is_violation(tmp_path):
    write_files(tmp_path, {f"forecasts/{'a/' * depth}b.csv": "" for depth in (32, 33)})
    listing = list_directory(tmp_path)
    assert [each.rule for each in listing.violations] == ["over_limit"]
    assert len(listing.files["forecasts"]) == 1


def test_missing_file_is_violation(tmp_path):
    (tmp_path / "observations.csv").symlink_to(tmp_path / "deleted")
    (violation,) = list_directory(tmp_path).violations
    assert (violation.file, violation.problem) == ("observations.csv", "the file does not exist.")


@pytest.mark.parametrize("has_work_directory", [True, False])
@pytest.mark.parametrize("name", ["forecasts/out", "forecast"])
def test_output_directory_is_not_input(tmp_path, name, has_work_directory):
    write_files(tmp_path, {f"{name}/marts/leaderboard.parquet": ""})
    if has_work_directory:
        Workspace(tmp_path / name).lock().release()
    else:
        write_files(tmp_path, {f"{name}/gridscore.duckdb": ""})
    listing = list_directory(tmp_path)
    assert not listing.files["forecasts"]
    assert not listing.violations


def test_table_directory_with_results_is_violation(tmp_path):
    write_files(tmp_path, {"forecasts/gridscore.duckdb": "", "forecasts/model.csv": ""})
    assert [each.rule for each in list_directory(tmp_path).violations] == ["output_directory"]


@pytest.mark.parametrize(
    ("link", "target"), [("forecasts", "v1"), ("forecasts.csv", "v1/a.csv"), ("forecasts/a", "v1")]
)
def test_paths_contain_no_links(tmp_path, link, target):
    write_files(tmp_path, {"v1/a.csv": ""})
    (tmp_path / "input" / link).parent.mkdir(parents=True)
    (tmp_path / "input" / link).symlink_to(tmp_path / target)
    (file,) = list_directory(tmp_path / "input").files["forecasts"]
    assert file.path == tmp_path / "v1/a.csv"
    assert file.name.startswith(link)
