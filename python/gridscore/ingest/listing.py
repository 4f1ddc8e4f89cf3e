"""List the files of each table, with the column values that their directories' names give."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from gridscore.errors import find_closest_match
from gridscore.ingest import delta
from gridscore.ingest.limits import check_depth
from gridscore.ingest.problems import Issue, UnusableFileError, Violation
from gridscore.ingest.tables import TABLE_NAMES

_PLAIN_SUFFIXES = (".parquet", ".csv", ".tsv", ".csv.gz", ".tsv.gz")
_SUPPORTED_SUFFIXES = (*_PLAIN_SUFFIXES, ".xlsx", ".zip")
_CONVERT_FILE = "Save it as CSV or Parquet"
_CONVERT_ARRAYS = (
    "Select each series' location and write one row per time, "
    "as with xarray's `dataset.to_dataframe().reset_index().to_parquet(path)`"
)
_CONVERT_TABLE = "Export its current snapshot as Parquet or as a Delta table"
# Formats that plainly hold data, so that ignoring one would give a partial result.
_REMEDY_BY_FORMAT = {
    **dict.fromkeys([".xls", ".xlsb", ".xlsm", ".ods", ".feather", ".arrow", ".pq"], _CONVERT_FILE),
    **dict.fromkeys([".orc", ".avro", ".zst", ".bz2", ".xz"], _CONVERT_FILE),
    **dict.fromkeys([".nc", ".nc4", ".netcdf", ".cdf", ".zarr", ".h5", ".hdf5"], _CONVERT_ARRAYS),
    **dict.fromkeys([".hdf", ".he5", ".grib", ".grib2", ".grb", ".grb2"], _CONVERT_ARRAYS),
    "Zarr": _CONVERT_ARRAYS,
    **dict.fromkeys(["Iceberg", "Hudi", "Paimon"], _CONVERT_TABLE),
}
_UNSUPPORTED_SUFFIXES = tuple(name for name in _REMEDY_BY_FORMAT if name.startswith("."))
# What marks a directory as one data set. Table formats keep deleted rows in their Parquet files.
_FORMAT_BY_MARKER = {
    delta.LOG_DIRECTORY: "Delta",
    "metadata/*.metadata.json*": "Iceberg",
    ".hoodie": "Hudi",
    "snapshot/snapshot-*": "Paimon",
    **dict.fromkeys([".zgroup", ".zarray", "zarr.json"], "Zarr"),
}
# An output directory has at least one of these, since .work may be deleted between builds.
_OUTPUT_MARKERS = (".work/written-by-gridscore", "gridscore.duckdb", "selected/gridscore.duckdb")
_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"
# The names that Spark, Hive, Dask, DuckDB, Polars and pyarrow give to the parts of a data set.
_PART_NAME = re.compile(r"part[-_.]?\d.*|(data|chunk)[-_]\d+|0000\d.*|[\da-f-]{32}.*")
# Names that say nothing of the experiment, such as a date.
_GENERIC_NAME = re.compile(r"[\d_ :-][\d_ :tz-]*|data|forecasts?|predictions?")

type Partition = dict[str, str | None]


@dataclass(frozen=True)
class InputFile:
    # Free of symbolic links, so that retargeting one during a build cannot change what is read.
    path: Path
    # Relative to the data directory.
    name: str
    partition: Partition
    # What names its experiment if no column does: see `_get_default_experiment`.
    stem: str
    # Set if the file is one of a Delta table's, and is read with the others under their one name.
    snapshot: delta.Snapshot | None = None

    @cached_property
    def byte_count(self) -> int:
        return self.path.stat().st_size

    @property
    def is_parquet(self) -> bool:
        return bool(self.snapshot) or self.name.lower().endswith(".parquet")

    @property
    def is_gzip(self) -> bool:
        return self.name.lower().endswith(".gz")

    @property
    def is_workbook(self) -> bool:
        return self.name.lower().endswith(".xlsx")

    @property
    def is_archive(self) -> bool:
        return self.name.lower().endswith(".zip")


def get_stem(name: str) -> str:
    suffixes = (".csv.zip", ".tsv.zip", *_SUPPORTED_SUFFIXES, *_UNSUPPORTED_SUFFIXES)
    suffix = next((suffix for suffix in suffixes if name.lower().endswith(suffix)), "")
    return name[: len(name) - len(suffix)]


def _get_default_experiment(name: PurePosixPath) -> str:
    """Return the file's stem, unless it is generic and a directory above it has a better name."""
    table, *stems = map(get_stem, name.parts)
    stems = [stem for stem in stems if "=" not in stem and not _PART_NAME.fullmatch(stem.lower())]
    specific = [stem for stem in stems if not _GENERIC_NAME.fullmatch(stem.lower())]
    return (specific or stems or [table])[-1]


def _parse_partition(directory_name: str) -> Partition:
    key, is_partition, value = directory_name.partition("=")
    if not is_partition:
        return {}
    return {unquote(key): None if value == _HIVE_NULL else unquote(value)}


def _list_directory(directory: Path) -> list[tuple[str, Path]]:
    """Return the name and real path of each entry that is not hidden."""
    return [
        (path.name, path.resolve() if path.is_symlink() else path)
        for path in sorted(directory.iterdir())
        if not path.name.startswith((".", "_", "~$"))
    ]


def _find_data_set(directory: Path) -> tuple[str | None, Path]:
    """Return the format and root of the data set that `directory` is, or is a partition of."""
    for root in (directory, *directory.parents):
        for marker, format_name in _FORMAT_BY_MARKER.items():
            if any(root.glob(marker)):
                return format_name, root
        # Iceberg keeps its partitions under data/.
        if "=" not in root.name and root.name != "data":
            break
    return None, directory


def _is_output_directory(path: Path) -> bool:
    return any((path / marker).exists() for marker in _OUTPUT_MARKERS)


@dataclass
class FileList:
    """Input files by table, and what is wrong with their names. No data file is opened."""

    output_directory: Path
    files: dict[str, list[InputFile]] = field(default_factory=lambda: defaultdict(list))
    violations: list[Violation] = field(default_factory=list)
    issues: list[Issue] = field(default_factory=list)
    # The settings that would read each unusable file.
    advice: dict[str, dict[str, Any]] = field(default_factory=dict)

    def add_entry(
        self,
        table: str,
        name: PurePosixPath,
        path: Path,
        partition: Partition,
        ancestors: frozenset[Path] = frozenset(),
    ) -> None:
        try:
            if path.is_dir():
                self._add_directory(table, name, path, partition, ancestors)
            elif name.name.lower().endswith(_SUPPORTED_SUFFIXES):
                stem = _get_default_experiment(name)
                self._add_file(table, InputFile(path, str(name), partition, stem))
            elif name.suffix.lower() in _UNSUPPORTED_SUFFIXES:
                raise _describe_unsupported_format(name.suffix.lower())
            else:
                self.issues.append(Issue("ignored_file", table, str(name)))
        except UnusableFileError as error:
            self.violations.append(error.to_violation(table, str(name)))

    def _add_directory(
        self,
        table: str,
        name: PurePosixPath,
        path: Path,
        partition: Partition,
        ancestors: frozenset[Path],
    ) -> None:
        check_depth(len(name.parts) - 1)
        if _is_output_directory(path):
            self._skip_output_directory(table, name, path)
            return
        format_name, root = _find_data_set(path)
        if format_name == "Delta":
            self._add_delta_files(table, name, path, root, partition)
        elif format_name:
            raise _describe_unsupported_format(format_name)
        # A link may lead back to a directory above it.
        elif path not in ancestors:
            partition = partition | _parse_partition(name.name)
            for child_name, child in _list_directory(path):
                self.add_entry(table, name / child_name, child, partition, ancestors | {path})

    def _skip_output_directory(self, table: str, name: PurePosixPath, path: Path) -> None:
        if len(name.parts) == 1:
            raise UnusableFileError(
                "output_directory",
                "gridscore has written results to this directory, and never reads them as input.",
                "It holds gridscore.duckdb or .work.",
                "Move gridscore.duckdb, .work, marts and selected out of it.",
            )
        if path != self.output_directory:
            self.issues.append(Issue("ignored_file", table, str(name)))

    def _add_delta_files(
        self, table: str, name: PurePosixPath, path: Path, root: Path, partition: Partition
    ) -> None:
        """Add the live files under `path`, which is the table at `root` or a partition of it."""
        own_values = _parse_partition(name.name)
        stem = root.name if own_values and path != root else _get_default_experiment(name)
        files, snapshot = delta.list_live_files(root)
        if snapshot and path != root:
            raise UnusableFileError(
                "unsupported_delta_feature",
                "a Delta table with column mapping or deletion vectors can only be read whole.",
                f"This is one partition of {root}.",
                "Link to the table itself, and choose its rows with `row_filter`.",
            )
        for file, values in files:
            if snapshot:
                values = partition | own_values
                self._add_file(table, InputFile(file.resolve(), str(name), values, stem, snapshot))
                continue
            if path != root and not file.is_relative_to(path):
                continue
            inner_name = file.relative_to(path) if file.is_relative_to(path) else file.name
            values = own_values | values if path == root else values | own_values
            self._add_file(
                table, InputFile(file.resolve(), str(name / inner_name), partition | values, stem)
            )

    def _add_file(self, table: str, file: InputFile) -> None:
        if file.path.is_file():
            self.files[table].append(file)
        else:
            error = UnusableFileError(
                "unreadable_file",
                "the file does not exist.",
                f"A symbolic link or a Delta log leads to {file.path}.",
                "Restore the file, or remove what refers to it.",
            )
            self.violations.append(error.to_violation(table, file.name))


class Listing(FileList):
    """The files of a data directory."""

    def __init__(
        self,
        data_directory: Path,
        output_directory: Path,
        table_paths: dict[str, Path] | None = None,
    ) -> None:
        """`table_paths` has the real path of each table that lies outside `data_directory`."""
        super().__init__(output_directory)
        table_paths = table_paths or {}
        for table, path in table_paths.items():
            # The name of a file or a partition has a meaning, which another directory's has not.
            own_name = path.name if path.is_file() or "=" in path.name else ""
            self.add_entry(table, PurePosixPath(table, own_name), path, {})
        unmatched = []
        for name, path in _list_directory(data_directory.resolve()):
            table = get_stem(name).lower()
            # An archive or a workbook beside the table's plain files is taken for their source.
            is_plain = name.lower() == table or name.lower().endswith(_PLAIN_SUFFIXES)
            if path in table_paths.values():
                continue
            if table in table_paths:
                self.issues.append(Issue("ignored_file", table, name))
            elif table in TABLE_NAMES and is_plain:
                self.add_entry(table, PurePosixPath(name), path, {})
            elif (path.is_dir() or get_stem(name) != name) and not _is_output_directory(path):
                unmatched.append((name, path))
        for name, path in unmatched:
            self._add_unmatched_entry(name, path)

    def _add_unmatched_entry(self, name: str, path: Path) -> None:
        stem = get_stem(name).lower()
        table = find_closest_match(stem, TABLE_NAMES, min_similarity=0.75)
        if table is None or self.files.get(table):
            if table or path.is_file():
                self.issues.append(Issue("ignored_file", table, name))
        elif stem == table:
            self.add_entry(table, PurePosixPath(name), path, {})
        else:
            self.violations.append(
                Violation(
                    table,
                    name,
                    "misspelt_table",
                    "no table has this name.",
                    f"Did you mean `{table}`?",
                    "Rename it, or start its name with an underscore to have it ignored.",
                )
            )


def _describe_unsupported_format(format_name: str) -> UnusableFileError:
    return UnusableFileError(
        "unsupported_format",
        f"gridscore does not read the {format_name} format.",
        f"It reads {', '.join(_SUPPORTED_SUFFIXES)} and Delta tables.",
        f"{_REMEDY_BY_FORMAT[format_name]}, and move the original out of the data directory.",
    )
