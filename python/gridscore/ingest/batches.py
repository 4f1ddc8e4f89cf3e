"""Read files that share a layout together, into one cache entry."""

import json
import math
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from gridscore.engine.sql import escape_paths
from gridscore.ingest import casts, fields
from gridscore.ingest.database import (
    Record,
    insert_records,
    read_parquet,
    run_script,
    set_variables,
)
from gridscore.ingest.layout import Layout
from gridscore.ingest.listing import InputFile, Partition
from gridscore.ingest.problems import describe_invalid_rows
from gridscore.ingest.row_advice import guess_row_settings
from gridscore.ingest.row_filters import count_filtered_rows, select_kept_rows
from gridscore.ingest.rows import read_file_rows
from gridscore.ingest.text_bodies import extract_body
from gridscore.ingest.time_lookup import count_placeholders

# A change to one file rereads its batch, so batches stay small. Parquet is far cheaper to read.
_MAX_TEXT_BYTES = 16_000_000
_MAX_PARQUET_BYTES = 256_000_000
_MAX_FILES = 500

ROWS_FILE = "rows.parquet"


@dataclass(frozen=True)
class MatchedFile:
    file: InputFile
    layout: Layout
    constants: Partition
    # A digest of the file's content, name and layout.
    fingerprint: str
    # Whether another name in the table leads to the same path.
    has_alias: bool


type Batch = list[MatchedFile]
# Writes a batch to a directory, and returns its manifest.
type BatchReader = Callable[[DuckDBPyConnection, Batch, Path], Record]


def group_by_layout(files: list[MatchedFile]) -> list[Batch]:
    groups = defaultdict(list)
    for file in files:
        groups[repr(file.layout)].append(file)
    return list(groups.values())


def split_into_batches(files: list[MatchedFile]) -> Iterator[Batch]:
    """Split the files of one layout."""
    limit = _MAX_PARQUET_BYTES if files[0].file.is_parquet else _MAX_TEXT_BYTES
    batch: Batch = []
    byte_count = 0
    for each in files:
        if batch and (byte_count + each.file.byte_count > limit or len(batch) == _MAX_FILES):
            yield batch
            batch, byte_count = [], 0
        batch.append(each)
        byte_count += each.file.byte_count
    yield batch


def read_bodies(
    read: BatchReader, database: DuckDBPyConnection, batch: Batch, directory: Path
) -> Record:
    """Call `read` with each text file replaced by its body, and count the rows left out."""
    if all(each.file.is_parquet for each in batch):
        return read(database, batch, directory)
    body_directory = directory / "bodies"
    body_directory.mkdir()
    bodies, issues = list(batch), []
    try:
        for index, each in enumerate(batch):
            if each.layout.header.text_format:
                path, issue = extract_body(each.file, each.layout, body_directory / f"{index}.csv")
                bodies[index] = replace(each, file=replace(each.file, path=path))
                issues += [asdict(issue)] if issue else []
        manifest = read(database, bodies, directory)
    finally:
        shutil.rmtree(body_directory)
    return manifest | {"issues": manifest.get("issues", []) + issues}


def bind_batch(database: DuckDBPyConnection, batch: Batch) -> None:
    """Describe the batch to the queries, in the table `files` and the variable `paths`."""
    set_variables(database, paths=escape_paths(each.file.path for each in batch))
    database.execute("truncate files")
    records = [
        {
            "file_index": index,
            "file": each.file.name,
            "path": str(each.file.path),
            "stem": each.file.stem,
            "fingerprint": each.fingerprint,
            "constants": json.dumps(each.constants),
        }
        for index, each in enumerate(batch)
    ]
    insert_records(database, "files", records)


def check_file_rows(
    database: DuckDBPyConnection, layout: Layout, file_rows: DuckDBPyRelation
) -> DuckDBPyRelation:
    return casts.check_fields(database, layout, fields.select_fields(database, layout, file_rows))


def find_row_violations(
    database: DuckDBPyConnection, layout: Layout, checked: DuckDBPyRelation
) -> list[Record]:
    """This takes another pass over the files, so call it only if a row is invalid."""
    casts.select_invalid_rows(layout, checked).create_view("invalid_rows")
    headers = {name: layout.header.names[index].strip() for name, index in layout.indices.items()}
    groups = run_script(database, "row_violations")
    if (wide := layout.wide) and not layout.has_stacked_forms:
        # Any other field is repeated for each of the row's wide columns.
        own_columns = (wide.value_column, "mean", *wide.label_columns)
        for group in groups:
            if group["column_name"] not in own_columns:
                group["n_rows"] = math.ceil(group["n_rows"] / len(wide.labels))
    return [
        asdict(describe_invalid_rows(layout.table_name, headers, group))
        | {"settings": guess_row_settings(layout, group)}
        for group in groups
    ]


def count_dropped_rows(
    database: DuckDBPyConnection, layout: Layout, file_rows: DuckDBPyRelation
) -> list[Record]:
    return count_filtered_rows(database, layout, file_rows) + count_placeholders(database, layout)


def read_batch(database: DuckDBPyConnection, batch: Batch, directory: Path) -> Record:
    """Write the batch's typed rows to `directory`, and return their violations and issues."""
    layout = batch[0].layout
    bind_batch(database, batch)
    file_rows = read_file_rows(database, layout)
    checked = check_file_rows(database, layout, select_kept_rows(layout, file_rows))
    casts.select_typed_rows(layout, checked).write_parquet(str(directory / ROWS_FILE))
    invalid = read_parquet(database, [directory / ROWS_FILE]).filter("not is_valid").limit(1)
    return {
        "violations": find_row_violations(database, layout, checked) if invalid.fetchall() else [],
        "issues": count_dropped_rows(database, layout, file_rows),
    }
