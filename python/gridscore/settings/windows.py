"""The validator of the setting `decision_windows`."""

import re
from typing import Any

from gridscore.settings.validators import (
    require_number,
    require_one_or_more,
    validate_mapping,
    validate_text,
)

_EXAMPLE = '{gate_closure: "11:00", days_ahead: 1}'
_CLOCK_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")
# Each gate that covers a period adds a point for every experiment.
_MAX_GATES_PER_PERIOD = 400


def _validate_clock_time(value: Any) -> str:
    if not (match := _CLOCK_TIME.fullmatch(str(value))):
        raise ValueError('It must be a quoted local time from "00:00" to "23:59", or a list.')
    return f"{match[1]:0>2}:{match[2]}"


def _validate_days_ahead(value: Any) -> list[int]:
    bounds = value if isinstance(value, list) else [value, value]
    days = [require_number(0, 366, integer_unit="days")(bound) for bound in bounds]
    if len(days) != 2 or days[0] > days[1]:
        raise ValueError("It must be one day, or the first and the last: [1, 3].")
    return days


def _validate_hours_ahead(value: Any) -> list[float]:
    bounds = value if isinstance(value, list) else []
    hours = [require_number(0, 366 * 24)(bound) for bound in bounds]
    if len(hours) != 2 or hours[0] >= hours[1]:
        raise ValueError("It must be a start and a later end, in hours after the gate: [1, 4].")
    return hours


_VALIDATORS = {
    "gate_closure": require_one_or_more(_validate_clock_time),
    "days_ahead": _validate_days_ahead,
    "hours_ahead": _validate_hours_ahead,
}


def _validate_window(name: str, window: Any) -> dict[str, Any]:
    if not isinstance(window, dict):
        raise ValueError(f"`{name}` must name a window, as in {{next_day: {_EXAMPLE}}}.")
    validated = validate_mapping(name, window, _VALIDATORS)
    if "gate_closure" not in validated or len(validated) != 2:
        raise ValueError(f"`{name}` needs `gate_closure`, and `days_ahead` or `hours_ahead`.")

    first, last = validated.get("days_ahead") or validated["hours_ahead"]
    day_count = last - first + 1 if "days_ahead" in validated else (last - first) / 24
    if (gate_count := len(validated["gate_closure"]) * day_count) > _MAX_GATES_PER_PERIOD:
        raise ValueError(
            f"`{name}` covers each period from {gate_count:,.0f} gates, and the limit is "
            f"{_MAX_GATES_PER_PERIOD}. Give it fewer gates or a shorter range."
        )
    return validated


def validate_decision_windows(value: Any, reserved_names: list[str]) -> dict[str, dict[str, Any]]:
    """Return the windows in order, with `gate_closure` and each range as lists."""
    if not isinstance(value, dict) or not value:
        raise ValueError(f"It must name at least one window, as in {{next_day: {_EXAMPLE}}}.")
    for name in value:
        if validate_text(name) in reserved_names:
            raise ValueError(f"`{name}` is a horizon slice. Give the window another name.")
    return {name: _validate_window(name, window) for name, window in value.items()}
