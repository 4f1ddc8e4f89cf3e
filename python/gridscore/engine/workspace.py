"""The private directory OUT/.work: the working database, the partition cache and the build lock."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from gridscore.errors import GridscoreError

_MARKER = "written-by-gridscore"


@dataclass(frozen=True)
class Workspace:
    out_dir: Path

    @property
    def root(self) -> Path:
        return self.out_dir / ".work"

    @property
    def database(self) -> Path:
        return self.root / "work.duckdb"

    @property
    def cache(self) -> Path:
        """Results kept between builds, one directory per model, each entry named by fingerprint."""
        return self.root / "cache"

    @property
    def downloads(self) -> Path:
        """Copies of S3 objects. Unlike the cache, they stay valid when the code changes."""
        return self.root / "downloads"

    @property
    def scratch(self) -> Path:
        """Unfinished files. Each build starts with it empty."""
        return self.root / "scratch"

    def lock(self) -> FileLock:
        """Take the directory for one build. The system frees the lock if the build is killed."""
        if self.root.exists() and any(self.root.iterdir()) and not (self.root / _MARKER).exists():
            raise GridscoreError(f"gridscore did not write {self.root}. Choose another --out.")
        self.root.mkdir(parents=True, exist_ok=True)
        (self.root / _MARKER).touch()
        # One instance per path, so that the command and the dbt plugin can both hold it.
        lock = FileLock(self.root / "build.lock", timeout=0, thread_local=False, is_singleton=True)
        try:
            lock.acquire()
        except Timeout:
            raise GridscoreError(
                f"Another build is writing to {self.out_dir}. Wait for it, or choose another --out."
            ) from None
        return lock

    def clear_cache(self) -> None:
        for directory in (self.cache, self.downloads):
            shutil.rmtree(directory, ignore_errors=True)

    def clear_database(self) -> None:
        for path in self.root.glob(f"{self.database.name}*"):
            path.unlink()

    def clear_scratch(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir()
