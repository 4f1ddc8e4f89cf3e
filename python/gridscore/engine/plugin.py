"""The dbt-duckdb plugin: opens the working database and gives macros what SQL cannot do."""

import atexit
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from duckdb import DuckDBPyConnection

from gridscore import FORMAT_VERSION, __version__
from gridscore.engine import dbt_compat, delivery
from gridscore.engine.job import Job
from gridscore.engine.partitions import PartitionRunner
from gridscore.engine.session import Session, get_session_by_database
from gridscore.errors import GridscoreError
from gridscore.kernels import leakage
from gridscore.kernels.holiday_calendar import (
    get_easter_sunday,
    list_bank_holidays,
    list_weekend_days,
)
from gridscore.kernels.list_functions import sort_members
from gridscore.kernels.quantile_functions import order_by_level, pool_quantiles
from gridscore.kernels.recalibration import fit_shift_and_scale
from gridscore.kernels.sun import compute_clear_sky_ghi, compute_sun_elevation


def _get_or_open_session() -> Session:
    """Return the command's session or, under plain dbt, one that is opened from --vars."""
    if path := dbt_compat.get_flag("GRIDSCORE_DATABASE"):
        return get_session_by_database(path)
    is_full_refresh = bool(dbt_compat.get_flag("FULL_REFRESH"))
    try:
        session = Session(Job(settings=dbt_compat.get_vars(), is_full_refresh=is_full_refresh))
    except GridscoreError as error:
        # dbt prints a traceback for any exception but its own.
        raise dbt_compat.DbtRuntimeError(str(error)) from None
    session.is_plain_dbt = True
    atexit.register(session.__exit__)
    dbt_compat.set_flag("GRIDSCORE_DATABASE", str(session.workspace.database))
    return session


def _format_settings(session: Session) -> str:
    job = session.job.get_sql_parameters(dbt_compat.get_graph())
    return json.dumps(session.settings | {"job": job})


def _finish_build(session: Session, connection: DuckDBPyConnection) -> bool:
    session.graph = dbt_compat.get_graph()
    if session.is_plain_dbt:
        delivery.deliver(session, connection)
        if path := session.result.path:
            for line in [f"Published the marts to {path}", *session.result.warnings]:
                dbt_compat.log_info(line)
    return True


class Plugin(dbt_compat.BasePlugin):
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        session = _get_or_open_session()
        creds.path = str(session.workspace.database)
        config.update(session.get_database_config())

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        session = _get_or_open_session()
        conn.execute("set global TimeZone = 'UTC'")
        # It inlines every step under an aggregate, which swells the collapse's plan to megabytes.
        conn.execute("set global disabled_optimizers = 'partial_aggregate_pushdown'")
        # These commands connect, but run no model.
        if dbt_compat.get_flag("WHICH") not in ("compile", "debug", "generate", "list", "parse"):
            session.capture_errors(session.sources.create_views)(conn)

        def register(name: str, function: Callable[..., Any], *types: Any, **options: Any) -> None:
            conn.create_function(name, session.capture_errors(function), *types, **options)

        partitions = PartitionRunner(
            conn, session.cache, session.settings, session.spark, session.report_progress
        )
        # Each takes text, and is called from macros as gridscore_NAME.
        actions: dict[str, tuple[Callable[..., Any], int, str]] = {
            "settings": (partial(_format_settings, session), 0, "VARCHAR"),
            "version": (lambda: __version__, 0, "VARCHAR"),
            "format_version": (lambda: FORMAT_VERSION, 0, "INTEGER"),
            # The calling query occupies dbt's cursor, so this uses another.
            "finish_build": (partial(_finish_build, session, conn.cursor()), 0, "BOOLEAN"),
            "plan_partitions": (partitions.plan_partitions, 2, "INTEGER"),
            "run_partition_step": (partitions.run_partition_step, 1, "VARCHAR"),
            "finish_partitions": (partitions.finish_partitions, 1, "VARCHAR"),
        }
        for name, (action, argument_count, return_type) in actions.items():
            arguments = ["VARCHAR"] * argument_count
            register(f"gridscore_{name}", action, arguments, return_type, side_effects=True)
        register("sort_floats", sort_members, ["FLOAT[]"], "DOUBLE[]", type="arrow")
        register("sort_doubles", sort_members, ["DOUBLE[]"], "DOUBLE[]", type="arrow")
        register("list_bank_holidays", list_bank_holidays, ["VARCHAR", "BIGINT"], "DATE[]")
        register("list_weekend_days", list_weekend_days, ["VARCHAR", "BIGINT"], "DATE[]")
        register(
            "get_easter_sunday",
            get_easter_sunday,
            ["VARCHAR", "BIGINT"],
            "DATE",
            null_handling="special",
        )
        register(
            "compute_sun_elevation", compute_sun_elevation, ["DOUBLE"] * 3, "DOUBLE", type="arrow"
        )
        register(
            "compute_clear_sky_ghi", compute_clear_sky_ghi, ["DOUBLE"] * 4, "DOUBLE", type="arrow"
        )
        register(
            "order_by_level",
            order_by_level,
            ["STRUCT(level DOUBLE, quantile DOUBLE)[]"],
            "STRUCT(levels DOUBLE[], quantiles DOUBLE[],"
            " n_repeats BIGINT, n_conflicts BIGINT, n_falls BIGINT)",
            type="arrow",
        )
        register(
            "fit_shift_and_scale",
            fit_shift_and_scale,
            [
                "STRUCT(median_error DOUBLE, quantile_errors DOUBLE[], width DOUBLE,"
                " capacity_mw DOUBLE)[]",
                "INTEGER[]",
            ],
            "STRUCT(shift_unit VARCHAR, shift DOUBLE, scale DOUBLE,"
            " loss_before DOUBLE, loss_after DOUBLE)",
        )
        register(
            "detect_leakage",
            leakage.detect_leakage_in_lists,
            leakage.ARGUMENT_TYPES,
            leakage.RESULT_TYPE,
            type="arrow",
        )
        members = "STRUCT(levels DOUBLE[], quantiles DOUBLE[])[]"
        register("pool_quantiles", pool_quantiles, [members, "DOUBLE[]"], "DOUBLE[]", type="arrow")
