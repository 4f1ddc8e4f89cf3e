"""Read a file's column names, and for a text file where its rows start."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace

import duckdb

from gridscore.engine.sql import escape_paths
from gridscore.ingest.limits import check_column_count
from gridscore.ingest.listing import InputFile
from gridscore.ingest.options import ReadOptions
from gridscore.ingest.problems import UnusableFileError, explain_read_errors
from gridscore.ingest.tables import normalise_name
from gridscore.ingest.text_files import open_text, split_row

ZONED_TIMESTAMP = "TIMESTAMP WITH TIME ZONE"
_DELIMITERS = ",;\t|"
_MAX_TITLE_LINES = 50
# A quoted name may hold line breaks.
_MAX_HEADER_LINES = 20
_LARGE_TEXT_BYTES = 8_000_000
_DATE = re.compile(r"\s*\d{1,4}[-/.]\w{1,3}[-/.]\d")


@dataclass(frozen=True)
class TextFormat:
    delimiter: str
    title_line_count: int
    header_line_count: int
    is_large: bool


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...]
    types: tuple[str, ...]
    # None for Parquet.
    text_format: TextFormat | None = None
    # A time in two columns is one more column, after the file's own. This maps its index to theirs.
    joined_columns: dict[int, tuple[int, int]] = field(default_factory=dict)

    @property
    def joined_indices(self) -> set[int]:
        return {index for parts in self.joined_columns.values() for index in parts}

    @property
    def stored_names(self) -> tuple[str, ...]:
        return self.names[: len(self.names) - len(self.joined_columns)]


def read_header(
    database: duckdb.DuckDBPyConnection,
    file: InputFile,
    options: ReadOptions,
    declared_columns: Container[str],
) -> Header:
    if file.is_parquet:
        with explain_read_errors(duckdb.Error):
            header = _read_parquet_header(database, file, options)
    else:
        header = _read_text_header(file, options, declared_columns)
    return _add_joined_columns(header, options)


def _add_joined_columns(header: Header, options: ReadOptions) -> Header:
    indices = {normalise_name(name): index for index, name in enumerate(header.names)}
    for name, parts in options.split_times.items():
        date, second = (indices.get(normalise_name(part)) for part in parts)
        if date is not None and second is not None:
            header = replace(
                header,
                names=(*header.names, options.headers[name]),
                types=(*header.types, "VARCHAR"),
                joined_columns=header.joined_columns | {len(header.names): (date, second)},
            )
    return header


def _read_parquet_header(
    database: duckdb.DuckDBPyConnection, file: InputFile, options: ReadOptions
) -> Header:
    path = escape_paths([file.path])
    # Describing a file takes time that is quadratic in its columns.
    query = "select num_children from parquet_schema($1) limit 1"
    check_column_count(database.execute(query, path).fetchall()[0][0])
    query = "describe from read_parquet($1, hive_partitioning = false)"
    types = {row[0]: row[1] for row in database.execute(query, path).fetchall()}
    # Spark and Hive store instants as INT96, which DuckDB takes for times with no zone.
    if options.input_timezone != "UTC":
        query = "select name from parquet_schema($1) where type = 'INT96'"
        for (name,) in database.execute(query, path).fetchall():
            if types.get(name) == "TIMESTAMP":
                types[name] = ZONED_TIMESTAMP
    return Header(tuple(types), tuple(types.values()))


def _read_text_header(
    file: InputFile, options: ReadOptions, declared_columns: Container[str]
) -> Header:
    """Take the line and delimiter that give the most known names, or else the most names."""
    time_parts = {normalise_name(part) for parts in options.split_times.values() for part in parts}

    def is_known(name: str) -> bool:
        return options.get_column_name(name) in declared_columns or (
            normalise_name(name) in time_parts
        )

    best_score, best = (0, False, 0), None
    lines: list[str] = []
    with open_text(file, options.encoding) as text:
        for line_index in range(_MAX_TITLE_LINES + 1):
            lines = lines[1:] or [text.read_line()]
            while len(lines) < _MAX_HEADER_LINES and sum(line.count('"') for line in lines) % 2:
                lines.append(text.read_line())
            for delimiter in _DELIMITERS:
                names, line_count = split_row(lines, delimiter)
                name_count = sum(bool(name.strip()) for name in names)
                # A header with a blank name has fewer names than its rows have fields.
                is_indexed = len(names) == 2 and bool(names[1].strip())
                is_like_header = (name_count > 1 or is_indexed) and not any(map(_DATE.match, names))
                score = (sum(map(is_known, names)), is_like_header, name_count)
                if score > best_score:
                    is_large = file.byte_count > _LARGE_TEXT_BYTES
                    text_format = TextFormat(delimiter, line_index, line_count, is_large)
                    best = Header(tuple(names), ("VARCHAR",) * len(names), text_format)
                    best_score = score
            if best_score[0] > 1:
                break
    if best is None:
        raise UnusableFileError(
            "empty_file", "the file is empty.", "It has no header.", "Fill it, or remove it."
        )
    return best
