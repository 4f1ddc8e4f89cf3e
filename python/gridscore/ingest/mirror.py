"""Present S3 prefixes as local directories, so that one set of rules lists and reads all inputs.

Each build makes a tree with an empty placeholder for every object. An object that is needed is
downloaded to a directory that outlasts the build, and its placeholder becomes a link to that copy.
"""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path, PurePosixPath

from gridscore.engine.fingerprints import compute_digest
from gridscore.engine.workspace import Workspace
from gridscore.errors import GridscoreError
from gridscore.ingest.listing import Listing
from gridscore.ingest.object_storage import SCHEME, ObjectStore, is_url, is_valid_path
from gridscore.ingest.tables import TABLE_NAMES
from gridscore.settings import Settings

_THREAD_COUNT = 8
# What a listing reads to find the live files of a Delta table.
_DELTA_METADATA = ("**/_delta_log/**", "**/deletion_vector_*.bin")


def list_inputs(settings: Settings) -> Listing:
    """List DATA and `table_paths`, and download the listed objects that have no current copy."""
    output_directory, locations = Path(settings["out_dir"]), settings["table_paths"]
    mirror = _Mirror(Workspace(output_directory))
    data_directory = mirror.add_data_directory(settings["data_dir"], skipped_tables=locations)
    table_paths = {table: mirror.add_table(location) for table, location in locations.items()}
    for table, path in table_paths.items():
        if not path.exists():
            raise GridscoreError(
                f"`table_paths` gives {locations[table]} for `{table}`, which does not exist."
            )
    while True:
        listing = Listing(data_directory, output_directory, table_paths)
        # A listing holds real paths, so it is outdated once a placeholder has become a link.
        if not mirror.fetch_files(file.path for files in listing.files.values() for file in files):
            mirror.prune()
            return listing


class _Mirror:
    def __init__(self, workspace: Workspace) -> None:
        self._store = ObjectStore()
        self._tree = workspace.scratch.resolve() / "s3"
        self._download_directory = workspace.downloads
        # The BUCKET/KEY of each object that is not yet linked.
        self._placeholders: dict[Path, str] = {}
        self._used_copies: set[Path] = set()

    def add_data_directory(self, location: str, skipped_tables: Iterable[str]) -> Path:
        """Return the local path of DATA. Only its tables' directories are listed in depth."""
        if not is_url(location):
            return Path(location)
        path, tables = location.removeprefix(SCHEME), set(TABLE_NAMES) - set(skipped_tables)
        for entry, is_file in self._add_entries(path, is_recursive=False).items():
            if not is_file and PurePosixPath(entry).name.lower() in tables:
                self._add_entries(entry, is_recursive=True)
        return self._tree / path

    def add_table(self, location: str) -> Path:
        """Return the local path of a value of `table_paths`."""
        if not is_url(location):
            return Path(location)
        path = root = PurePosixPath(location.removeprefix(SCHEME))
        # A partition's live files are known only from the metadata at its table's root.
        while "=" in root.name:
            root = root.parent
        self._add_entries(str(root), is_recursive=True)
        if root.name == "data" and root.parent.name:
            # Iceberg's marker. The credentials may not reach outside the table.
            with suppress(GridscoreError):
                self._add_entries(str(root.with_name("metadata")), is_recursive=False)
        return self._tree / path

    def _add_entries(self, prefix: str, *, is_recursive: bool) -> dict[str, bool]:
        entries = self._store.list_entries(prefix, is_recursive=is_recursive)
        # An object may share its key with a prefix, as a marker of it. The directory then wins.
        for path, is_file in sorted(entries.items(), key=lambda item: item[1]):
            if not is_valid_path(path):
                raise GridscoreError(
                    f"The key of {SCHEME}{path} has an empty, `.` or `..` segment. Rename it."
                )
            local_path = self._tree / path
            (local_path.parent if is_file else local_path).mkdir(parents=True, exist_ok=True)
            if not local_path.exists():
                local_path.touch()
                self._placeholders[local_path] = path
        paths = (PurePosixPath(path) for path in entries)
        self.fetch_files(
            self._tree / path for path in paths if any(map(path.full_match, _DELTA_METADATA))
        )
        return entries

    def fetch_files(self, paths: Iterable[Path]) -> int:
        """Replace the placeholders among `paths` by their content, and return their count."""
        pending = self._placeholders.keys() & set(paths) if self._placeholders else set()
        stop = threading.Event()
        with ThreadPoolExecutor(_THREAD_COUNT) as pool:
            try:
                futures = [pool.submit(self._fetch_file, path, stop) for path in pending]
                for future in as_completed(futures):
                    future.result()
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)
        return len(pending)

    def _fetch_file(self, placeholder: Path, stop: threading.Event) -> None:
        path = self._placeholders.pop(placeholder)
        etag = self._store.get_etag(path)
        copy = self._download_directory / (compute_digest(path, etag) + placeholder.suffix)
        if not copy.exists():
            temp_path = self._tree.with_name(copy.name)
            with temp_path.open("wb") as file:
                for chunk in self._store.read_chunks(path, etag):
                    if stop.is_set():
                        return
                    file.write(chunk)
            self._download_directory.mkdir(exist_ok=True)
            temp_path.replace(copy)
        self._used_copies.add(copy)
        placeholder.unlink()
        placeholder.symlink_to(copy)

    def prune(self) -> None:
        """Delete the copies that this build does not use."""
        for path in set(self._download_directory.glob("*")) - self._used_copies:
            path.unlink()
