"""What is read again, and that a build sees one version of each input."""

import shutil

import pytest
from ingest_harness import (
    KEYS,
    OBSERVATION_HEADER,
    POINT,
    ingest,
    make_ensemble_table,
    open_sources,
    read_sources,
    write_files,
)

from gridscore.engine.fingerprints import InputChangedError

FILES = {
    "observations.csv": f"{OBSERVATION_HEADER}7,2025-01-13 00:00,1\n7,2025-01-13 00:30,2\n",
    "forecasts/copied.csv": f"{KEYS},p50\n{POINT},1\n",
    "forecasts/in_place.parquet": make_ensemble_table([1, 2]),
    "effective_capacity.csv": "time,effective_capacity_mw\n2025-01-01,5\n",
}


def test_moved_directories_are_not_read_again(tmp_path, monkeypatch):
    before, after = tmp_path / "first_location", tmp_path / "second"
    first = ingest(write_files(before / "data", FILES), before / "out")
    query = "select * exclude (read_path) from raw.forecast_files order by all"
    index = first.query(query)
    shutil.copytree(before, after, copy_function=shutil.copy)
    shutil.rmtree(before)

    monkeypatch.delattr("gridscore.engine.cache.Cache.commit_entry")
    second = ingest(after / "data", after / "out")
    assert second.query(query) == index
    assert second.read_forecast_rows("in_place", ["power_fcst"]) == [(1,), (2,)]
    assert second.read_forecast_rows("copied", ["power_fcst"]) == [(1,)]
    assert second.query("select sum(power) from raw.observations") == [(3,)]
    for path in (after / "out").rglob("*.*"):
        assert path.is_dir() or b"first_location" not in path.read_bytes()


@pytest.mark.parametrize(
    ("files", "overrides", "expected"),
    [
        ({"observations.csv": FILES["observations.csv"][:-2] + "3"}, {}, {"observations"}),
        ({"forecasts/in_place.parquet": make_ensemble_table([1, 3])}, {}, {"forecasts"}),
        ({"series.csv": "units\nMW\n"}, {}, {"series"}),
        ({}, {"step_minutes": 60}, {"observations"}),
        ({}, {"time_label": {"effective_capacity": "start"}}, {"effective_capacity"}),
        ({}, {"input_timezone": {"observations": "Europe/Paris"}}, {"observations"}),
        ({}, {"exclude_experiments": ["copied"]}, set()),
        ({}, {"holiday_region": "GB-SCT"}, set()),
    ],
)
def test_only_changed_tables_are_read_again(tmp_path, files, overrides, expected):
    data = write_files(tmp_path / "data", FILES)
    ingest(data, tmp_path / "out")
    before = set(tmp_path.glob("out/.work/cache/*/*/*"))
    ingest(write_files(data, files), tmp_path / "out", **overrides)
    added = set(tmp_path.glob("out/.work/cache/*/*/*")) - before
    owners = {entry.parent.name for entry in added} - {"aligned_forecasts"}
    assert {owner.split("_", 1)[1] for owner in owners} == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("observations.csv", f"{OBSERVATION_HEADER}7,2025-01-13 00:00,9\n"),
        ("forecasts/in_place.parquet", make_ensemble_table([8, 9, 10], ids=(7, 7, 7))),
        ("forecasts/in_place.parquet", b"PAR1"),
    ],
)
def test_replaced_file_is_error_and_is_not_cached(tmp_path, name, content):
    data = write_files(tmp_path / "data", FILES)
    sources = open_sources(data, tmp_path / "out")
    write_files(data, {name: content})
    with pytest.raises(InputChangedError, match=name):
        read_sources(sources)

    raw = ingest(write_files(data, FILES), tmp_path / "out")
    assert raw.query("select sum(power) from raw.observations") == [(3,)]
    assert raw.query("select sum(n_rows) from raw.forecast_files") == [(3,)]


def test_retargeted_link_does_not_change_version(tmp_path):
    data = write_files(tmp_path / "data", {"observations.csv": FILES["observations.csv"]})
    for version in (1, 2):
        files = {
            "a.parquet": make_ensemble_table([version] * 2),
            "b.csv": f"{KEYS},p50\n{POINT},{version}",
        }
        write_files(tmp_path / f"v{version}", files)
    (data / "forecasts").symlink_to(tmp_path / "v1")
    sources = open_sources(data)
    (data / "forecasts").unlink()
    (data / "forecasts").symlink_to(tmp_path / "v2")
    raw = read_sources(sources)
    assert raw.read_forecast_rows("a", ["power_fcst"]) == [(1,), (1,)]
    assert raw.read_forecast_rows("b", ["power_fcst"]) == [(1,)]


def test_two_names_of_one_file_are_two_experiments(tmp_path):
    write_files(tmp_path, {"forecasts/v2.parquet": make_ensemble_table([1, 2], fold_id="live")})
    (tmp_path / "forecasts/latest.parquet").symlink_to("v2.parquet")
    index = ingest(tmp_path).query("select experiment_name, n_rows from raw.forecast_files")
    assert sorted(index) == [("latest", 2), ("v2", 2)]
