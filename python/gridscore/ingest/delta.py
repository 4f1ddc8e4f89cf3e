"""List the live files of a Delta table, or copy its rows if the files alone do not give them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from gridscore.engine.fingerprints import compute_digest
from gridscore.ingest.problems import UnusableFileError, describe_read_error, is_disk_full

LOG_DIRECTORY = "_delta_log"

type LiveFile = tuple[Path, dict[str, str | None]]


@dataclass(frozen=True)
class Snapshot:
    """A version of a table that has column mapping or deletion vectors. Its `repr` is a key."""

    root: Path = field(repr=False)
    version: int
    commit_digest: str


@contextmanager
def _explain_errors() -> Iterator[None]:
    try:
        yield
    except BaseException as error:  # A panic in deltalake is not an Exception.
        if isinstance(error, KeyboardInterrupt) or is_disk_full(error):
            raise
        raise describe_read_error(error) from None


def list_live_files(root: Path) -> tuple[list[LiveFile], Snapshot | None]:
    """Return the path and partition values of each file in the table's current version.

    If there is a snapshot too, the files must be read through `write_snapshot`.
    """
    import pyarrow as pa
    from deltalake import DeltaTable

    with _explain_errors():
        table = DeltaTable(root)
        actions = pa.table(table.get_add_actions(flatten=False))
        features = table.protocol().reader_features or []
        has_deletions = "deletionVectors" in features and any(
            batch.num_rows for batch in table.deletion_vectors()
        )
        mapping_mode = table.metadata().configuration.get("delta.columnMapping.mode", "none")
        snapshot = None
        if has_deletions or mapping_mode != "none":
            commit = (root / LOG_DIRECTORY / f"{table.version():020}.json").read_bytes()
            snapshot = Snapshot(root, table.version(), compute_digest(commit))
    columns = [name for name in ("path", "partition") if name in actions.column_names]
    files = [
        (
            _convert_to_path(root, action["path"]),
            {
                key: None if value is None else str(value)
                for key, value in (action.get("partition") or {}).items()
            },
        )
        for action in actions.select(columns).to_pylist()
    ]
    return sorted(files), snapshot


def write_snapshot(snapshot: Snapshot, target: Path) -> None:
    """Stream the table's rows, with their partition columns, into one Parquet file."""
    import pyarrow as pa
    import pyarrow.parquet as pq
    from deltalake import DeltaTable

    with _explain_errors():
        table = DeltaTable(snapshot.root, version=snapshot.version)
        batches = pa.RecordBatchReader.from_stream(table.scan())
        with pq.ParquetWriter(target, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)


def _convert_to_path(root: Path, uri: str) -> Path:
    """The log names a file by a URI, which is absolute in a shallow clone."""
    scheme = urlsplit(uri).scheme
    if scheme not in ("", "file"):
        raise UnusableFileError(
            "unsupported_delta_feature",
            "the Delta table has files that are not on this machine.",
            f"Its log names {uri}.",
            "Write a full copy of the table into the data directory.",
        )
    return Path.from_uri(uri) if scheme else root / unquote(uri)
