"""Index a batch of forecast files, and copy only those that cannot be scored in place."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation, col

from gridscore.engine.sql import escape_paths
from gridscore.ingest import casts
from gridscore.ingest.batches import (
    ROWS_FILE,
    Batch,
    bind_batch,
    check_file_rows,
    count_dropped_rows,
    find_row_violations,
    group_by_layout,
)
from gridscore.ingest.database import Record, read_parquet, run_script
from gridscore.ingest.forecast_extremes import (
    INTEGER_TYPES,
    get_key_indices,
    is_decided_by_extremes,
    select_extremes,
    select_statistics,
)
from gridscore.ingest.forecast_periods import describe_periods
from gridscore.ingest.headers import ZONED_TIMESTAMP
from gridscore.ingest.layout import Layout
from gridscore.ingest.revisions import select_latest_revisions
from gridscore.ingest.row_filters import select_kept_rows
from gridscore.ingest.rows import read_file_rows

ROWS_PER_PART = 2_000_000

# The columns that the scorer reads, with the types that it takes.
_SCORED_TYPES = {
    "time_series_id": (*INTEGER_TYPES, "VARCHAR"),
    "power_fcst_init_time": ("TIMESTAMP", ZONED_TIMESTAMP),
    "valid_time": ("TIMESTAMP", ZONED_TIMESTAMP),
    "ensemble_member": INTEGER_TYPES,
    "quantile_level": ("DOUBLE",),
    "power_fcst": ("FLOAT", "DOUBLE"),
}


class MixedBatchError(Exception):
    """Only some of a batch's files can be scored in place, so each kind is to be read alone."""

    def __init__(self, *batches: Batch) -> None:
        self.batches = batches


def read_forecast_batch(
    database: DuckDBPyConnection, batch: Batch, directory: Path, *, is_small_table: bool
) -> Record:
    """Return the batch's violations, issues and index, and write any copies to `directory`.

    An index row has the name of its input file as `input_name`, or of its copy as `part_name`.
    `is_small_table` says that the order of the rows costs the scorer nothing.
    """
    layout = batch[0].layout
    id_type, *other_types = {each.layout.types["time_series_id"] for each in batch}
    stored_type = id_type if id_type in INTEGER_TYPES and not other_types else "VARCHAR"
    database.execute(f"set variable id_of_stored_type = cast(0 as {stored_type})")
    if "revision" in layout.types:
        return _read_revised_batch(database, batch, directory)
    bind_batch(database, batch)
    return _ForecastReader(database, batch, layout, directory, is_small_table).read()


def _read_revised_batch(database: DuckDBPyConnection, batch: Batch, directory: Path) -> Record:
    """Copy the latest revision of each row. The files may differ in their layouts."""
    problems: Record = {"violations": [], "issues": []}
    paths: list[Path] = []
    for group in group_by_layout(batch):
        bind_batch(database, group)
        reader = _ForecastReader(database, group, group[0].layout, directory, is_small_table=False)
        for kind, records in reader.read_rows().items():
            problems[kind] += records
        paths.append(directory / f"revisions_{len(paths)}.parquet")
        database.execute(
            "set variable is_all_valid = (select bool_and(is_valid) from forecast_groups)"
        )
        database.sql("""
            select file, typed_rows.* exclude (file_index)
                replace (cast(power_fcst as double) as power_fcst, true as is_valid)
            from typed_rows inner join files using (file_index)
            where getvariable('is_all_valid') or is_valid
        """).write_parquet(str(paths[-1]))

    bind_batch(database, batch)
    rows, superseded = select_latest_revisions(database, "forecasts", read_parquet(database, paths))
    rows.join(database.sql("select file, file_index from files"), "file").create_view("typed_rows")
    run_script(database, "forecast_groups")
    reader = _ForecastReader(database, batch, batch[0].layout, directory, is_small_table=False)
    index = reader.copy_in_parts()
    for path in (*paths, directory / ROWS_FILE):
        path.unlink(missing_ok=True)
    return problems | {"index": index, "issues": problems["issues"] + superseded}


@dataclass(frozen=True)
class _ForecastReader:
    database: DuckDBPyConnection
    batch: Batch
    layout: Layout
    directory: Path
    is_small_table: bool

    def read(self) -> Record:
        """Try the cheapest source first: the footers, then one plain scan, then every field."""
        layout, database = self.layout, self.database
        is_scorable = _has_scorable_columns(layout) and not any(f.has_alias for f in self.batch)
        if is_scorable:
            run_script(database, "row_groups")
            if "quantile_level" not in layout.types and self._fits_by_statistics():
                return {"index": self._index_in_place()}

        problems = self.read_rows()
        is_scorable = is_scorable and not problems["violations"]
        if is_scorable and self._includes_all(self._find_files_in_place()):
            index = self._index_in_place()
        else:
            index = self.copy_in_parts()
        (self.directory / ROWS_FILE).unlink(missing_ok=True)
        return problems | {"index": index}

    def read_rows(self) -> Record:
        """Define `typed_rows` and `forecast_groups`, and return the violations and issues."""
        layout, database = self.layout, self.database
        file_rows = read_file_rows(database, layout)
        kept_rows = select_kept_rows(layout, file_rows)
        is_grouped = is_decided_by_extremes(layout) and self._group_extremes(
            select_extremes(layout, kept_rows)
        )
        checked = check_file_rows(database, layout, kept_rows)
        typed_rows = casts.select_typed_rows(layout, checked)
        # Text is costly to parse, and the rows are read twice more.
        if layout.header.text_format or layout.text_numbers:
            typed_rows.write_parquet(str(self.directory / ROWS_FILE))
            typed_rows = read_parquet(database, [self.directory / ROWS_FILE])
        typed_rows.create_view("typed_rows")
        if not is_grouped:
            run_script(database, "forecast_groups")

        violations = [] if self._is_valid() else find_row_violations(database, layout, checked)
        issues = count_dropped_rows(database, layout, file_rows)
        if layout.has_stacked_forms or layout.is_normal:
            issues += run_script(database, "forecast_issues", is_normal=layout.is_normal)
        return {"violations": violations, "issues": issues}

    def _is_valid(self) -> bool:
        query = "from forecast_groups where not is_valid and not is_blank limit 1"
        return not self.database.execute(query).fetchall()

    def _group_extremes(self, extremes: DuckDBPyRelation) -> bool:
        """Group rows that each stand for many, and return whether all are valid."""
        checked = check_file_rows(self.database, self.layout, extremes)
        casts.select_typed_rows(self.layout, checked).create_view("typed_rows")
        run_script(self.database, "forecast_groups")
        return self._is_valid()

    def _fits_by_statistics(self) -> bool:
        name_headers, range_headers = (
            [self.layout.header.names[index] for index in indices]
            for indices in get_key_indices(self.layout)
        )
        described = run_script(
            self.database,
            "files_with_statistics",
            name_headers=name_headers,
            range_headers=range_headers,
        )
        if not described:
            return False
        self._group_extremes(select_statistics(self.layout, self.database.table("row_groups")))
        return self._includes_all([row for row in self._find_files_in_place() if row in described])

    def _find_files_in_place(self) -> list[Record]:
        return run_script(self.database, "files_in_place", is_small_table=self.is_small_table)

    def _includes_all(self, files: list[Record]) -> bool:
        """Return whether `files` has the whole batch. Raise MixedBatchError if it has a part."""
        indices = {row["file_index"] for row in files}
        if 0 < len(indices) < len(self.batch):
            raise MixedBatchError(
                [file for index, file in enumerate(self.batch) if index in indices],
                [file for index, file in enumerate(self.batch) if index not in indices],
            )
        return bool(indices)

    def _index_in_place(self) -> list[Record]:
        groups = self.database.table("valid_groups")
        groups.with_columns(read_index=col("file_index")).create_view("located_groups")
        paths = {each.file.name: each.file.path for each in self.batch}
        return self._build_index("input_name", paths)

    def copy_in_parts(self) -> list[Record]:
        """Leave each part as one file, under a name that no reader takes for a Hive partition."""
        parts_directory = self.directory / "parts"
        columns = _list_copied_columns(self.batch)
        if self.database.sql("from valid_groups where max_stated_seconds > 0 limit 1").fetchall():
            columns.append("stated_seconds")
        run_script(
            self.database,
            "copy_in_parts",
            rows_per_part=ROWS_PER_PART,
            copied_columns=columns,
            parts_directory=str(parts_directory),
        )
        paths = {}
        for number in range(len(list(parts_directory.glob("part=*")))):
            path = paths[f"{number}.parquet"] = self.directory / f"{number}.parquet"
            chunks = list((parts_directory / f"part={number}").iterdir())
            if len(chunks) > 1:
                read_parquet(self.database, chunks).write_parquet(str(path))
            else:
                chunks[0].rename(path)
        shutil.rmtree(parts_directory, ignore_errors=True)
        return self._build_index("part_name", paths) if paths else []

    def _build_index(self, name_key: str, paths: dict[str, Path]) -> list[Record]:
        index = run_script(
            self.database,
            "forecast_index",
            read_paths=[str(path) for path in paths.values()],
            assumed_lead_hours=self.layout.options.assumed_lead_hours,
            read_globs=escape_paths(paths.values()),
            value_type=str(self.database.view("typed_rows").select("power_fcst").types[0]),
        )
        names = list(paths)
        periods = [describe_periods(self.database, self.layout, path) for path in paths.values()]
        for row in index:
            read_index = row.pop("read_index")
            row |= periods[read_index] | {name_key: names[read_index]}
        return index


def _list_scored_columns(layout: Layout) -> list[str]:
    optional = ("ensemble_member", "quantile_level")
    return [name for name in _SCORED_TYPES if name in layout.types or name not in optional]


def _list_copied_columns(batch: Batch) -> list[str]:
    """Return the columns of a copy, after its `time_series_id`."""
    layouts = [file.layout for file in batch]
    names = {name for layout in layouts for name in _list_scored_columns(layout)}
    if any(layout.is_normal for layout in layouts):
        names.add("quantile_level")
    has_mean = any(layout.is_normal or "mean" in layout.types for layout in layouts)
    copied = [name for name in _SCORED_TYPES if name in names - {"time_series_id"}]
    return [*copied, "given_mean"] if has_mean else copied


def _has_scorable_columns(layout: Layout) -> bool:
    """Return whether the scorer could read the file's own columns, by their names and types."""
    is_shifted = layout.options.shift_seconds is not None
    if layout.header.text_format or layout.wide or layout.text_times or is_shifted:
        return False
    if layout.options.na_numbers:
        return False
    if layout.has_row_filter or layout.options.units or {"mean", "stdev"} & layout.types.keys():
        return False
    return all(
        name in layout.indices
        and layout.header.names[layout.indices[name]] == name
        and layout.types[name] in _SCORED_TYPES[name]
        for name in _list_scored_columns(layout)
    )
