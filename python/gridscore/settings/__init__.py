"""Resolve the settings: the defaults, then DATA/gridscore.yml, then --vars."""

import json
import posixpath
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from gridscore import PROJECT_DIR, RANKED_METRICS
from gridscore.errors import UsageError, format_suggestion
from gridscore.ingest.object_storage import SCHEME, is_url
from gridscore.ingest.settings_file import FILE_NAME, read_settings_file
from gridscore.settings.reading import READING_VALIDATORS, validate_table_paths
from gridscore.settings.validators import (
    Validator,
    allow_none,
    require_list,
    require_number,
    require_one_of,
    require_one_or_more,
    require_type_of,
    validate_baseline_map,
    validate_holiday_region,
    validate_instant,
    validate_location,
    validate_spark_properties,
    validate_text,
    validate_timezone,
    validate_trailing_tolerance,
    validate_unmet_prices,
)
from gridscore.settings.windows import validate_decision_windows

Settings = dict[str, Any]

_DIRECTORY_SETTINGS = ("data_dir", "out_dir")
# They can run code or send data elsewhere, and a data directory may be someone else's.
_COMMAND_LINE_SETTINGS = ("spark_master", "spark_config")
# Their values are never shown: a Spark property or a mistyped URL may hold a secret.
_SENSITIVE_SETTINGS = ("spark_config", "table_paths")
# Parameters of a job, and the command that runs it.
_JOB_COMMANDS = {
    "check_only": "check",
    "final_test_experiments": "final-test",
    "export_experiments": "export",
}


@cache
def _load_project_vars() -> dict[str, Any]:
    project = yaml.safe_load((PROJECT_DIR / "dbt_project.yml").read_text(encoding="utf-8"))
    return dict(project["vars"])


def get_defaults() -> Settings:
    return {name: value for name, value in _load_project_vars().items() if name != "definitions"}


def get_definition(name: str) -> Any:
    """Return a fixed definition of dbt_project.yml, such as the delivery levels."""
    return _load_project_vars()["definitions"][name]


def list_baselines() -> list[str]:
    return [
        name for name, producer in get_definition("producers").items() if "is_baseline" in producer
    ]


def _validate_baseline(value: Any) -> Any:
    name = require_one_of(*list_baselines())(value)
    if name == "xgboost_quantile" and not find_spec("xgboost"):
        raise ValueError(f"`{name}` needs XGBoost: pip install 'gridscore[xgboost]'")
    return name


_DAYS = require_number(0, 366, integer_unit="days")
_HOURS = require_number(0, 366 * 24)

# One line a setting. A setting that has none must be of the same type as its default.
_VALIDATORS: dict[str, Validator] = {
    "baselines": require_list(_validate_baseline),
    "exclude_experiments": require_list(validate_text),
    **READING_VALIDATORS,
    "table_paths": validate_table_paths,
    "step_minutes": allow_none(require_number(1, 7 * 24 * 60, integer_unit="minutes")),
    "local_timezone": validate_timezone,
    "holiday_region": validate_holiday_region,
    "tricky_days_around_holiday": _DAYS,
    "tricky_days_around_clock_change": _DAYS,
    "tricky_days_before_christmas": _DAYS,
    "tricky_days_after_christmas": _DAYS,
    "switching_lookback_days": _DAYS,
    "after_load_shift_days": _DAYS,
    "publication_lag_hours": _HOURS,
    "weather_lag_hours": _HOURS,
    "holdout_start": allow_none(validate_instant),
    "rank_by": require_one_of(*RANKED_METRICS),
    "decision_windows": lambda value: validate_decision_windows(
        value, reserved_names=["all", *get_definition("horizon_slices")]
    ),
    "min_coverage": require_number(0, 1),
    "board_reference": allow_none(validate_text),
    "leakage_allowlist": require_list(validate_text),
    "must_not_trail": validate_baseline_map,
    "must_not_trail_on": require_one_or_more(require_one_of(*RANKED_METRICS)),
    "must_not_trail_tolerance": validate_trailing_tolerance,
    "monitoring_as_of": allow_none(validate_instant),
    "monitoring_history_days": _DAYS,
    "inflate": require_list(validate_text),
    "recalibrate": require_list(validate_text),
    "min_training_points": require_number(1, integer_unit="points"),
    "availability_price_gbp_per_mwh": require_number(0),
    "utilisation_price_gbp_per_mwh": require_number(0),
    "curtailment_price_gbp_per_mwh": require_number(0),
    "unmet_price_gbp_per_mwh": validate_unmet_prices,
    "protocol_curtailment_price_gbp_per_mwh": require_number(0),
    "data_credit": allow_none(validate_text),
    "memory_limit_gb": require_number(0.25),
    "engine": require_one_of("duckdb", "spark"),
    "spark_master": allow_none(validate_text),
    "spark_config": validate_spark_properties,
    "spark_partitions_per_job": require_number(1, integer_unit="partitions"),
}


def get_table_setting(settings: Settings, name: str, table: str) -> Any:
    """Return a setting that is either one value or one per table."""
    value = settings[name]
    return value.get(table, get_defaults()[name]) if isinstance(value, dict) else value


def _resolve_location(location: str, base: str) -> str:
    """Return a URL or an absolute path. A relative `location` starts from `base`."""
    if is_url(location):
        return location
    if is_url(base) and not location.startswith(("/", "~")):
        return SCHEME + posixpath.normpath(f"{base.removeprefix(SCHEME)}/{location}")
    return str((Path(base) / Path(location).expanduser()).resolve())


def _resolve_directory(name: str, overrides: Mapping[str, Any]) -> str:
    value = overrides.get(name, get_defaults()[name])
    if not isinstance(value, str | int | Path) or not str(value).strip():
        raise UsageError(f"`{name}` is set, but names no directory.")
    if name == "out_dir" and is_url(value):
        raise UsageError("The output directory must be a local path, not a URL.")
    try:
        return _resolve_location(validate_location(str(value)), ".")
    except ValueError as error:
        raise UsageError(f"The data directory is invalid. {error}") from None


def get_output_directory(overrides: Mapping[str, Any]) -> Path:
    return Path(_resolve_directory("out_dir", overrides))


def _read_saved_settings(data_directory: str) -> Settings:
    path, saved = f"{data_directory}/{FILE_NAME}", read_settings_file(data_directory)
    for name in _DIRECTORY_SETTINGS:
        if name in saved:
            raise UsageError(f"{path} cannot set `{name}`. Give the directory to the command.")
    for name in _COMMAND_LINE_SETTINGS:
        if name in saved:
            raise UsageError(f"{path} cannot set `{name}`. Give it with --vars.")
    return saved


def _validate_settings(values: Mapping[Any, Any], origin: str, problems: list[str]) -> Settings:
    known, validated = get_defaults(), {}
    for name, value in values.items():
        if name in _JOB_COMMANDS:
            command = f"gridscore {_JOB_COMMANDS[name]}"
            problems.append(f"{origin}`{name}` is not a setting. Remove it, and run `{command}`.")
        elif name not in known:
            problems.append(
                f"{origin}unknown setting `{name}`.{format_suggestion(str(name), known)}"
            )
        elif name not in _DIRECTORY_SETTINGS:
            try:
                json_value = json.loads(json.dumps(value, default=str))
                validated[name] = _VALIDATORS.get(name, require_type_of(known[name]))(json_value)
            except (TypeError, ValueError) as error:
                displayed_value = "empty" if value is None else f"`{value}`"
                displayed_value = "invalid" if name in _SENSITIVE_SETTINGS else displayed_value
                problems.append(f"{origin}`{name}` is {displayed_value}. {error}")
    return validated


def _check_unmet_prices(settings: Settings) -> None:
    """Refuse an unmet price at which procuring nothing would beat every forecast."""
    met_prices = {
        "flexibility": settings["availability_price_gbp_per_mwh"]
        + settings["utilisation_price_gbp_per_mwh"],
        "curtailment": settings["curtailment_price_gbp_per_mwh"],
    }
    for kind, price in settings["unmet_price_gbp_per_mwh"].items():
        if price <= met_prices[kind]:
            raise UsageError(
                f"`unmet_price_gbp_per_mwh` is {price:g} for {kind}. It must be over "
                f"{met_prices[kind]:g}, the price of meeting the need, or buying never pays."
            )


def resolve(overrides: Mapping[str, Any]) -> Settings:
    """Return every setting, checked, as JSON values and with absolute paths."""
    directories = {name: _resolve_directory(name, overrides) for name in _DIRECTORY_SETTINGS}
    data_directory = directories["data_dir"]
    problems: list[str] = []
    saved = _validate_settings(_read_saved_settings(data_directory), f"{FILE_NAME}: ", problems)
    overridden = _validate_settings(overrides, "--vars: ", problems)
    if problems:
        raise UsageError("\n".join(problems))
    defaults = get_defaults()
    # Its validator turns each single value into a list.
    windows = _validate_settings({"decision_windows": defaults["decision_windows"]}, "", problems)
    resolved: Settings = defaults | windows | saved | overridden | directories
    _check_unmet_prices(resolved)
    base = "." if "table_paths" in overridden else data_directory
    paths = {name: _resolve_location(path, base) for name, path in resolved["table_paths"].items()}
    return resolved | {"table_paths": paths}
