"""One build's inputs. This is all that the engine calls in this package.

An unchanged rebuild needs only the digest, so whatever reads files is imported on first use.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from gridscore.engine.cache import Cache
from gridscore.engine.fingerprints import compute_digest
from gridscore.errors import GridscoreError
from gridscore.ingest.mirror import list_inputs
from gridscore.ingest.problems import find_page_error
from gridscore.settings import Settings

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from gridscore.ingest.reader import RawTable


class Sources:
    """The data directory, listed once."""

    def __init__(self, settings: Settings, cache: Cache, scratch_directory: Path) -> None:
        self._settings = settings
        self._cache = cache
        self._scratch_directory = scratch_directory
        self._listing = list_inputs(settings)
        self._tables: dict[str, RawTable] = {}

    def compute_digest(self) -> str:
        """Return a digest of the names and content of all inputs, without parsing any."""
        get_digest = self._cache.file_digests.get_digest
        files = [
            (table, file.name, file.stem, file.partition, file.snapshot, get_digest(file.path))
            for table, files in self._listing.files.items()
            for file in files
        ]
        # The order of the overrides matters, and a digest of the settings sorts their keys.
        patterns = list(self._settings["file_overrides"])
        return compute_digest(files, patterns, self._listing.violations, self._listing.issues)

    def count_bytes(self) -> int:
        return sum(file.byte_count for files in self._listing.files.values() for file in files)

    def read_tables(self, memory_limit: str) -> None:
        """Read whichever inputs the cache lacks. A second call does nothing."""
        from gridscore.ingest.database import open_database
        from gridscore.ingest.reader import Reader
        from gridscore.ingest.unpacking import unpack_files

        if not self._tables:
            scratch = self._scratch_directory
            with open_database(scratch / "input_spill", memory_limit) as database:
                listing = unpack_files(self._listing, self._settings, self._cache)
                reader = Reader(database, listing, self._settings, self._cache, scratch)
                self._tables = reader.read_tables()

    def create_views(self, connection: DuckDBPyConnection) -> None:
        """Read the inputs, and define the schema `raw` of models/staging/sources.yml."""
        from gridscore.ingest.database import read_parquet

        [(memory_limit,)] = connection.execute("select current_setting('memory_limit')").fetchall()
        self.read_tables(memory_limit)
        connection.execute("drop schema if exists raw cascade; create schema raw")
        for name, rows in self._tables.items():
            if isinstance(rows, Path):
                query = read_parquet(connection, [rows]).sql_query()
                connection.execute(f"create view raw.{name} as {query}")
            else:
                connection.from_arrow(rows).to_table(f"raw.{name}")

    def verify_readable(self) -> None:
        """Raise GridscoreError if a Parquet file that is scored in place has unreadable pages.

        Indexing such a file may read only its footer, so call this when a model has failed.
        """
        import pyarrow as pa

        index = self._tables.get("forecast_files")
        read_paths = set(index["read_path"].to_pylist() if isinstance(index, pa.Table) else ())
        for file in self._listing.files["forecasts"]:
            if str(file.path) not in read_paths:
                continue
            self._cache.file_digests.verify_unchanged([file.path])
            if error := find_page_error(file.path):
                raise GridscoreError(error.to_violation("forecasts", file.name).format_message())
