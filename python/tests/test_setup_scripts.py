"""The set-up scripts, run in a temporary directory with only stub programs on PATH."""

import json
import shutil
import subprocess
import sys
import tomllib

import pytest

from harness import ROOT

UTILITIES = ["bash", "basename", "cp", "dirname", "ls", "mkdir", "mktemp", "rm"]
CURRENT_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"


def write_program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def write_interpreter(path, version):
    """Write a stub that prints `version` for -c, and records its own path for -m venv."""
    create_venv = 'mkdir -p "$3/bin"; cp "$0" "$3/bin/python"; echo "$0" > "$3/pyvenv.cfg"'
    write_program(path, f'if [ "$1" = -c ]; then echo {version}; else {create_venv}; fi')
    return path


def write_venv(directory, version):
    write_interpreter(directory / "bin/python", version)
    (directory / "pyvenv.cfg").write_text("existing")
    (directory / "installed").touch()
    return directory


def read_base_interpreter(directory):
    return (directory / ".venv/pyvenv.cfg").read_text().strip()


@pytest.fixture
def run_script(tmp_path):
    (tmp_path / "utilities").mkdir()
    for name in UTILITIES:
        (tmp_path / "utilities" / name).symlink_to(shutil.which(name))
    write_interpreter(tmp_path / "bin/python3", "3.15")
    path = ":".join(str(tmp_path / name) for name in ("shims", "bin", "utilities"))

    def run(name, *arguments):
        return subprocess.run(
            [ROOT / "scripts" / name, *arguments],
            cwd=tmp_path,
            env={"PATH": path, "TMPDIR": str(tmp_path)},
            capture_output=True,
            text=True,
        )

    return run


@pytest.fixture
def create_venv(run_script):
    return lambda directory=".venv": run_script("create_venv.sh", "3.14", directory)


def test_failing_shim_is_skipped(create_venv, tmp_path):
    write_program(tmp_path / "shims/python3.14", "exit 127")
    expected = write_interpreter(tmp_path / "bin/python3.14", "3.14")
    assert create_venv().returncode == 0
    assert read_base_interpreter(tmp_path) == str(expected)


def test_inactive_pyenv_version_is_used(create_venv, tmp_path):
    write_program(tmp_path / "bin/pyenv", f"echo '{tmp_path}/pyenv root'")
    write_interpreter(tmp_path / "pyenv root/versions/3.14.0t/bin/python", "3.14t")
    expected = write_interpreter(tmp_path / "pyenv root/versions/3.14.8/bin/python", "3.14")
    assert create_venv().returncode == 0
    assert read_base_interpreter(tmp_path) == str(expected)


def test_uv_installs_missing_interpreter(create_venv, tmp_path):
    download = write_interpreter(tmp_path / "download", "3.14")
    expected = tmp_path / "managed"
    write_program(
        tmp_path / "bin/uv",
        f'if [ "$2" = install ]; then cp {download} {expected}; else echo {expected}; fi',
    )
    assert create_venv().returncode == 0
    assert read_base_interpreter(tmp_path) == str(expected)


@pytest.mark.parametrize("client", ["micromamba", "conda"])
def test_conda_forge_is_used_after_uv_fails(create_venv, tmp_path, client):
    download = write_interpreter(tmp_path / "download", "3.14")
    write_program(tmp_path / "bin/uv", "exit 2")
    write_program(
        tmp_path / "bin" / client,
        f'echo "$@" > arguments; mkdir -p "$5/bin"; cp {download} "$5/bin/python"',
    )
    assert create_venv().returncode == 0
    assert read_base_interpreter(tmp_path) == "./.tools/python-3.14/bin/python"
    arguments = (tmp_path / "arguments").read_text()
    assert arguments.endswith("--override-channels --channel conda-forge python=3.14\n")


def test_missing_interpreter_gives_one_line_and_preserves_venv(create_venv, tmp_path):
    existing = write_venv(tmp_path / ".venv", "3.13")
    write_program(tmp_path / "bin/uv", "echo first >&2; echo second >&2; exit 2")
    result = create_venv()
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("Python 3.14 with venv was not found")
    assert (existing / "installed").exists()


@pytest.mark.parametrize(("version", "is_preserved"), [("3.13", False), ("3.14", True)])
def test_venv_is_replaced_only_if_version_differs(create_venv, tmp_path, version, is_preserved):
    existing = write_venv(tmp_path / ".venv", version)
    write_interpreter(tmp_path / "bin/python3.14", "3.14")
    assert create_venv().returncode == 0
    assert (existing / "installed").exists() == is_preserved
    assert (existing / "bin/python").exists()


@pytest.mark.parametrize("directory", [".venv", ".venv/"])
def test_symlink_target_is_preserved(create_venv, tmp_path, directory):
    target = write_venv(tmp_path / "shared", "3.13")
    (tmp_path / ".venv").symlink_to(target)
    expected = write_interpreter(tmp_path / "bin/python3.14", "3.14")
    assert create_venv(directory).returncode == 0
    assert read_base_interpreter(tmp_path) == str(expected)
    assert (target / "installed").exists()


def test_unrelated_directory_is_preserved(create_venv, tmp_path):
    write_interpreter(tmp_path / "bin/python3.14", "3.14")
    write_program(tmp_path / ".venv/notes", "")
    assert "is not a virtual environment" in create_venv().stderr
    assert (tmp_path / ".venv/notes").exists()


def test_real_interpreter_is_recognised(run_script, tmp_path):
    """The stubs ignore the code that prints the version, so run it on this interpreter."""
    write_program(tmp_path / ".venv/bin/python", f'exec "{sys.executable}" "$@"')
    (tmp_path / ".venv/pyvenv.cfg").touch()
    assert run_script("create_venv.sh", CURRENT_VERSION, ".venv").returncode == 0
    assert run_script("create_venv.sh", "3.1", ".venv").returncode == 1


@pytest.mark.parametrize(
    ("programs", "expected_problem"),
    [
        ({"node": "v26.0.0", "npm": "11"}, None),
        ({"node": "v100.1.0", "npm": "11"}, None),
        ({"node": "v18.20.4", "npm": "9"}, "node is v18.20.4"),
        ({"node": "v26.0.0"}, "npm is not on PATH"),
        ({}, "node is not on PATH or does not run"),
    ],
)
def test_check_node_reports_problem(run_script, tmp_path, programs, expected_problem):
    for name, version in programs.items():
        write_program(tmp_path / "bin" / name, f"echo {version}")
    result = run_script("check_node.sh")
    message = f"The site needs Node.js 26 or later with npm, but {expected_problem}.\n"
    assert (result.returncode, result.stderr) == ((1, message) if expected_problem else (0, ""))


def test_version_files_match_package_metadata():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    python_version = (ROOT / ".python-version").read_text().strip()
    assert project["requires-python"].startswith(f">={python_version},")
    engines = json.loads((ROOT / "reports/package.json").read_text())["engines"]
    assert engines["node"] == ">=" + (ROOT / ".node-version").read_text().strip()
