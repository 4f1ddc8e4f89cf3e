"""Check Node.js, and install the site's npm packages in the user's cache directory."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from gridscore.errors import GridscoreError
from gridscore.site import REPORTS_DIR

_MIN_NODE_VERSION = 26
_INSTALL_FILES = [".npmrc", "package.json", "package-lock.json", "patch.mjs"]
_LOG_TAIL_LINES = 30


def require_node() -> None:
    advice = f"Install Node.js {_MIN_NODE_VERSION} or later, with npm, and run this again."
    for program in ("node", "npm"):
        if not shutil.which(program):
            raise GridscoreError(f"The site needs `{program}`, which is not on PATH. {advice}")
    version = run_command(["node", "--version"], REPORTS_DIR, "Node does not run").strip()
    if int(version.removeprefix("v").split(".")[0]) < _MIN_NODE_VERSION:
        raise GridscoreError(f"Node {version} is too old for the site. {advice}")


def run_command(
    command: list[str], directory: Path, error_message: str, temp_directory: Path | None = None
) -> str:
    """Return a program's output. Its temporary files and npm's logs go to `temp_directory`."""
    environment = dict(os.environ, npm_config_update_notifier="false", NO_COLOR="1")
    if temp_directory:
        temp_directory.mkdir(exist_ok=True)
        environment = (
            {"npm_config_cache": str(temp_directory)}
            | environment
            | {"TMPDIR": str(temp_directory)}
        )
    process = subprocess.run(
        [shutil.which(command[0]) or command[0], *command[1:]],
        cwd=directory,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if process.returncode:
        raise GridscoreError(
            "\n".join([f"{error_message}:", *process.stdout.splitlines()[-_LOG_TAIL_LINES:]])
        )
    return process.stdout


def install_packages() -> Path:
    """Return node_modules, installing it unless it is cached for this lock file and patch."""
    install_inputs = b"".join((REPORTS_DIR / name).read_bytes() for name in _INSTALL_FILES)
    cache = user_cache_path("gridscore", appauthor=False, ensure_exists=True)
    directory = cache / f"site-{hashlib.sha256(install_inputs).hexdigest()[:16]}"
    with FileLock(directory.with_suffix(".lock")):
        if not (directory / "node_modules").is_dir():
            print(f"Installing the site's npm packages, once, in {directory}", file=sys.stderr)
            _install_atomically(directory)
    return directory / "node_modules"


def _install_atomically(directory: Path) -> None:
    """Install in a temporary directory and rename it, so that a partial install is never used."""
    staging_directory = directory.with_suffix(".tmp")
    for stale_directory in (staging_directory, directory):
        shutil.rmtree(stale_directory, ignore_errors=True)
    staging_directory.mkdir()
    for name in _INSTALL_FILES:
        shutil.copyfile(REPORTS_DIR / name, staging_directory / name)
    downloads = staging_directory / "downloads"
    run_command(
        ["npm", "ci", "--no-audit", "--no-fund"],
        staging_directory,
        "npm could not install the site's packages",
        downloads,
    )
    run_command(["node", "patch.mjs"], staging_directory, "Evidence could not be patched")
    shutil.rmtree(downloads)
    staging_directory.rename(directory)
