"""The dbt project, parsed when the package is built, which saves each new OUT several seconds.

It holds no setting and no data. Once a file or dbt has changed it is ignored, and dbt parses again.
In a clone, `python -m gridscore.parsed_project` brings it up to date.
"""

import hashlib
import os
import pickle
import tempfile
from importlib import metadata
from pathlib import Path

from gridscore import PROJECT_DIR, list_project_files
from gridscore.engine import dbt_compat

PATH = PROJECT_DIR / "parsed_project.pickle"
_PARSERS = ("dbt-core", "dbt-adapters", "dbt-common", "dbt-duckdb")


def compute_fingerprint() -> str:
    """Return a digest of all that the parse depends on. Installing does not change it."""
    parts = [
        (path.relative_to(PROJECT_DIR).parts, path.read_bytes()) for path in list_project_files()
    ]
    versions = [metadata.version(name) for name in _PARSERS]
    return hashlib.sha256(repr((parts, versions)).encode()).hexdigest()


def read_manifest() -> dbt_compat.Manifest | None:
    """Return a copy of the parsed project, unless it is absent or out of date."""
    if not PATH.exists():
        return None
    with PATH.open("rb") as file:
        if file.readline().strip() != compute_fingerprint().encode():
            return None
        return dbt_compat.relocate_manifest(pickle.load(file), str(PROJECT_DIR))


def write_manifest(path: Path) -> None:
    fingerprint = compute_fingerprint()
    with tempfile.TemporaryDirectory() as temp_directory:
        manifest = dbt_compat.relocate_manifest(dbt_compat.parse_project(Path(temp_directory)), "")
    temp_path = path.with_suffix(f".{os.getpid()}.pickle")
    temp_path.write_bytes(f"{fingerprint}\n".encode() + pickle.dumps(manifest))
    temp_path.replace(path)


def refresh() -> None:
    """Bring a clone's parse up to date."""
    if read_manifest() is None:
        write_manifest(PATH)


if __name__ == "__main__":
    refresh()
