"""Digests of values, of the code and of input files. Every cache key is made from these."""

import json
import sys
import threading
from collections.abc import Iterable
from hashlib import file_digest, sha256
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_128

from gridscore import PACKAGE_DIR, list_project_files
from gridscore.errors import GridscoreError

# The libraries that read, compute or write a result.
_LIBRARIES = frozenset(
    {
        *("dbt-core", "dbt-duckdb", "dbt-spark", "deltalake", "duckdb", "holidays", "numpy"),
        *("pandas", "pvlib", "pyarrow", "pyspark", "python-dateutil", "scipy", "tzdata"),
        *("python-calamine", "xgboost", "xgboost-cpu"),
    }
)


def compute_digest(*parts: object) -> str:
    """Return a digest of values. A value that is not JSON contributes its `repr`."""
    text = json.dumps(parts, sort_keys=True, default=repr)
    return sha256(text.encode()).hexdigest()[:32]


def compute_code_digest() -> str:
    """Return a digest of all code that can affect a result: SQL, Python and library versions."""
    hasher = xxh3_128()
    package_files = [*PACKAGE_DIR.rglob("*.py"), *PACKAGE_DIR.glob("*/sql/**/*.sql")]
    for path in [*sorted(package_files), *list_project_files()]:
        hasher.update(path.name.encode() + xxh3_128(path.read_bytes()).digest())
    versions = {
        name: [distribution.version for distribution in metadata.distributions(name=name)][:1]
        for name in _LIBRARIES
    }
    return compute_digest(hasher.hexdigest(), versions, sys.version_info[:2])


class FileState(NamedTuple):
    """The metadata that changes whenever a file is written, replaced or renamed."""

    inode: int
    byte_count: int
    modified_ns: int
    # A restored backup can keep its size and modification time, but not this.
    changed_ns: int


def get_file_state(path: Path) -> FileState:
    stat = path.stat()
    return FileState(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


class InputChangedError(GridscoreError):
    def __init__(self, path: str) -> None:
        super().__init__(
            f"{path} changed during the build, so nothing was published. "
            "Build again when it is no longer being written."
        )


class FileDigests:
    """The content digests of one build's input files, and the check that the files are unchanged.

    A file is hashed again only if its state differs from the one saved at `index_path`.
    """

    def __init__(self, index_path: Path) -> None:
        self._index_path = index_path
        self._saved: dict[str, tuple[list[int], str]] = (
            json.loads(index_path.read_bytes()) if index_path.exists() else {}
        )
        self._current: dict[str, tuple[FileState, str]] = {}
        self._lock = threading.Lock()

    def get_digest(self, path: Path) -> str:
        """Return the digest of the file's content when this build first saw it.

        `path` must have no symbolic links, so that retargeting one cannot change what is read.
        """
        with self._lock:
            if str(path) not in self._current:
                state = get_file_state(path)
                saved_state, digest = self._saved.get(str(path), ([], ""))
                if saved_state != list(state):
                    with path.open("rb") as file:
                        digest = file_digest(file, xxh3_128).hexdigest()
                self._current[str(path)] = (state, digest)
                self.verify_unchanged([path])
            return self._current[str(path)][1]

    def verify_unchanged(self, paths: Iterable[Path | str] | None = None) -> None:
        """Raise InputChangedError if an input among `paths`, by default any input, has changed."""
        for path in list(self._current) if paths is None else map(str, paths):
            if path not in self._current:
                continue
            try:
                state = get_file_state(Path(path))
            except FileNotFoundError:
                raise InputChangedError(path) from None
            if state != self._current[path][0]:
                raise InputChangedError(path)

    def save(self) -> None:
        temp_path = self._index_path.with_suffix(".tmp")
        temp_path.write_text(json.dumps(self._current), encoding="utf-8")
        temp_path.replace(self._index_path)
