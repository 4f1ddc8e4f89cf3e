"""The columns of a forecast row that settings or its other columns supply."""

from statistics import NormalDist

from duckdb import DuckDBPyRelation, Expression, col, fn, lit, sql_expr, when

from gridscore.ingest.fields import get_experiment_name, get_field
from gridscore.ingest.layout import Layout
from gridscore.ingest.tables import normalise_name
from gridscore.ingest.units import get_series_step
from gridscore.settings import get_definition


def get_forecast_columns(layout: Layout) -> dict[str, Expression]:
    """Return the times, the experiment, `n_input_rows` and `is_unaltered`."""
    columns = _get_times(layout)
    if "experiment_name" not in layout.types:
        columns["experiment_name"] = get_experiment_name(layout)
    columns["n_input_rows"] = when(col("is_first_value")).then(col("n_rows")).otherwise(0)

    # Whether the id and level are as the file has them, as they must be to be scored in place.
    is_unaltered = lit(True)
    if layout.types["time_series_id"] == "VARCHAR":
        is_unaltered &= get_field("time_series_id") == col("time_series_id_value")
    if layout.types.get("quantile_level") == "DOUBLE":
        is_unaltered &= sql_expr(
            "quantile_level_field is not distinct from round_level(quantile_level_value)"
        )
    return columns | {"is_unaltered": is_unaltered}


def _get_times(layout: Layout) -> dict[str, Expression]:
    origin, valid_time = col("power_fcst_init_time_value"), col("valid_time_value")
    if "lead_hours" in layout.types:
        # An invalid lead gives no time, and its rule reports it.
        hours = when(col("lead_hours_rule").is_null()).then(col("lead_hours_value")).otherwise(None)
        lead = fn("to_seconds", fn("round", hours * 3600))
        if "valid_time" in layout.types:
            origin = valid_time - lead
        else:
            valid_time = origin + lead
    if layout.options.shift_seconds:
        shift = fn("to_seconds", get_series_step(layout.options.shift_seconds))
        valid_time += shift
        if has_cutoff(layout):
            origin += shift
    if (lead_hours := layout.options.assumed_lead_hours) is not None:
        origin = valid_time - fn("to_seconds", round(lead_hours * 3600))
    return {"power_fcst_init_time": origin, "valid_time": valid_time}


def has_cutoff(layout: Layout) -> bool:
    """Nixtla's `cutoff` labels the last period that the model saw, as `ds` labels any other."""
    index = layout.indices.get("power_fcst_init_time")
    return index is not None and normalise_name(layout.header.names[index]) == "cutoff"


def expand_normal(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    """Replace each mean and `stdev` with the normal distribution's delivery quantiles."""
    levels = [percent / 100 for percent in get_definition("delivery_percents")]
    deviates = [NormalDist().inv_cdf(level) for level in levels]
    is_first = fn("unnest", lit([True] + [False] * (len(levels) - 1)))
    return rows.with_columns(
        quantile_level=fn("unnest", lit(levels).cast("DOUBLE[]")),
        deviate=fn("unnest", lit(deviates).cast("DOUBLE[]")),
        is_first=is_first,
    ).select(
        sql_expr("""
            * exclude (deviate, is_first) replace (
                power_fcst + deviate * stdev as power_fcst,
                if(is_first, cast(power_fcst as double), null) as given_mean,
                if(is_first, n_input_rows, 0) as n_input_rows
            )
        """)
    )
