"""Install from a wheel and from a git URL, and run outside the checkout.

Each install goes into a directory of its own, on top of this environment's dependencies.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from data_builder import DataBuilder
from gridscore import parsed_project
from harness import ROOT

OFFLINE_PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
ALONE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]


def run_process(*command, cwd, **environment):
    process = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def digest_tree(directory):
    """Each path, with a digest if it is a file."""
    return {
        path.relative_to(directory): path.is_file() and hashlib.sha256(path.read_bytes()).digest()
        for path in directory.rglob("*")
        if "__pycache__" not in path.parts
    }


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted changes are tested."""
    directory = tmp_path_factory.mktemp("repository")
    run_process("git", "init", "--quiet", cwd=directory)
    run_process("git", "--work-tree", ROOT, "add", "--all", cwd=directory)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run_process(
        "git", *identity, "commit", "--quiet", "--no-gpg-sign", "--message", "Copy", cwd=directory
    )
    run_process("git", "reset", "--quiet", "--hard", cwd=directory)
    return directory


@pytest.fixture(scope="module")
def installs(repository, tmp_path_factory):
    root = tmp_path_factory.mktemp("installs")
    # The wheel is made from the sdist, which shows that the sdist is whole.
    run_process(
        sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", root, cwd=repository
    )
    run_process(*OFFLINE_PIP, "wheel", *ALONE, *root.glob("*.tar.gz"), cwd=root)
    [wheel] = root.glob("*.whl")
    sources = {"wheel": wheel, "git": f"git+{repository.as_uri()}"}
    for route, source in sources.items():
        run_process(
            *OFFLINE_PIP, "install", *ALONE, "--no-compile", "--target", route, source, cwd=root
        )
    modes = {path: path.stat().st_mode for path in root.rglob("*")}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    yield {route: root / route for route in sources}
    for path, mode in modes.items():
        path.chmod(mode)


@pytest.fixture
def installed(installs, tmp_path, route):
    """Run a program against an install. Root ignores file modes, so compare its files too."""
    target = installs[route]
    before = digest_tree(target)

    def run_installed(program, *arguments):
        path = os.pathsep.join([str(target / "bin"), str(Path(sys.executable).parent)])
        program = shutil.which(program, path=path)
        return run_process(program, *arguments, cwd=tmp_path, PYTHONPATH=str(target))

    result = run_installed("python", "-c", "import gridscore; print(gridscore.PROJECT_DIR)")
    assert Path(result.strip()).is_relative_to(target)
    yield run_installed
    assert digest_tree(target) == before


def write_minimal_data(path):
    builder = DataBuilder()
    builder.add_series("feeder", [10, 10, 10])
    builder.add_forecast("mine", "feeder", 1, [11, 13])
    builder.write(path)


def test_wheel_and_git_install_identical_files(installs):
    wheel, git = (digest_tree(installs[route] / "gridscore") for route in ("wheel", "git"))
    # A parse records when it was made.
    parse = Path("project", parsed_project.PATH.name)
    assert wheel.pop(parse) and git.pop(parse)
    assert wheel == git


def test_install_includes_all_project_files(installs, repository):
    for name in ("macros", "models", "seeds", "tests", "reports"):
        assert digest_tree(installs["wheel"] / "gridscore" / "project" / name) == digest_tree(
            repository / name
        )


@pytest.mark.parametrize("route", ["wheel"])
def test_install_builds_and_logs(installed, tmp_path):
    write_minimal_data(tmp_path / "data")
    assert "20.00%" in installed("gridscore", "build", "data", "--vars", "baselines: []")
    assert not list(tmp_path.rglob("partial_parse.msgpack")), "The wheel's own parse went unused."
    assert "2 new" in installed("gridscore", "mlflow")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "gridscore-out"]


@pytest.mark.every_command
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_install_runs_all_commands(installed, tmp_path):
    write_minimal_data(tmp_path / "data")
    assert "manual_heuristic" in installed("gridscore", "demo")
    assert " 0 unchanged" in installed("gridscore", "mlflow")
    installed("gridscore", "site")
    assert (tmp_path / "gridscore-out" / "site" / "index.html").is_file()
    assert "20.00%" in installed("gridscore", "build", "data", "--vars", "baselines: []")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "gridscore-out"]


@pytest.mark.every_command
@pytest.mark.parametrize("route", ["wheel"])
def test_plain_dbt_builds_and_documents_install(installed, installs, tmp_path):
    write_minimal_data(tmp_path / "data")
    project = installs["wheel"] / "gridscore" / "project"
    options = [
        *("--project-dir", project, "--profiles-dir", project, "--vars", "data_dir: data"),
        *("--target-path", tmp_path / "target", "--log-path", tmp_path / "logs"),
    ]
    installed("dbt", "build", *options)
    installed("dbt", "docs", "generate", *options)
    catalog = json.loads((tmp_path / "target" / "catalog.json").read_text())
    marts = [path.stem for path in (tmp_path / "gridscore-out" / "marts").iterdir()]
    assert "leaderboard" in marts
    assert all(catalog["nodes"][f"model.gridscore.{mart}"]["columns"] for mart in marts)
