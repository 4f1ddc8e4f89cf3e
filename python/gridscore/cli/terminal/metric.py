"""Render one metric of every experiment, on its own points."""

from gridscore.api.marts import Marts, Row
from gridscore.cli.terminal import tables
from gridscore.cli.terminal.selection import (
    BoardSelection,
    read_data_notices,
    read_experiment_notices,
    validate_choice,
)
from gridscore.cli.terminal.tables import Column

_MART = "population_metrics"
_COLUMNS = [
    Column("Fold", "fold_id"),
    Column("Parameter", "metric_param"),
    Column("Experiment", "experiment_name"),
    Column("Value", "metric_value", ".5g"),
    Column("Points", "n_points", ",d"),
    Column("Status", "status"),
]
_CAVEAT = (
    "Means over series, on each experiment's own points. Skipping hard days would bias one, "
    "so they have no ranks."
)


def _read_board_rows(marts: Marts, keys: dict[str, str]) -> list[Row]:
    rows = [row for row in marts.read_rows(_MART, **keys) if row["time_series_id"] is None]
    if not rows:
        for column, value in keys.items():
            if choices := marts.list_values(_MART, column):
                validate_choice(column, value, choices)
    return sorted(
        rows, key=lambda row: (row["fold_id"], row["metric_param"], row["experiment_name"])
    )


def render_metric(
    marts: Marts, metric_name: str, selection: BoardSelection, output_format: str
) -> str:
    keys = {"metric_name": metric_name, **vars(selection)}
    # These means are never pooled over folds, so each fold is listed.
    if selection.fold_id in (None, "all"):
        del keys["fold_id"]
    rows = _read_board_rows(marts, keys)
    notes = [_CAVEAT if rows else "No scored point has this metric here."]
    notes += read_experiment_notices(marts, {row["experiment_name"] for row in rows})
    notes += read_data_notices(marts)
    if output_format in ("csv", "json"):
        return tables.format_data(rows, notes, output_format)
    heading = (
        f"{metric_name}: board {selection.board}, horizon {selection.horizon_slice}, "
        f"population {selection.population}"
    )
    return tables.format_report(heading, rows, _COLUMNS, notes, output_format)
