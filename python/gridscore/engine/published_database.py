"""Replace the marts in `gridscore.duckdb`, and keep all else that its users have stored there.

The new file is a copy of the old one with new marts. A connection that is open for writing goes
on writing to the old file, so that file is retained under another name until it is closed. The
next build then starts from it, unless the published file has been written to as well.
"""

import json
import shutil
import time
from collections.abc import Collection, Sequence
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from gridscore.engine.graph import Node
from gridscore.engine.sql import quote_literal
from gridscore.errors import GridscoreError

DATABASE = "gridscore.duckdb"
# For analysts whose DuckDB is older than ours.
_STORAGE_VERSION = "v1.0.0"
_MAX_COPY_ATTEMPTS = 5
_IN_MAIN_SCHEMA = "database_name = 'gridscore' and schema_name = 'main'"

type State = list[list[int]]


def _get_wal_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


def _get_state(path: Path) -> State:
    """Return metadata that changes when the database or its write-ahead log is written."""
    stats = [each.stat() for each in (path, _get_wal_path(path)) if each.exists()]
    return [[stat.st_size, stat.st_mtime_ns] for stat in stats]


def _has_writer(path: Path) -> bool:
    try:
        with duckdb.connect() as connection:
            connection.execute(f"attach {quote_literal(str(path))} as probed (read_only)")
    except duckdb.Error:
        return True
    return False


def _copy_database(path: Path, copy_path: Path) -> State:
    """Copy a database and its write-ahead log, and return the state that was copied."""
    for _ in range(_MAX_COPY_ATTEMPTS):
        state = _get_state(path)
        shutil.copyfile(path, copy_path)
        try:
            shutil.copyfile(_get_wal_path(path), _get_wal_path(copy_path))
        except FileNotFoundError:
            _get_wal_path(copy_path).unlink(missing_ok=True)
        if _get_state(path) == state:
            return state
        time.sleep(1)
    raise GridscoreError(
        f"{path} is being written to, so nothing was published. Build again when that has ended."
    )


def _delete_database(path: Path) -> None:
    path.unlink()
    _get_wal_path(path).unlink(missing_ok=True)


class PublishedDatabase:
    def __init__(self, directory: Path, temp_directory: Path) -> None:
        self._path = directory / DATABASE
        self._temp_path = temp_directory / DATABASE
        self._warnings: list[str] = []
        self._copied_state: State = []
        # `retained` has each retained file's state when it was last copied. The published file
        # was copied from `origin`, and was then in the state `published`.
        self._index_path = directory / ".retained.json"
        index = json.loads(self._index_path.read_bytes()) if self._index_path.exists() else {}
        self._retained: dict[Path, State] = {
            directory / name: state
            for name, state in index.get("retained", {}).items()
            if (directory / name).exists()
        }
        origin = directory / index.get("origin", DATABASE)
        # A connection to a retained file creates its log under the name that it opened.
        wal_path = _get_wal_path(self._path)
        is_origin_open = origin in self._retained and _has_writer(origin)
        if is_origin_open and wal_path.exists() and not _has_writer(self._path):
            wal_path.replace(_get_wal_path(origin))
        self._published_state = _get_state(self._path)
        is_unmodified = index.get("published") == self._published_state
        self._source = origin if is_unmodified and origin in self._retained else self._path

    def write(
        self,
        connection: DuckDBPyConnection,
        marts: Sequence[Node],
        project_marts: Sequence[Node],
        old_mart_names: Collection[str],
    ) -> None:
        """Write the new file. `old_mart_names` are those of the last build's Parquet copies."""
        attach = f"attach {quote_literal(str(self._temp_path))} as gridscore"
        if self._source.exists():
            self._copied_state = _copy_database(self._source, self._temp_path)
            try:
                connection.execute(attach)
            except duckdb.Error as error:
                raise GridscoreError(
                    f"Cannot open {self._source} to keep your tables, so nothing was published: "
                    f"{error}\nMove it and any .wal file beside it, and build again."
                ) from None
        else:
            connection.execute(f"{attach} (storage_version '{_STORAGE_VERSION}')")
        statements = self._drop_marts(connection, marts, project_marts, old_mart_names)
        for mart in marts:
            table = f"gridscore.main.{mart.name}"
            connection.execute(f"create table {table} as from {mart.name}")
            connection.execute(f"comment on table {table} is {quote_literal(mart.description)}")
        with connection.cursor() as cursor:
            cursor.execute("use gridscore")
            for statement in statements:
                try:
                    cursor.execute(statement)
                except duckdb.BinderException, duckdb.CatalogException, duckdb.ConstraintException:
                    self._warnings.append(f"This does not apply to the new marts: {statement}")
        connection.execute("checkpoint gridscore; detach gridscore")

    def _drop_marts(
        self,
        connection: DuckDBPyConnection,
        marts: Sequence[Node],
        project_marts: Sequence[Node],
        old_mart_names: Collection[str],
    ) -> list[str]:
        """Drop the old marts, and return the SQL of the users' indexes and comments on them."""
        descriptions = {mart.name: mart.description for mart in project_marts}
        relations = connection.sql(
            f"select table_name, comment from duckdb_tables() where {_IN_MAIN_SCHEMA} union all"
            f" select view_name, null from duckdb_views() where {_IN_MAIN_SCHEMA}"
        ).fetchall()
        statements = []
        for name, comment in relations:
            # Every release has given each mart a comment and a Parquet copy.
            is_listed = name in (old_mart_names or descriptions)
            if comment is not None and (is_listed or comment == descriptions.get(name)):
                condition = f"{_IN_MAIN_SCHEMA} and table_name = {quote_literal(name)}"
                statements += connection.sql(
                    f"select sql from duckdb_indexes() where {condition} union all"
                    " select format('comment on column {}.\"{}\" is ''{}''', table_name,"
                    " column_name, replace(comment, '''', ''''''))"
                    f" from duckdb_columns() where {condition} and comment is not null"
                ).fetchall()
                connection.execute(f'drop table gridscore.main."{name}"')
            elif name.lower() in (mart.name for mart in marts):
                raise GridscoreError(
                    f"Your table or view `{name}` in {self._source} has the name of a mart, so "
                    "nothing was published. Rename or drop it, and build again."
                )
        # Frees the old marts' blocks for the new ones.
        connection.execute("checkpoint gridscore")
        return [statement for (statement,) in statements]

    def commit(self) -> list[str]:
        """Rename the new file to its final path, and return warnings for the user."""
        origin = self._source
        if origin in self._retained:
            self._retained[origin] = self._copied_state
        is_modified = _get_state(self._path) != self._published_state
        if self._path.exists() and (is_modified or _has_writer(self._path)):
            retained_path = self._path.with_suffix(f".retained-{time.time_ns()}.duckdb")
            retained_path.hardlink_to(self._path)
            self._retained[retained_path] = self._published_state
            origin = retained_path if origin == self._path else origin
            # The log belongs to the old file, and must not be replayed on the new one.
            if _get_wal_path(self._path).exists():
                _get_wal_path(self._path).replace(_get_wal_path(retained_path))
        _get_wal_path(self._path).unlink(missing_ok=True)
        self._temp_path.replace(self._path)
        self._update_index(origin)
        return self._warnings

    def _update_index(self, origin: Path) -> None:
        for path, copied_state in list(self._retained.items()):
            if _has_writer(path):
                self._warnings.append(
                    f"A connection has the previous {DATABASE} open for writing. Reconnect to see "
                    f"the new marts. Until then, what it writes goes to {path}."
                )
            elif _get_state(path) == copied_state:
                _delete_database(path)
                del self._retained[path]
            else:
                self._warnings.append(
                    f"{path} was written to after it was replaced. Attach it, copy the tables "
                    "that you need, and delete it."
                )
        if self._retained:
            index = {
                "retained": {path.name: state for path, state in self._retained.items()},
                "origin": origin.name,
                "published": _get_state(self._path),
            }
            temp_path = self._temp_path.with_name(self._index_path.name)
            temp_path.write_text(json.dumps(index), encoding="utf-8")
            temp_path.replace(self._index_path)
        else:
            self._index_path.unlink(missing_ok=True)
