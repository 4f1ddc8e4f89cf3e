"""A build is skipped only if its inputs and its published files are unchanged."""

import pytest

from gridscore.engine.job import Job
from gridscore.engine.last_build import LastBuild
from gridscore.engine.session import Session


def open_last_build(root, selection=(), **overrides):
    settings = {"data_dir": root / "data", "out_dir": root / "out", **overrides}
    with Session(Job(settings=settings, selection=selection)) as session:
        return LastBuild(session)


@pytest.fixture
def root(tmp_path):
    for name in ("data/observations.csv", "out/marts/series.parquet"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("before")
    open_last_build(tmp_path).save(tmp_path / "out")
    return tmp_path


def test_only_same_settings_and_selection_are_up_to_date(root):
    assert open_last_build(root).find_up_to_date_directory() == root / "out"
    assert open_last_build(root, min_coverage=0.5).find_up_to_date_directory() is None
    assert open_last_build(root, ["+series"]).find_up_to_date_directory() is None


@pytest.mark.parametrize(
    "name",
    [
        "data/observations.csv",
        "data/forecast.csv",
        "data/gridscore.yml",
        "out/marts/series.parquet",
    ],
)
def test_changed_file_requires_build(root, name):
    (root / name).write_text("baselines: []")
    assert open_last_build(root).find_up_to_date_directory() is None


def test_deleted_mart_requires_build(root):
    (root / "out/marts/series.parquet").unlink()
    assert open_last_build(root).find_up_to_date_directory() is None
