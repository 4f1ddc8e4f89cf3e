"""Reject an output directory that overlaps the inputs."""

from collections.abc import Iterable
from pathlib import Path

from gridscore.errors import UsageError
from gridscore.ingest.tables import TABLE_NAMES

# What jobs write or delete under OUT.
_WRITTEN_NAMES = (".work", "marts", "selected", "final-test", "exports")


def _find_input_roots(paths: Iterable[Path]) -> dict[Path, Path]:
    """Map the real path of each of `paths`, and of each link under them, to its given path."""
    roots: dict[Path, Path] = {}
    pending = list(paths)
    while pending:
        path = pending.pop()
        if (real_path := path.resolve()) not in roots:
            roots[real_path] = path
            pending += [entry for entry in path.rglob("*/") if entry.is_symlink()]
    return roots


def validate_output_directory(
    output_directory: Path, data_directory: Path, table_paths: Iterable[Path] = ()
) -> None:
    """Raise UsageError if the output would hide, replace or be read as an input.

    Local paths are absolute and have no symbolic links. A URL overlaps nothing.
    """
    if "?" in str(output_directory):
        raise UsageError(f"DuckDB cannot write to a path that contains `?`: {output_directory}")
    # A table's directory counts even if this build would be the one to create it.
    candidates = [*data_directory.glob("*"), output_directory, *output_directory.parents]
    table_directories = [
        path
        for path in candidates
        if path.parent == data_directory and path.name.lower() in TABLE_NAMES
    ]
    roots = _find_input_roots([*table_directories, *table_paths])
    for real_path, path in roots.items():
        if output_directory.is_relative_to(real_path):
            raise UsageError(
                f"The output directory {output_directory} is in {path}, which is read as input. "
                "Choose another --out."
            )
    for name in _WRITTEN_NAMES:
        for real_path, path in {data_directory: data_directory, **roots}.items():
            if real_path.is_relative_to(output_directory / name):
                raise UsageError(
                    f"The input {path} is in {output_directory / name}, where gridscore writes "
                    "its output. Choose another --out."
                )
