"""The linter's stubs for the macros that return data rather than SQL.

sqlfluff silently skips a model that it cannot render, such as one that counts up to a name.
"""

from pathlib import Path
from typing import Any

import yaml

_PROJECT = Path(__file__).resolve().parents[2] / "dbt_project.yml"
# sqlfluff imports this again for every file, so the faster loader matters.
_VARS = yaml.load(_PROJECT.read_bytes(), yaml.CSafeLoader)["vars"]


def get_setting(name: str) -> Any:
    return _VARS[name]


def get_definition(name: str) -> Any:
    return _VARS["definitions"][name]


def get_diagnostic_parameter(name: str) -> Any:
    return get_definition("diagnostics")[name]


def list_producers(field: str, values: list[str]) -> list[str]:
    return ["climatology"]


def list_metrics() -> list[dict[str, str]]:
    return []


def get_settings() -> dict[str, Any]:
    return {}


def get_population_bits() -> dict[str, int]:
    return {"winter": 1}


def get_headline_metrics() -> dict[str, str]:
    return {"mae": "absolute_error"}


def get_run_sums() -> dict[str, str]:
    return {"n_steps": "count(*)"}
