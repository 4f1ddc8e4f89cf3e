"""Convert a file's values from the setting `units` to the units of each series."""

import re
from collections import defaultdict

from duckdb import Expression, col, lit, when

from gridscore.ingest.options import ReadOptions
from gridscore.ingest.tables import WATTS_BY_UNIT

# Apparent and reactive power scale as real power does.
_POWER_UNIT = re.compile(r"([kmg]?)(?:w|va|var)", re.IGNORECASE)
_WATTS_BY_PREFIX = {unit[:-1].lower(): watts for unit, watts in WATTS_BY_UNIT.items()}
_SERIES_ID = col("time_series_id_value")


def convert_units(options: ReadOptions, value: Expression) -> Expression:
    """Return `value` in its series' units. An observed energy is in those units times hours.

    A forecast energy is divided by its series' step, so only rows of another length are rewritten.
    """
    if options.units is None:
        return value
    if options.energy_seconds:
        value = value.cast("DOUBLE") * (3600 / get_series_step(options.energy_seconds))
    file_watts = WATTS_BY_UNIT[options.units.removesuffix("h")]

    def scale(watts: int) -> Expression:
        # Dividing by 1000 rounds once, and multiplying by 0.001 twice.
        double = value.cast("DOUBLE")
        return (
            double / (watts // file_watts) if watts > file_watts else double * (file_watts // watts)
        )

    default_watts = _get_watts(options.series_units.get(None, "MW")) or 1
    converted = when(False).then(None)
    for watts, series_ids in _group_series(options).items():
        if watts not in (None, default_watts):
            converted = converted.when(_SERIES_ID.isin(*series_ids)).then(scale(watts))
    return converted.otherwise(scale(default_watts))


def get_series_step(steps: dict[str, int]) -> Expression:
    """Return the value of `steps` for each row's series."""
    default = min(steps.values())
    seconds = when(False).then(default)
    for series_id, step in steps.items():
        if step != default:
            seconds = seconds.when(lit(series_id) == _SERIES_ID).then(step)
    return seconds.otherwise(default)


def is_unconvertible(options: ReadOptions) -> Expression:
    """Return whether a row's series has units that are not those of power, such as amperes."""
    if series_ids := _group_series(options).get(None):
        return _SERIES_ID.isin(*series_ids)
    return lit(_get_watts(options.series_units.get(None, "MW")) is None)


def _get_watts(units: str) -> int | None:
    match = _POWER_UNIT.fullmatch(units)
    return _WATTS_BY_PREFIX[match[1].lower()] if match else None


def _group_series(options: ReadOptions) -> dict[int | None, list[str]]:
    groups = defaultdict(list)
    for series_id, units in options.series_units.items():
        if series_id is not None:
            groups[_get_watts(units)].append(series_id)
    return groups
