"""Match each file of a table to its layout, from its header alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import PurePosixPath

from duckdb import DuckDBPyConnection

from gridscore.engine.fingerprints import FileDigests, compute_digest
from gridscore.errors import find_closest_match
from gridscore.ingest.advice import FileSettings
from gridscore.ingest.batches import MatchedFile
from gridscore.ingest.configured_headers import ConfiguredHeaders
from gridscore.ingest.file_names import apply_filename_pattern
from gridscore.ingest.forecast_columns import is_nixtla_frame
from gridscore.ingest.headers import read_header
from gridscore.ingest.listing import InputFile, get_stem
from gridscore.ingest.matching import Match, match_header
from gridscore.ingest.options import ReadOptions, matches_pattern
from gridscore.ingest.problems import Issue, UnusableFileError, Violation
from gridscore.ingest.tables import ALIASES, POWER_TABLES, TABLES

_MAX_NAMED_COLUMNS = 40
# Column names that are as often values, so that they do not mark a line as the header.
_COMMON_VALUES = {"mean", "stdev", "target", "y"}


class Inspector:
    """Collects the violations and issues of the files that it is given."""

    def __init__(
        self,
        table_name: str,
        get_options: Callable[[str | None], ReadOptions],
        series_ids: Collection[str],
        configured_headers: ConfiguredHeaders,
    ) -> None:
        """`get_options` returns the options of a file by its name, or of the table for None."""
        self._table_name = table_name
        self._get_options = get_options
        self._options = get_options(None)
        self._series_ids = series_ids
        self.violations: list[Violation] = []
        # The settings that would read each unusable file.
        self.advice: dict[str, FileSettings] = {}
        self._configured_headers = configured_headers
        self._files_by_unused_headers: dict[tuple[str, ...], list[str]] = defaultdict(list)

    def match_files(
        self, database: DuckDBPyConnection, files: list[InputFile], digests: FileDigests
    ) -> list[MatchedFile]:
        """Return the files that have a usable header and are not excluded."""
        excluded = self._options.exclude_experiments
        path_counts = Counter(file.path for file in files)
        matched = []
        for listed in files:
            options = self._get_options(listed.name)
            if _is_partition_excluded(listed, options):
                continue
            # Taken first, so that any later change to the file is detected.
            digest = digests.get_digest(listed.path)
            try:
                file, match = self._match_file(database, listed, options)
            except UnusableFileError as error:
                digests.verify_unchanged([listed.path])
                self.report_unusable(listed, error)
                continue
            if not match.layout.experiment_columns and file.stem in excluded:
                continue
            self._add_unused_headers(file, match)
            has_alias = path_counts[file.path] > 1
            fingerprint = compute_digest(
                digest, file.name, file.stem, match.layout, match.constants, has_alias
            )
            matched.append(MatchedFile(file, match.layout, match.constants, fingerprint, has_alias))
        return matched

    def _match_file(
        self, database: DuckDBPyConnection, file: InputFile, options: ReadOptions
    ) -> tuple[InputFile, Match]:
        table_name = self._table_name
        known_names = {*TABLES[table_name].list_named_columns(), *ALIASES.get(table_name, ())}
        header = read_header(database, file, options, known_names - _COMMON_VALUES)
        if options.filename_pattern:
            given = {options.get_column_name(name) for name in (*header.names, *file.partition)}
            given |= {name for alias, name in ALIASES.get(table_name, {}).items() if alias in given}
            file = apply_filename_pattern(file, table_name, options.filename_pattern, given)
        self._configured_headers.add_file(table_name, options, [*header.names, *file.partition])
        self._check_time_label(options)
        return file, match_header(
            table_name, header, file.partition, options, self._series_ids, file.name
        )

    def _add_unused_headers(self, file: InputFile, match: Match) -> None:
        texts = tuple(
            f"`{header[:60]}`" + (f" (did you mean `{similar}`?)" if similar else "")
            for header, similar in match.unused_headers.items()
            # It gives the observations, or repeats them.
            if not (header == "y" and is_nixtla_frame(match.layout))
        )
        if texts:
            self._files_by_unused_headers[texts].append(file.name)

    def list_issues(self) -> list[Issue]:
        """Return an issue for each set of unused columns. Its `n_rows` counts the columns."""
        issues = []
        for texts, names in self._files_by_unused_headers.items():
            file = names[0] + (f" (and {len(names) - 1:,} more)" if len(names) > 1 else "")
            listed = ", ".join(texts[:_MAX_NAMED_COLUMNS])
            if len(texts) > _MAX_NAMED_COLUMNS:
                listed += f" and {len(texts) - _MAX_NAMED_COLUMNS:,} more"
            example = f"{listed} in {file}"
            issues.append(Issue("ignored_column", self._table_name, example, len(texts), file=file))
        return issues

    def report_unusable(self, file: InputFile, error: UnusableFileError) -> None:
        excluded = self._options.exclude_experiments
        violation = error.to_violation(self._table_name, file.name)
        if excluded:
            remedy = f"{violation.remedy} To skip it, add `{file.name}` to `exclude_experiments`."
            violation = replace(violation, remedy=remedy)
        if not is_excluded(file.name, excluded):
            self.violations.append(violation)
            if error.settings:
                self.advice[file.name] = error.settings

    def _check_time_label(self, options: ReadOptions) -> None:
        if self._table_name not in POWER_TABLES and options.time_label != self._options.time_label:
            raise UnusableFileError(
                "bad_setting",
                f"the files of `{self._table_name}` must share one `time_label`.",
                f"`file_overrides` gives this one `{options.time_label}`.",
                f"Set `time_label: {{{self._table_name}: {options.time_label}}}` instead.",
            )


def _is_partition_excluded(file: InputFile, options: ReadOptions) -> bool:
    values = {options.get_column_name(key): value for key, value in file.partition.items()}
    return values.get("experiment_name") in options.exclude_experiments


def check_override_patterns(patterns: Collection[str], names: Collection[str]) -> list[Violation]:
    """Report each pattern of `file_overrides` that matches none of the file `names`."""
    return [
        Violation(
            None,
            "gridscore.yml",
            "unmatched_pattern",
            f"the pattern `{pattern}` of `file_overrides` matches no input file.",
            f"The closest is {find_closest_match(pattern, names, min_similarity=0)}.",
            "Write it relative to the data directory. `*` matches within a name, and `**` across "
            "directories.",
        )
        for pattern in patterns
        if names and not any(matches_pattern(name, pattern) for name in names)
    ]


def is_excluded(file_name: str, excluded: Collection[str]) -> bool:
    """Return whether a file that cannot be read has an excluded name, or a directory that does."""
    path = PurePosixPath(file_name)
    return not {file_name, *path.parts[1:], get_stem(path.name)}.isdisjoint(excluded)
