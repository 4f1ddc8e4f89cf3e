"""Fixtures that run the real dbt project on small data directories."""

import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

import harness
from gridscore.demo import write_demo

# No test may ask a cloud's instance metadata service for credentials.
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"

# As the command does, to keep dbt out of the garbage collector.
gc.set_threshold(200_000)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--built-demo", type=Path, help="the OUT of a plain `dbt build`, to reuse")
    parser.addoption("--whole-demo", action="store_true", help="score all of it on Spark")


@pytest.fixture(scope="module", autouse=True)
def isolate_user_state(tmp_path_factory):
    """Give each module its own per-user record of final tests, and hide any CI system."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        for name in ("CI", "TF_BUILD", "JENKINS_URL"):
            patch.delenv(name, raising=False)
        yield


def pytest_collection_modifyitems(items):
    """Start the slowest files first, so that no worker is left running alone at the end."""
    slowest = ("test_site_pages.py", "test_rebuilds.py", "test_folds.py", "test_protocol.py")
    items.sort(key=lambda item: item.path.name not in slowest)


@pytest.fixture(scope="session")
def parsed(tmp_path_factory):
    from gridscore import parsed_project

    # Session fixtures build before any module's isolate_user_state is set up.
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))
    parsed_project.refresh()


@pytest.fixture(scope="session")
def build(parsed, tmp_path_factory):
    """Return a function that builds a data directory. A build takes seconds: share it."""

    def run(data_dir, select=(), out_dir=None, **given):
        return harness.run_build(data_dir, out_dir or tmp_path_factory.mktemp("out"), select, given)

    return run


@pytest.fixture(scope="session")
def demo(request, tmp_path_factory):
    """The whole simulated demo, built once and published. Tests only read it."""
    if built := request.config.getoption("--built-demo"):
        return harness.Build(built.resolve(), [])
    out_dir = tmp_path_factory.mktemp("demo")
    write_demo(out_dir / "data")
    return request.getfixturevalue("build")(out_dir / "data", out_dir=out_dir).assert_success()


@pytest.fixture(scope="session")
def shared_data():
    directory = harness.ROOT.parent / "shared" / "data"
    if not directory.is_dir():
        pytest.skip("the public test data is not at ../shared/data")
    return directory


@pytest.fixture(scope="session")
def command(parsed):
    """Return a function that runs the command in this process."""
    return harness.run_command
