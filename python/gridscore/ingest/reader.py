"""Read a data directory into the raw tables, reusing what the cache holds."""

from dataclasses import asdict
from functools import partial
from pathlib import Path

import duckdb
import pyarrow as pa

from gridscore.engine.cache import Cache
from gridscore.engine.fingerprints import compute_digest
from gridscore.ingest.advice import FileSettings, format_advice
from gridscore.ingest.batches import (
    ROWS_FILE,
    Batch,
    BatchReader,
    group_by_layout,
    read_batch,
    read_bodies,
    split_into_batches,
)
from gridscore.ingest.configured_headers import ConfiguredHeaders
from gridscore.ingest.database import (
    Record,
    fetch_records,
    insert_records,
    read_parquet,
    replace_table,
    run_script,
)
from gridscore.ingest.entries import (
    Entries,
    ensure_entry,
    list_fingerprints,
    reuse_entries,
    write_entry,
)
from gridscore.ingest.forecast_columns import is_nixtla_frame
from gridscore.ingest.forecast_periods import align_forecasts, find_unreadable_files, update_index
from gridscore.ingest.forecasts import MixedBatchError, read_forecast_batch
from gridscore.ingest.inspection import Inspector, check_override_patterns, is_excluded
from gridscore.ingest.listing import FileList, InputFile
from gridscore.ingest.merging import merge_batches, select_no_rows, take_problems
from gridscore.ingest.nixtla import get_nixtla_options
from gridscore.ingest.observation_periods import PARTS_FILE, SPANS_FILE
from gridscore.ingest.options import ReadOptions, get_read_options, is_start_labelled
from gridscore.ingest.problems import NO_OBSERVATIONS, UnusableFileError, describe_read_error
from gridscore.ingest.revisions import (
    group_revised_forecasts,
    is_revised_forecast,
    link_revised_forecasts,
)
from gridscore.ingest.series_advice import guess_series_settings
from gridscore.ingest.tables import DEFAULT_SERIES, MAX_LEVELS, TABLES
from gridscore.settings import Settings

# A Parquet file in the cache, or a few rows in memory.
type RawTable = Path | pa.Table

# About what the scorer reads in one partition.
_SMALL_TABLE_BYTES = 32_000_000
# Failures of the machine or of gridscore, which say nothing about the file being read.
_INTERNAL_ERRORS = (
    duckdb.BinderException,
    duckdb.CatalogException,
    duckdb.InterruptException,
    duckdb.OutOfMemoryException,
    duckdb.ParserException,
)


class Reader:
    def __init__(
        self,
        database: duckdb.DuckDBPyConnection,
        listing: FileList,
        settings: Settings,
        cache: Cache,
        scratch_directory: Path,
    ) -> None:
        self._database = database
        self._listing = listing
        self._settings = settings
        self._cache = cache
        self._scratch_directory = scratch_directory
        # The step in seconds of each series that has observations.
        self._steps: dict[str, int] = {}
        self._series_units: dict[str | None, str] = {}
        # The forecast files whose `y` gives the observations.
        self._nixtla_files: dict[str, InputFile] = {}
        self._matched_files: dict[str, Batch] = {}
        self._files: list[Record] = []
        self._advice: dict[str, FileSettings] = dict(listing.advice)
        self._configured_headers = ConfiguredHeaders()
        excluded = settings["exclude_experiments"]
        self._violations = [
            asdict(each) for each in listing.violations if not is_excluded(each.file, excluded)
        ]
        names = [file.name for files in listing.files.values() for file in files]
        names += [each.file for each in listing.violations]
        self._violations += map(asdict, check_override_patterns(settings["file_overrides"], names))
        self._issues = [asdict(each) for each in listing.issues]

    def read_tables(self) -> dict[str, RawTable]:
        """Return each relation of the schema `raw`, by name."""
        if self._settings["units"] or any(
            override.get("units") for override in self._settings["file_overrides"].values()
        ):
            self._series_units = self._read_series_units()
        if not self._listing.files["observations"]:
            self._nixtla_files = self._find_nixtla_files()
        # The other tables take the observations' steps, and their one series if they name none.
        tables = self._read_observations()
        if not self._steps and all(v["table_name"] != "observations" for v in self._violations):
            self._violations.append(asdict(NO_OBSERVATIONS))
        tables["forecast_files"] = self._read_forecasts()
        for name in TABLES:
            if name not in ("observations", "forecasts"):
                tables[name] = self._read_table(name)
        self._add_setting_problems()

        for name, records in [
            ("violations", self._violations),
            ("issues", self._issues),
            ("input_files", self._files),
        ]:
            insert_records(self._database, name, records)
        for name in ("violations", "issues", "input_files", "series_steps"):
            tables[name] = self._database.table(name).to_arrow_table()
        return tables

    def _get_options(self, table_name: str, file_name: str | None) -> ReadOptions:
        if table_name == "observations" and file_name in self._nixtla_files:
            return get_nixtla_options(self._settings, file_name, self._series_units)
        return get_read_options(
            self._settings, table_name, self._steps, file_name, self._series_units
        )

    def _list_files(self, table_name: str) -> list[InputFile]:
        if table_name == "observations" and self._nixtla_files:
            return list(self._nixtla_files.values())
        return self._listing.files[table_name]

    def _read_series_units(self) -> dict[str | None, str]:
        """Another reader takes this early look, so that the table's problems are reported once."""
        reader = Reader(
            self._database, self._listing, self._settings, self._cache, self._scratch_directory
        )
        if not (entries := reader._read_batches("series")):
            return {}
        rows = read_parquet(self._database, [entry / ROWS_FILE for entry in entries])
        units = dict(
            rows.filter("is_valid and units is not null")
            .select("time_series_id", "units")
            .order("time_series_id, units")
            .fetchall()
        )
        # A table with no ids is about the only series, whose id is not yet known.
        return {None: units[DEFAULT_SERIES]} if units.keys() == {DEFAULT_SERIES} else units

    def _find_nixtla_files(self) -> dict[str, InputFile]:
        get_options = partial(get_nixtla_options, self._settings, series_units=self._series_units)
        matched = Inspector("observations", get_options, (), ConfiguredHeaders()).match_files(
            self._database, self._listing.files["forecasts"], self._cache.file_digests
        )
        return {each.file.name: each.file for each in matched if is_nixtla_frame(each.layout)}

    def _add_setting_problems(self) -> None:
        """Report the headers that settings name in vain, and the settings that files need."""
        skipped_tables = {"forecasts"} if self._settings["exclude_experiments"] else set()
        self._violations += map(asdict, self._configured_headers.list_violations(skipped_tables))
        if self._advice:
            names = [file.name for files in self._listing.files.values() for file in files]
            names += self._listing.advice
            advice = format_advice(self._advice, names, self._settings["file_overrides"])
            for violation in self._violations:
                violation["advice"] = advice if violation["file"] in self._advice else None

    def _read_observations(self) -> dict[str, RawTable]:
        # Times in UTC, or with offsets, say nothing of local days, so the forecasts' zone serves.
        forecast_timezone = min(self._get_timezones("forecasts").values(), default=None)
        names = [file.name for file in self._list_files("observations")]
        timezones = dict.fromkeys(names if forecast_timezone else [], forecast_timezone)
        variables = {
            "step_minutes": self._settings["step_minutes"],
            "local_timezone": self._settings["local_timezone"],
            "file_timezones": timezones | self._get_timezones("observations"),
        }
        rows = self._merge_table("observations", variables)
        self._advice |= guess_series_settings(self._matched_files["observations"], self._violations)
        if self._nixtla_files:
            # A frame repeats `y` for each cutoff, and its other columns are forecasts.
            expected = ("repeated_reading", "ignored_column", "filtered_row", "superseded_row")
            self._issues = [each for each in self._issues if each["issue"] not in expected]
        if not isinstance(rows, Path):
            parts = self._database.table("averaged_observations").to_arrow_table()
            return {"observations": rows, "averaged_observations": parts}
        spans = read_parquet(self._database, [rows.with_name(SPANS_FILE)])
        replace_table(self._database, "step_spans", spans)
        query = "select time_series_id, step_seconds from series_steps order by time_series_id"
        self._steps = dict(self._database.execute(query).fetchall())
        return {"observations": rows, "averaged_observations": rows.with_name(PARTS_FILE)}

    def _get_timezones(self, table_name: str) -> dict[str, str]:
        """Return the `input_timezone` of each file of the table for which it is not UTC."""
        get_options = partial(self._get_options, table_name)
        names = (file.name for file in self._list_files(table_name))
        return {name: zone for name in names if (zone := get_options(name).input_timezone) != "UTC"}

    def _read_table(self, table_name: str) -> RawTable:
        has_start_labels = is_start_labelled(self._settings, table_name)
        is_shifted = has_start_labels and table_name == "effective_capacity"
        spans = fetch_records(self._database, "from step_spans order by all") if is_shifted else []
        # The issues depend on which series have observations, though the rows do not.
        variables = {"is_start_labelled": has_start_labels}
        return self._merge_table(table_name, variables, list(self._steps), spans)

    def _merge_table(self, table_name: str, variables: Record, *dependencies: object) -> RawTable:
        entries = self._read_batches(table_name)
        if not entries:
            return select_no_rows(self._database, table_name).to_arrow_table()
        name = compute_digest(list_fingerprints(entries), variables, *dependencies)
        entry = self._cache.reserve_entry(f"merged_{table_name}", name)
        merge = partial(merge_batches, self._database, table_name, [*entries], variables)
        self._add_problems(ensure_entry(self._cache, entry, merge))
        return entry / ROWS_FILE

    def _read_forecasts(self) -> pa.Table:
        entries = self._read_batches("forecasts")
        paths = {file.name: file.path for file in self._listing.files["forecasts"]}
        index = []
        for entry, manifest in entries.items():
            for row in manifest["index"]:
                is_copy = "part_name" in row
                path = entry / row.pop("part_name") if is_copy else paths[row.pop("input_name")]
                index.append(row | {"read_path": str(path)})
        insert_records(self._database, "forecast_index", index)
        self._align_forecasts()
        run_script(self._database, "tables/forecasts", max_levels=MAX_LEVELS)
        self._add_problems(take_problems(self._database, "forecasts"))
        return self._database.view("forecast_files").to_arrow_table()

    def _align_forecasts(self) -> None:
        groups = run_script(self._database, "forecast_periods/unaligned_groups")
        for group in groups:
            entry = self._cache.reserve_entry("aligned_forecasts", compute_digest(group))
            align = partial(
                align_forecasts, self._database, group["group_key"], self._cache.file_digests
            )
            try:
                manifest = ensure_entry(self._cache, entry, align)
            except duckdb.Error:
                self._cache.file_digests.verify_unchanged()
                # The index of a file that is scored in place may not have read its values.
                if not (violations := find_unreadable_files(self._database)):
                    raise
                self._violations += map(asdict, violations)
                continue
            self._add_problems(manifest)
            update_index(self._database, group["group_key"], entry, manifest["index_updates"])
        if groups:
            run_script(self._database, "forecast_periods/empty_experiments")

    def _read_batches(self, table_name: str) -> Entries:
        """Return the entries that hold the table's files, reading those that the cache lacks."""
        get_options = partial(self._get_options, table_name)
        inspector = Inspector(table_name, get_options, self._steps, self._configured_headers)
        listed = self._list_files(table_name)
        files = inspector.match_files(self._database, listed, self._cache.file_digests)
        files = self._matched_files[table_name] = link_revised_forecasts(files)
        self._files += [
            {
                "table_name": table_name,
                "file": each.file.name,
                "fingerprint": each.fingerprint,
                "n_bytes": each.file.byte_count,
            }
            for each in files
        ]
        read: BatchReader = read_batch
        if table_name == "forecasts":
            is_small = sum(each.file.byte_count for each in files) < _SMALL_TABLE_BYTES
            read = partial(read_forecast_batch, is_small_table=is_small)

        owner = f"input_{table_name}"
        entries, unread = reuse_entries(self._cache, owner, files)
        groups = group_by_layout([file for file in unread if not is_revised_forecast(file)])
        pending = [batch for group in groups for batch in split_into_batches(group)]
        pending += group_revised_forecasts(unread)
        while pending:
            batch = pending.pop()
            entry = self._cache.reserve_entry(owner, compute_digest([f.fingerprint for f in batch]))
            write = partial(read_bodies, read, self._database, batch)
            try:
                entries[entry] = write_entry(self._cache, entry, write, batch)
            except MixedBatchError as error:
                pending += error.batches
            except (duckdb.Error, UnusableFileError) as error:
                self._cache.file_digests.verify_unchanged(each.file.path for each in batch)
                is_scratch_error = isinstance(error, duckdb.IOException) and (
                    str(self._scratch_directory) in str(error)
                )
                if isinstance(error, _INTERNAL_ERRORS) or is_scratch_error:
                    raise
                # Bisect, to find which files cannot be read.
                if middle := len(batch) // 2:
                    pending += [batch[:middle], batch[middle:]]
                else:
                    inspector.report_unusable(batch[0].file, describe_read_error(error))

        self._violations += map(asdict, inspector.violations)
        self._issues += map(asdict, inspector.list_issues())
        self._advice |= inspector.advice
        for manifest in entries.values():
            self._add_problems(manifest)
        return dict(sorted(entries.items()))

    def _add_problems(self, manifest: Record) -> None:
        for violation in manifest.get("violations", ()):
            self._violations.append({k: v for k, v in violation.items() if k != "settings"})
            if settings := violation.get("settings"):
                file = violation["file"]
                self._advice[file] = self._advice.get(file, {}) | settings
        self._issues += manifest.get("issues", ())
