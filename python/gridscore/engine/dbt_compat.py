"""Every use of dbt's Python internals. No other module imports dbt."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any
from unittest.mock import patch

import jinja2
import yaml

from gridscore import PROJECT_DIR
from gridscore.engine.graph import Failure, Graph, Node, RunResult
from gridscore.ingest.settings_file import parse_settings_yaml


@contextmanager
def _isolate_environment() -> Iterator[None]:
    """Hide DBT_* variables and `.env` files, which configure the user's own dbt projects."""
    forced = {"PYTHON_DOTENV_DISABLED": "1", "DO_NOT_TRACK": "1"}
    names = [name for name in os.environ if name.startswith("DBT_") or name in forced]
    saved = {name: os.environ.pop(name) for name in names}
    os.environ.update(forced)
    try:
        yield
    finally:
        for name in forced:
            del os.environ[name]
        os.environ.update(saved)


# Importing dbt loads `.env` and reads the environment.
with _isolate_environment():
    import parsedatetime
    from dbt import compilation, selected_resources
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.adapters.duckdb.plugins import BasePlugin as BasePlugin
    from dbt.adapters.factory import get_adapter_by_type
    from dbt.cli.main import dbtRunner
    from dbt.contracts.graph.manifest import Manifest as Manifest
    from dbt.contracts.graph.nodes import SeedNode
    from dbt.events.types import JinjaLogInfo
    from dbt.flags import get_flags
    from dbt_common.clients import jinja
    from dbt_common.events.functions import fire_event
    from dbt_common.exceptions import DbtRuntimeError as DbtRuntimeError
    from dbt_common.invocation import get_invocation_id

# dbt keeps its flags, adapters and logger in module globals.
_INVOCATION_LOCK = threading.Lock()


def _prepend_ctes(sql: str, ctes: list[Any]) -> str:
    if not ctes:
        return sql
    return f"with {', '.join(cte.sql for cte in ctes)}\nselect * from (\n{sql}\n)"


_compiled_templates: dict[tuple[type, str], CodeType] = {}


def _compile_template(environment: jinja2.Environment, source: str) -> CodeType:
    key = (type(environment), source)
    if key not in _compiled_templates:
        _compiled_templates[key] = jinja2.Environment.compile(environment, source)
    return _compiled_templates[key]


@contextmanager
def _replace_slow_functions() -> Iterator[None]:
    """Save a fifth of a small build. Plain dbt gives the same results without this.

    dbt parses a whole model to insert its ephemeral parents, compiles the patterns of a date
    parser for each query's result, compiles a template each time that it renders it, and copies
    every macro for each argument of a test.
    """
    with (
        patch.object(compilation, "inject_ctes_into_sql", _prepend_ctes),
        patch.object(parsedatetime, "Constants", cache(parsedatetime.Constants)),
        patch.object(jinja.MacroFuzzEnvironment, "compile", _compile_template),
        patch.object(
            jinja.NativeSandboxTemplate, "new_context", jinja.MacroFuzzTemplate.new_context
        ),
    ):
        yield


def _invoke(
    command: Sequence[str],
    dbt_directory: Path,
    target: str,
    manifest: Manifest | None = None,
    callbacks: list[Callable[[Any], None]] | None = None,
    database: str | None = None,
) -> Any:
    arguments = [
        *command,
        *("--project-dir", str(PROJECT_DIR), "--profiles-dir", str(PROJECT_DIR)),
        *("--target-path", str(dbt_directory / "target")),
        *("--log-path", str(dbt_directory / "logs")),
        *("--target", target, "--no-write-json", "--no-use-colors", "--log-level-file", "info"),
    ]
    with _INVOCATION_LOCK, _isolate_environment(), _replace_slow_functions():
        try:
            # Keyword arguments become flags.
            invocation = dbtRunner(manifest, callbacks).invoke(
                arguments, gridscore_database=database
            )
        finally:
            # dbt-duckdb would keep the working database open until the process ends.
            if DuckDBConnectionManager._ENV is not None:
                DuckDBConnectionManager._ENV.close()
            DuckDBConnectionManager.close_all_connections()
    if invocation.exception:
        raise invocation.exception
    return invocation.result


def parse_project(dbt_directory: Path, target: str = "duckdb") -> Manifest:
    """Parse the project. dbt writes only inside `dbt_directory`."""
    manifest: Manifest = _invoke(["parse", "--quiet"], dbt_directory, target)
    return manifest


def relocate_manifest(manifest: Manifest, project_directory: str) -> Manifest:
    """Replace the absolute paths in a manifest."""
    # Only partial parsing reads these.
    manifest.files.clear()
    for node in manifest.nodes.values():
        if isinstance(node, SeedNode):
            node.root_path = project_directory
    return manifest


def run_nodes(
    command: Sequence[str],
    dbt_directory: Path,
    *,
    target: str = "duckdb",
    manifest: Manifest | None = None,
    database: str | None = None,
    on_node_start: Callable[[str, int, int], None] | None = None,
) -> RunResult:
    """Run `dbt build` or `dbt run`. The plugin reads `database` as the flag GRIDSCORE_DATABASE.

    `on_node_start` receives the node's name, the count of nodes before it, and the total.
    """

    def handle_event(event: Any) -> None:
        if on_node_start and event.info.name == "LogStartLine":
            on_node_start(event.data.node_info.node_name, event.data.index - 1, event.data.total)

    results = _invoke(command, dbt_directory, target, manifest, [handle_event], database).results
    failures = [
        Failure(
            each.node.name,
            str(each.message),
            each.node.compiled_code if each.status == "fail" else None,
        )
        for each in results
        if each.status in ("error", "fail")
    ]
    return RunResult(len(results), failures)


def set_flag(name: str, value: str) -> None:
    object.__setattr__(get_flags(), name, value)


def get_flag(name: str) -> Any:
    """Return an option of the running invocation, such as VARS or WHICH, or None."""
    return getattr(get_flags(), name, None)


def get_vars() -> dict[str, Any]:
    """Return --vars, parsed again from the command line, as dbt reads the name 1.10 as 1.1."""
    parsed: dict[str, Any] = get_flag("VARS")
    for argument in reversed(sys.argv):
        with suppress(yaml.YAMLError, ValueError):
            if yaml.safe_load(text := argument.removeprefix("--vars=")) == parsed:
                return parse_settings_yaml(text, "--vars")
    return parsed


def get_graph() -> Graph:
    """Return the running invocation's models, seeds and data tests."""
    manifest: Any = get_adapter_by_type("duckdb").get_macro_resolver()
    nodes = {
        node_id: Node(
            name=node.name,
            kind=str(node.resource_type),
            parent_ids=tuple(node.depends_on_nodes),
            description=node.description,
            is_mart=node.resource_type == "model" and "mart" in node.tags,
            is_ephemeral=node.is_ephemeral,
        )
        for node_id, node in manifest.nodes.items()
        if node.package_name == "gridscore" and node.resource_type in ("model", "seed", "test")
    }
    selected_ids = frozenset(selected_resources.SELECTED_RESOURCES) & nodes.keys()
    return Graph(nodes, frozenset(selected_ids), get_invocation_id())


def log_info(message: str) -> None:
    """Write a line to dbt's log."""
    fire_event(JinjaLogInfo(msg=message))
