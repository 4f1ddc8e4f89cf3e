"""Write marts to a temporary directory, then rename them over files that gridscore wrote."""

import os
from collections.abc import Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from gridscore.engine.graph import Graph, Node
from gridscore.engine.published_database import DATABASE, PublishedDatabase
from gridscore.engine.sql import quote_literal
from gridscore.errors import GridscoreError

MARTS = "marts"
_BUILD_ID_KEY = "gridscore_build_id"


def _is_own_parquet(path: Path) -> bool:
    try:
        return _BUILD_ID_KEY.encode() in (pq.read_metadata(path).metadata or {})
    except pa.ArrowException, OSError:
        return False


def _is_own_database(path: Path) -> bool:
    # The Parquet copies are readable even while an analyst has the database locked.
    if any(map(_is_own_parquet, (path.parent / MARTS).glob("*.parquet"))):
        return True
    try:
        with duckdb.connect(path, read_only=True) as database:
            return bool(database.sql("select format_version from build_info").fetchall())
    except duckdb.Error:
        return False


class ForeignFileError(GridscoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"gridscore did not write {path}. Move it, or choose another --out.")


def check_destination(directory: Path) -> None:
    """Raise ForeignFileError if another program's file has the database's name."""
    if (directory / DATABASE).exists() and not _is_own_database(directory / DATABASE):
        raise ForeignFileError(directory / DATABASE)


class Publication:
    """One build's database and Parquet copies, on their way to `directory`."""

    def __init__(self, directory: Path, temp_directory: Path) -> None:
        check_destination(directory)
        self.directory = directory
        self._temp_directory = temp_directory
        self._database = PublishedDatabase(directory, temp_directory)
        self._old_copies = set(filter(_is_own_parquet, (directory / MARTS).glob("*.parquet")))
        self._new_copies: dict[Path, Path] = {}

    def write(self, connection: DuckDBPyConnection, marts: Sequence[Node], graph: Graph) -> None:
        """Copy `marts` from `connection` to the temporary directory, and flush them."""
        (self._temp_directory / MARTS).mkdir(parents=True)
        connection.execute("set preserve_insertion_order = true")
        for mart in marts:
            name = Path(MARTS, f"{mart.name}.parquet")
            path, temp_path = self.directory / name, self._temp_directory / name
            if path.exists() and path not in self._old_copies:
                raise ForeignFileError(path)
            connection.execute(
                f"copy {mart.name} to {quote_literal(str(temp_path))} (format parquet,"
                f" kv_metadata {{{_BUILD_ID_KEY}: {quote_literal(graph.invocation_id)}}})"
            )
            self._new_copies[path] = temp_path
        project_marts = [node for node in graph.nodes.values() if node.is_mart]
        old_names = {path.stem for path in self._old_copies}
        self._database.write(connection, marts, project_marts, old_names)
        for path in [*self._new_copies.values(), self._temp_directory / DATABASE]:
            with path.open("rb+") as file:
                os.fsync(file.fileno())

    def commit(self) -> list[str]:
        """Replace the published files, and return warnings for the user.

        Each rename is atomic, and a reader keeps the file that it opened.
        """
        (self.directory / MARTS).mkdir(parents=True, exist_ok=True)
        warnings = self._database.commit()
        for path, temp_path in self._new_copies.items():
            temp_path.replace(path)
        for path in self._old_copies - self._new_copies.keys():
            path.unlink(missing_ok=True)
        return warnings
