"""Validators of the settings that say how to read a file, which `file_overrides` may also set."""

import re
from typing import Any

from gridscore.errors import format_suggestion
from gridscore.ingest.tables import (
    ENERGY_UNITS,
    POWER_TABLES,
    TABLE_NAMES,
    TABLES,
    WATTS_BY_UNIT,
    is_wide_forecast_column,
    normalise_name,
)
from gridscore.settings.validators import (
    Validator,
    allow_none,
    require_list,
    require_number,
    require_one_of,
    require_one_or_more,
    validate_location,
    validate_mapping,
    validate_text,
    validate_timezone,
)

PATTERN_FIELD = re.compile(r"\{([^{}]*)\}")
# A single value of these applies to POWER_TABLES alone, as no other table has their columns.
POWER_TABLE_SETTINGS = ("units", "row_filter", "filename_pattern", "revision_column")


def _validate_table_map(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("It must map each table to its value, as in {observations: ...}.")
    for table in value:
        if table not in TABLE_NAMES:
            raise ValueError(f"There is no table `{table}`.{format_suggestion(table, TABLE_NAMES)}")
    return value


def validate_table_paths(value: Any) -> dict[str, str]:
    return {table: validate_location(path) for table, path in _validate_table_map(value).items()}


def _allow_per_table(validate: Validator, tables: tuple[str, ...] = ()) -> Validator:
    """Accept one value or one per table. `tables`, if given, are the only ones that take it."""

    def validate_value(value: Any) -> Any:
        if not isinstance(value, dict):
            return validate(value)
        if tables and not _validate_table_map(value).keys() <= set(tables):
            raise ValueError(f"It applies only to {' and '.join(f'`{name}`' for name in tables)}.")
        return {table: validate(item) for table, item in _validate_table_map(value).items()}

    return validate_value


def _validate_headers(value: Any, *, is_time: bool) -> str | list[str]:
    if not isinstance(value, list):
        return validate_text(value)
    if not is_time or len(value) != 2:
        raise ValueError("Only a time may be a list, of two columns: [DATE, CLOCK_TIME_OR_PERIOD].")
    return [validate_text(header) for header in value]


def _validate_column_map(table_names: list[str], names: Any) -> dict[str, str | list[str]]:
    if not isinstance(names, dict):
        raise ValueError("Each table must map columns to your names, as in {time: Timestamp}.")
    tables = [TABLES[name] for name in table_names]
    declared = {
        name: table.columns[name] for table in tables for name in table.list_named_columns()
    }
    validated = {}
    for name, headers in names.items():
        is_wide = "forecasts" in table_names and is_wide_forecast_column(name)
        if not (name in declared or is_wide or any(table.unpivot_into for table in tables)):
            hint = format_suggestion(name, declared) or " Put gridscore's name first, then yours."
            raise ValueError(f"`{'` or `'.join(table_names)}` has no column `{name}`.{hint}")
        is_time = name in declared and declared[name].sql_type == "TIMESTAMP"
        validated[name] = _validate_headers(headers, is_time=is_time)
    single = [normalise_name(header) for header in validated.values() if isinstance(header, str)]
    if len(set(single)) < len(single):
        raise ValueError(f"One of your columns is mapped to two columns of `{table_names[0]}`.")
    return validated


def _validate_columns(value: Any) -> dict[str, dict[str, str | list[str]]]:
    return {
        table: _validate_column_map([table], names)
        for table, names in _validate_table_map(value).items()
    }


def _validate_encoding(value: Any) -> str:
    try:
        "a".encode(validate_text(value))
    except LookupError:
        raise ValueError("It must be a text encoding, such as utf-8, utf-16 or cp1252.") from None
    return str(value).lower()


def _validate_units(value: Any) -> str:
    units = {name.lower(): name for name in (*WATTS_BY_UNIT, *ENERGY_UNITS)}
    if str(value).lower() not in units:
        raise ValueError(f"It must be one of {', '.join(f'`{name}`' for name in units.values())}.")
    return units[str(value).lower()]


def _validate_filter_value(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value in (None, "") else validate_text(value)


def _validate_file_row_filter(value: Any) -> dict[str, list[str]]:
    if not isinstance(value, dict):
        raise ValueError("It must map columns to the values to keep, as in {kind: [MW]}.")
    validate_values = require_one_or_more(_validate_filter_value)
    return {validate_text(header): validate_values(values) for header, values in value.items()}


def _validate_row_filter(value: Any) -> dict[str, dict[str, list[str]]]:
    """Return one filter per table, since a single filter is a mapping too."""
    if isinstance(value, dict) and all(isinstance(item, dict) for item in value.values()):
        return dict(_allow_per_table(_validate_file_row_filter)(value))
    return dict.fromkeys(POWER_TABLES, _validate_file_row_filter(value))


def _validate_filename_pattern(value: Any) -> str:
    names = PATTERN_FIELD.findall(value) if isinstance(value, str) else []
    if not names or not all(names) or len(set(names)) < len(names):
        raise ValueError('It must be quoted, and name each column once: "{time_series_id}.csv".')
    declared = {name for table in TABLES.values() for name in table.list_named_columns()}
    for name in names:
        if name not in declared:
            hint = format_suggestion(name, declared) or " Write `*` for text to ignore."
            raise ValueError(f"No table has a column `{name}`.{hint}")
    return str(value)


def _allow_single_item(validate: Validator) -> Validator:
    return lambda value: require_list(validate)(value if isinstance(value, list) else [value])


# What each setting may be for one file.
_FILE_VALIDATORS: dict[str, Validator] = {
    "columns": lambda value: _validate_column_map(TABLE_NAMES, value),
    "input_timezone": validate_timezone,
    "time_label": require_one_of("start", "end"),
    "date_order": allow_none(require_one_of("day_first", "month_first", "year_first")),
    "decimal_mark": allow_none(require_one_of(".", ",")),
    "encoding": _validate_encoding,
    "period_minutes": allow_none(require_number(1, 24 * 60, integer_unit="minutes")),
    "sheet_name": allow_none(validate_text),
    "na_values": _allow_single_item(validate_text),
    "units": allow_none(_validate_units),
    "row_filter": _validate_file_row_filter,
    "model_columns": _allow_single_item(validate_text),
    "filename_pattern": allow_none(_validate_filename_pattern),
    "revision_column": allow_none(validate_text),
    "assumed_lead_hours": allow_none(require_number(0, 366 * 24)),
}


def _validate_override(pattern: str, values: Any) -> dict[str, Any]:
    if not isinstance(values, dict):
        raise ValueError(f"`{pattern}` must map settings to values, as in {{units: kW}}.")
    validators = dict(_FILE_VALIDATORS)
    if (table := re.split(r"[/.]", pattern)[0].lower()) in TABLES:
        validators["columns"] = lambda value: _validate_column_map([table], value)
    return validate_mapping(pattern, values, validators)


def _validate_file_overrides(value: Any) -> dict[str, dict[str, Any]]:
    if not isinstance(value, dict):
        raise ValueError("It must map patterns to settings: {forecasts/vendor*.csv: {units: kW}}.")
    return {pattern: _validate_override(pattern, values) for pattern, values in value.items()}


READING_VALIDATORS: dict[str, Validator] = {
    **{name: _allow_per_table(validate) for name, validate in _FILE_VALIDATORS.items()},
    "columns": _validate_columns,
    "units": _allow_per_table(_FILE_VALIDATORS["units"], POWER_TABLES),
    "row_filter": _validate_row_filter,
    "model_columns": _allow_per_table(_FILE_VALIDATORS["model_columns"], ("forecasts",)),
    "revision_column": _allow_per_table(_FILE_VALIDATORS["revision_column"], POWER_TABLES),
    "assumed_lead_hours": _FILE_VALIDATORS["assumed_lead_hours"],
    "file_overrides": _validate_file_overrides,
}
