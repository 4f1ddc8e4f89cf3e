"""Render total costs and net savings, each table with its period, priced share and prices."""

from collections.abc import Collection
from itertools import groupby

from gridscore.api.marts import Marts, Row
from gridscore.cli.terminal import tables
from gridscore.cli.terminal.selection import read_data_notices, validate_choice
from gridscore.cli.terminal.tables import Column

_COLUMNS = [
    Column("Experiment", "experiment_name"),
    Column("Total cost, £", "total_cost_gbp", ",.0f"),
    Column("Net saving, £", "net_saving_gbp", "z,.0f"),
    Column("95% interval", "interval", ""),
    Column("Finding", "outcome"),
    Column("Level", "procurement_level", ".2f"),
    Column("Unmet MWh", "unmet_mwh", ",.2f"),
    Column("Saving at the same risk, £", "same_risk_saving_gbp", "z,.0f"),
]
_LEGEND = (
    "Savings are against manual_heuristic. A total cost includes the price of unmet need. "
    "The saving at the same risk does not, and uses hindsight."
)
_EMPTY_MESSAGE = "Nothing was priced: no experiment is ranked in the first decision window."


def read_costs(marts: Marts, names: Collection[str] | None = None) -> list[Row]:
    """Return the rows of cost_savings with their findings, for all experiments or for `names`."""
    rows = marts.run_query(
        f"from {marts.get_relation('cost_savings')} as savings"
        f" inner join {marts.get_relation('cost_findings')} as findings"
        " using (experiment_name, fold_id, kind)"
        " order by fold_id, kind desc, total_cost_gbp, experiment_name"
    )
    return [row for row in rows if names is None or row["experiment_name"] in names]


def _format_interval(row: Row) -> str | None:
    if row["outcome"] in (None, "unchanged") or row["net_saving_ci_low"] is None:
        return None
    return f"{row['net_saving_ci_low']:z,.0f} to {row['net_saving_ci_high']:z,.0f}"


def format_costs(rows: list[Row], output_format: str) -> list[str]:
    """Return a table for each fold and kind in `rows`, and then the legend."""
    sections = []
    for (fold_id, kind), group in groupby(rows, lambda row: (row["fold_id"], row["kind"])):
        shown = [row | {"interval": _format_interval(row)} for row in group]
        notes = [f"{row['experiment_name']}: {row['caveats']}" for row in shown if row["caveats"]]
        heading = f"{kind.capitalize()}, fold {fold_id}. {shown[0]['basis']}"
        sections.append(
            tables.format_report(heading, shown, _COLUMNS, notes, output_format).strip()
        )
    escape = tables.escape_markdown_text if output_format == "markdown" else str
    return [*sections, escape(_LEGEND)] if sections else []


def render_costs(marts: Marts, fold_id: str | None, output_format: str) -> str:
    rows = read_costs(marts)
    # Costs are never pooled over folds, so each fold is listed.
    if rows and fold_id not in (None, "all"):
        validate_choice("fold_id", fold_id, {row["fold_id"] for row in rows})
        rows = [row for row in rows if row["fold_id"] == fold_id]
    notes = [_EMPTY_MESSAGE] * (not rows) + read_data_notices(marts)
    if output_format in ("csv", "json"):
        return tables.format_data(rows, notes, output_format)
    footer = tables.format_report("", [], [], notes, output_format)
    return "\n\n".join([*format_costs(rows, output_format), footer]).rstrip()
