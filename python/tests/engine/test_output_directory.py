"""An output directory may not overlap the inputs."""

import pytest

from gridscore.engine.output_directory import validate_output_directory
from gridscore.errors import UsageError


@pytest.fixture
def root(tmp_path):
    for name in ("data/forecasts", "archive/model", "weather"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "data/forecasts/linked").symlink_to(tmp_path / "archive/model")
    (tmp_path / "archive/model/cycle").symlink_to(tmp_path / "data/forecasts")
    (tmp_path / "data/weather").symlink_to(tmp_path / "weather")
    return tmp_path


@pytest.mark.parametrize(
    "name", ["data/forecasts", "data/forecasts/out", "data/Events/a", "weather", "archive/model/a"]
)
def test_output_inside_input_table_is_rejected(root, name):
    with pytest.raises(UsageError, match="is read as input"):
        validate_output_directory(root / name, root / "data")


@pytest.mark.parametrize("name", [".", "data", "data/out", "archive", "forecasts"])
def test_output_beside_inputs_is_accepted(root, name):
    assert validate_output_directory(root / name, root / "data") is None


@pytest.mark.parametrize("name", ["marts", ".work/scratch/data"])
def test_data_inside_written_directory_is_rejected(tmp_path, name):
    with pytest.raises(UsageError, match="where gridscore writes"):
        validate_output_directory(tmp_path, tmp_path / name)
