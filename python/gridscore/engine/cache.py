"""Files kept between builds, each named by a digest of everything that it was computed from."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from gridscore.engine.fingerprints import FileDigests, compute_code_digest
from gridscore.engine.workspace import Workspace


class Cache:
    """Entries are stored under the code digest, so no key has to describe the code."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._reserved: set[Path] = set()
        self.code_digest = compute_code_digest()
        self.file_digests = FileDigests(workspace.root / "file_digests.json")
        self.directory = workspace.cache / self.code_digest

    def reserve_entry(self, owner: str, name: str) -> Path:
        """Return the path of an entry, a file or a directory, and exempt it from pruning."""
        path = self.directory / owner / name
        self._reserved.add(path)
        return path

    def get_temp_path(self, entry: Path) -> Path:
        """Return where to write an entry, so that a killed build leaves no partial entry."""
        return self._workspace.scratch / f"{entry.parent.name}-{entry.name}"

    def commit_entry(self, entry: Path, input_paths: Iterable[Path | str] = ()) -> None:
        """Move a finished entry into the cache, unless one of its `input_paths` has changed."""
        self.file_digests.verify_unchanged(input_paths)
        entry.parent.mkdir(parents=True, exist_ok=True)
        self.get_temp_path(entry).replace(entry)

    def prune(self) -> None:
        """Delete the entries of other code, and those that this build did not reserve."""
        outdated = set(self._workspace.cache.glob("*")) - {self.directory}
        for path in outdated | (set(self.directory.glob("*/*")) - self._reserved):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
