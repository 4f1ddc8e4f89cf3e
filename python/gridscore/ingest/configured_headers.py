"""Check that each header that a setting names is in at least one file that it is set for."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from gridscore.errors import format_suggestion
from gridscore.ingest.options import ReadOptions
from gridscore.ingest.problems import Violation
from gridscore.ingest.tables import normalise_name
from gridscore.ingest.value_headers import parse_level_header

# A table, a setting and a header.
type Key = tuple[str, str, str]


class ConfiguredHeaders:
    def __init__(self) -> None:
        self._found: set[tuple[str, str]] = set()
        # The headers of the files that lack a configured one.
        self._alternatives: dict[Key, set[str]] = defaultdict(set)

    def add_file(self, table_name: str, options: ReadOptions, headers: Iterable[str]) -> None:
        columns = (options.split_times.get(name, [own]) for name, own in options.headers.items())
        configured = {
            "columns": list(chain(*columns)),
            "row_filter": list(options.row_filter),
            "revision_column": [options.revision_column] if options.revision_column else [],
            "model_columns": options.model_columns,
        }
        if not any(configured.values()):
            return
        names = {normalise_name(header) for header in headers}
        known = names | {options.get_column_name(name) for name in names}
        prefixes = map(parse_level_header, names if options.model_columns else ())
        known |= {header.prefix for header in prefixes if header}
        for setting, own_headers in configured.items():
            for header in own_headers:
                if normalise_name(header) in (names if setting == "columns" else known):
                    self._found.add(_get_scope((table_name, setting, header)))
                else:
                    self._alternatives[table_name, setting, header] |= names

    def list_violations(self, skipped_tables: set[str]) -> list[Violation]:
        """`skipped_tables` have files whose headers were not read, which may be those meant."""
        excused = {_get_scope(key) for key in self._alternatives if key[0] in skipped_tables}
        unknown = {_get_scope(key): key for key in reversed(self._alternatives)}
        return [
            self._describe_unknown(key)
            for scope, key in unknown.items()
            if scope not in self._found | excused
        ]

    def _describe_unknown(self, key: Key) -> Violation:
        table_name, setting, header = key
        return Violation(
            table_name,
            table_name,
            "unknown_column",
            f"the `{setting}` setting names `{header}`, which no file has.",
            format_suggestion(header, self._alternatives[key]).strip()
            or "Case and padding do not matter.",
            "Correct the setting.",
            header,
        )


def _get_scope(key: Key) -> tuple[str, str]:
    """A setting other than `columns` may be one value for several tables, of which one has it."""
    table_name, setting, header = key
    return (table_name if setting == "columns" else setting), header
