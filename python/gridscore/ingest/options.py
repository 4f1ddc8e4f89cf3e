"""The settings that say how to read a file."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from gridscore.ingest.tables import ENERGY_UNITS, POWER_TABLES, normalise_name
from gridscore.settings import Settings, get_table_setting
from gridscore.settings.reading import POWER_TABLE_SETTINGS

_COMMON_SETTINGS = (
    *("input_timezone", "time_label", "date_order", "decimal_mark"),
    *("encoding", "sheet_name", "na_values", "period_minutes"),
)
_FORECAST_SETTINGS = ("assumed_lead_hours", "model_columns")


@dataclass(frozen=True)
class ReadOptions:
    # The user's header for each declared column, from the setting `columns`. That of a time in
    # `split_times` is "DATE + CLOCK", which headers.py adds to a file that has both.
    headers: dict[str, str]
    input_timezone: str
    time_label: str
    date_order: str | None
    decimal_mark: str | None
    encoding: str
    sheet_name: str | None
    na_values: list[str]
    period_minutes: int | None = None
    # The two headers of each time that `columns` gives as a date and a clock time or period.
    split_times: dict[str, list[str]] = field(default_factory=dict)
    units: str | None = None
    row_filter: dict[str, list[str]] = field(default_factory=dict)
    # If `units` is set, the `units` of each series that has any. The key None is for every series.
    series_units: dict[str | None, str] = field(default_factory=dict)
    filename_pattern: str | None = None
    revision_column: str | None = None
    # The rest are for forecasts alone.
    assumed_lead_hours: float | None = None
    model_columns: list[str] = field(default_factory=list)
    exclude_experiments: tuple[str, ...] = ()
    # What to add to each series' valid times, if they mark the start of their period.
    shift_seconds: dict[str, int] | None = None
    # The period over which each series' values are first taken to be, if they are energies.
    energy_seconds: dict[str, int] | None = None

    @property
    def na_numbers(self) -> list[float]:
        """The `na_values` that are numbers."""
        numbers = []
        for marker in self.na_values:
            with suppress(ValueError):
                numbers.append(float(marker))
        return numbers

    def get_column_name(self, header: str) -> str:
        """Return the column that `headers` maps `header` to, or else `header` normalized."""
        normalized = normalise_name(header)
        mapped = (name for name, own in self.headers.items() if normalise_name(own) == normalized)
        return next(mapped, normalized)


def is_start_labelled(settings: Settings, table_name: str) -> bool:
    return bool(get_table_setting(settings, "time_label", table_name) == "start")


def matches_pattern(file_name: str, pattern: str) -> bool:
    """Return whether a key of `file_overrides` matches the file, or a directory above it."""
    path, glob = PurePosixPath(file_name), PurePosixPath(pattern)
    return any(each == glob or each.full_match(glob) for each in (path, *path.parents[:-1]))


def get_read_options(
    settings: Settings,
    table_name: str,
    steps: dict[str, int],
    file_name: str | None = None,
    series_units: dict[str | None, str] | None = None,
) -> ReadOptions:
    """Return the options of the table, with the `file_overrides` that match `file_name`.

    `steps` has the step in seconds of each series that has observations.
    """
    values: dict[str, Any] = {
        name: get_table_setting(settings, name, table_name)
        for name in (*_COMMON_SETTINGS, *POWER_TABLE_SETTINGS, *_FORECAST_SETTINGS)
        if name in _COMMON_SETTINGS
        or table_name in (("forecasts",) if name in _FORECAST_SETTINGS else POWER_TABLES)
        or (isinstance(settings[name], dict) and table_name in settings[name])
    }
    columns = settings["columns"].get(table_name, {})
    for pattern, override in settings["file_overrides"].items():
        if file_name and matches_pattern(file_name, pattern):
            values |= {name: value for name, value in override.items() if name != "columns"}
            columns = _merge_columns(columns, override.get("columns", {}))
    if table_name not in POWER_TABLES:
        values |= {"units": None, "revision_column": None}
    if values["units"]:
        values["series_units"] = series_units or {}
    if table_name == "forecasts":
        values["exclude_experiments"] = tuple(sorted(settings["exclude_experiments"]))
        values["shift_seconds"] = steps if values["time_label"] == "start" else None
        values["energy_seconds"] = steps if values["units"] in ENERGY_UNITS else None
    return ReadOptions(
        headers={
            name: own if isinstance(own, str) else " + ".join(own) for name, own in columns.items()
        },
        split_times={name: own for name, own in columns.items() if isinstance(own, list)},
        **values,
    )


def _merge_columns(columns: dict[str, Any], override: dict[str, Any]) -> dict[str, Any]:
    """A header that `override` maps loses its earlier mapping."""
    remapped = {normalise_name(str(own)) for own in override.values()}
    kept = {name: own for name, own in columns.items() if normalise_name(str(own)) not in remapped}
    return kept | override
