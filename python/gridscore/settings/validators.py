"""Validators of settings. Each returns the value to use, or raises ValueError."""

import json
import math
import re
import zoneinfo
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from gridscore.errors import find_closest_match, format_suggestion
from gridscore.ingest.object_storage import is_url, normalize_url
from gridscore.kernels.holiday_calendar import list_bank_holidays

Validator = Callable[[Any], Any]

_SAMPLE_YEAR = 2025
_BOOLEAN_BY_TEXT = {
    "true": True,
    "yes": True,
    "on": True,
    "false": False,
    "no": False,
    "off": False,
}
_UTC_OFFSET = re.compile(r"(?:UTC|GMT)? ?([-+])(\d\d?)(?::?([0-5]\d))?", re.ASCII | re.IGNORECASE)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def validate_text(value: Any) -> str:
    # YAML reads a name such as 2024 as a number.
    if not (isinstance(value, str) and value.strip()) and not _is_number(value):
        raise ValueError("It must be text.")
    return str(value)


def validate_boolean(value: Any) -> bool:
    if str(value).lower() not in _BOOLEAN_BY_TEXT:
        raise ValueError("It must be true or false.")
    return _BOOLEAN_BY_TEXT[str(value).lower()]


def validate_location(value: Any) -> str:
    """Accept a local path or an S3 URL."""
    return normalize_url(value) if is_url(validate_text(value)) else str(value)


def require_number(
    minimum: float = -math.inf, maximum: float = math.inf, *, integer_unit: str = ""
) -> Validator:
    """Accept a number in a range. `integer_unit` names its unit, if it must be an integer."""

    def validate(value: Any) -> Any:
        # The YAML loader leaves a number such as 0.90 as text.
        if isinstance(value, str):
            with suppress(ValueError):
                value = int(value) if value.isdecimal() else float(value)
        if not _is_number(value) or not minimum <= value <= maximum or (integer_unit and value % 1):
            bounds = (
                f" from {minimum:g} to {maximum:g}"
                if maximum < math.inf
                else f", {minimum:g} or more"
            )
            kind = f"whole {integer_unit}" if integer_unit else "a number"
            raise ValueError(f"It must be {kind}{bounds if minimum > -math.inf else ''}.")
        return int(value) if integer_unit else value

    return validate


def require_one_of(*choices: str) -> Validator:
    def validate(value: Any) -> str:
        if (choice := str(value).lower()) not in choices:
            listed = ", ".join(f"`{name}`" for name in choices)
            raise ValueError(f"It must be one of {listed}.{format_suggestion(choice, choices)}")
        return choice

    return validate


def allow_none(validate: Validator) -> Validator:
    return lambda value: None if value is None else validate(value)


def require_list(validate: Validator) -> Validator:
    def validate_value(value: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValueError(f"It must be a list, such as [{'' if value is None else value}].")
        return list(dict.fromkeys(validate(item) for item in value))

    return validate_value


def require_one_or_more(validate: Validator) -> Validator:
    def validate_value(value: Any) -> Any:
        if value == []:
            raise ValueError("It must not hold an empty list.")
        return require_list(validate)(value if isinstance(value, list) else [value])

    return validate_value


def validate_mapping(
    owner: str, values: dict[str, Any], validators: dict[str, Validator]
) -> dict[str, Any]:
    """Validate each of `values` by its key. Errors call the mapping `owner`."""
    validated = {}
    for key, value in values.items():
        if key not in validators:
            hint = format_suggestion(key, validators) or f" It takes {', '.join(validators)}."
            raise ValueError(f"`{owner}` cannot set `{key}`.{hint}")
        try:
            validated[key] = validators[key](value)
        except ValueError as error:
            raise ValueError(f"`{key}` of `{owner}` is invalid. {error}") from None
    return validated


def validate_baseline_map(value: Any) -> dict[str, list[str]]:
    if not isinstance(value, dict):
        raise ValueError("It must map experiments to baselines, as in {my_model: persistence}.")
    validated = {
        validate_text(name): require_one_or_more(validate_text)(baselines)
        for name, baselines in value.items()
    }
    if any(name in baselines for name, baselines in validated.items()):
        raise ValueError("An experiment cannot be its own baseline.")
    return validated


def validate_trailing_tolerance(value: Any) -> float | str:
    if str(value).lower() == "significant":
        return "significant"
    try:
        return float(require_number(0)(value))
    except ValueError:
        raise ValueError(
            "It must be `significant`, or 0 or more points of capacity: 0.1 allows 0.1%."
        ) from None


def validate_unmet_prices(value: Any) -> dict[str, float]:
    if not isinstance(value, dict):
        raise ValueError("It must map kinds to prices: {flexibility: 2250, curtailment: 2000}.")
    validate_kind = require_one_of("flexibility", "curtailment")
    return {validate_kind(kind): require_number(0, 1e9)(price) for kind, price in value.items()}


def _get_fixed_zone(sign: str, hours: str, minutes: str | None) -> str:
    """Return the IANA name of an offset from UTC. Those names have the opposite sign."""
    offset = int(f"{sign}1") * timedelta(hours=int(hours), minutes=int(minutes or 0))
    hour_count = offset / timedelta(hours=1)
    if hour_count in range(-12, 15):
        return f"Etc/GMT{-hour_count:+.0f}" if hour_count else "UTC"
    dates = [datetime(_SAMPLE_YEAR, month, 1) for month in (1, 7)]
    zones = [
        name
        for name in sorted(zoneinfo.available_timezones())
        if "/" in name and {zoneinfo.ZoneInfo(name).utcoffset(date) for date in dates} == {offset}
    ]
    hint = f" Name a zone that has this offset all year: {', '.join(zones)}." if zones else ""
    raise ValueError(f"A fixed offset must be whole hours from UTC-12 to UTC+14.{hint}")


def validate_timezone(value: Any) -> str:
    if value == "UTC":
        return "UTC"
    if match := _UTC_OFFSET.fullmatch(str(value)):
        return _get_fixed_zone(*match.groups())
    try:
        return zoneinfo.ZoneInfo(validate_text(value)).key
    except KeyError, ValueError, OSError:
        zones = {name.lower(): name for name in zoneinfo.available_timezones()}
        closest_zone = find_closest_match(str(value), zones)
        hint = f" Did you mean `{zones[closest_zone]}`?" if closest_zone else ""
        raise ValueError(f"It must be a time zone, such as Europe/London or UTC+1.{hint}") from None


def validate_holiday_region(value: Any) -> str:
    region = validate_text(value)
    list_bank_holidays(region, _SAMPLE_YEAR)
    if "-" not in region:
        _reject_incomplete_calendar(region)
    return region


def _reject_incomplete_calendar(country: str) -> None:
    """Reject a country whose national calendar lacks a holiday of most of its subdivisions."""
    import holidays

    national = holidays.country_holidays(country, years=_SAMPLE_YEAR)
    calendars = {
        f"{country}-{code}": holidays.country_holidays(country, code, years=_SAMPLE_YEAR)
        for code in national.subdivisions
    }
    missing = [
        (day, name)
        for calendar in calendars.values()
        for day, name in calendar.items()
        if day not in national
        and sum(day in each for each in calendars.values()) >= 0.75 * len(calendars)
    ]
    if missing:
        raise ValueError(
            f"Its national calendar lacks holidays that most of the country has, such as "
            f"{min(missing)[1]}. Choose from {', '.join(calendars)}."
        )


def validate_instant(value: Any) -> str:
    """Accept a date or a time, and give it in UTC with no offset."""
    try:
        time = datetime.fromisoformat(str(value))
    except ValueError:
        raise ValueError(
            "It must be a date or time, such as 2025-06-01 or 2025-06-01 14:30."
        ) from None
    return str(time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time)


def validate_spark_properties(value: Any) -> dict[str, str]:
    if not isinstance(value, dict) or not all(name.startswith("spark.") for name in value):
        raise ValueError("It must map Spark's properties to values: {spark.executor.memory: 8g}.")
    return {
        name: item if isinstance(item, str) else json.dumps(item) for name, item in value.items()
    }


def require_type_of(default: Any) -> Validator:
    """Return the validator of a setting that has none of its own, from the type of `default`."""
    if isinstance(default, bool):
        return validate_boolean
    if _is_number(default):
        return require_number()
    if isinstance(default, list):
        return require_list(require_type_of(default[0]) if default else validate_text)
    return validate_text if isinstance(default, str) else lambda value: value
