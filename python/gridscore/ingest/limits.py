"""The limits on a file's size and nesting. docs/input-data.md states them."""

from zipfile import ZipInfo

from gridscore.ingest.problems import UnusableFileError

MAX_COLUMNS = 20_000
MAX_DIRECTORY_DEPTH = 32
MAX_ARCHIVE_MEMBERS = 100_000
# A sheet is read whole. This is about 30 million cells, which take under 3 GB of memory.
MAX_WORKBOOK_BYTES = 1_000_000_000
# Tables of numbers compress up to about 50 times.
MAX_EXPANSION = 200
_UNCHECKED_EXPANSION_BYTES = 100_000_000


def check_column_count(count: int) -> None:
    if count > MAX_COLUMNS:
        raise UnusableFileError(
            "too_many_columns",
            f"the header has {count:,} columns.",
            f"The limit is {MAX_COLUMNS:,}.",
            "Split the columns between several files, or write one row for each value.",
        )


def check_depth(depth: int) -> None:
    if depth > MAX_DIRECTORY_DEPTH:
        raise UnusableFileError(
            "over_limit",
            f"directories are nested past the limit of {MAX_DIRECTORY_DEPTH}.",
            "Nothing below this one was read.",
            "Move its files nearer to the table's directory.",
        )


def check_expansion(compressed_bytes: int, expanded_bytes: int) -> None:
    if expanded_bytes > max(_UNCHECKED_EXPANSION_BYTES, MAX_EXPANSION * compressed_bytes):
        raise UnusableFileError(
            "over_limit",
            f"the file expands past the limit of {MAX_EXPANSION} times its size.",
            f"{compressed_bytes:,} bytes of it expand to {expanded_bytes:,}.",
            "If it does hold a table, decompress it or save it as Parquet.",
        )


def check_archive(members: list[ZipInfo], byte_count: int) -> None:
    """Check a zip file of `byte_count` bytes by its index, before any of it is extracted."""
    if len(members) > MAX_ARCHIVE_MEMBERS:
        raise UnusableFileError(
            "over_limit",
            f"the archive holds {len(members):,} files.",
            f"The limit is {MAX_ARCHIVE_MEMBERS:,}.",
            "Extract it into the table's directory.",
        )
    check_expansion(byte_count, sum(member.file_size for member in members))
    for member in members:
        check_depth(member.filename.count("/"))
        if member.filename.lower().endswith(".zip") and not member.filename.startswith("__MACOSX"):
            raise UnusableFileError(
                "over_limit",
                "the archive holds another archive, and the limit is one level.",
                f"It holds {member.filename}.",
                "Extract the outer archive into the table's directory.",
            )
