"""Read one contrast's rows of the marts, and format their numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from gridscore.api.marts import Marts, Row, quote_literal
from gridscore.cli.terminal.costs import read_costs


@dataclass(frozen=True)
class Contrast:
    # Its row of adoption_verdicts, with verdict_findings.
    verdict: Row
    conditions: list[Row]
    differences: list[Row]
    log: list[Row]
    # The two arms' rows of protocol_scores for groups.
    scores: list[Row]
    # Their rows of cost_savings, and of avoidable_curtailment for the group.
    costs: list[Row]
    curtailment: list[Row]

    @classmethod
    def from_marts(cls, marts: Marts, verdict: Row) -> Contrast:
        name = verdict["contrast_name"]
        names = [verdict["treatment"], verdict["reference"]]
        arms = ", ".join(map(quote_literal, names))

        def read_arm_rows(mart: str, condition: str) -> list[Row]:
            if not marts.is_published(mart):
                return []
            return marts.run_query(
                f"from {marts.get_relation(mart)} where experiment_name in ({arms}) and {condition}"
            )

        return cls(
            verdict | marts.read_rows("verdict_findings", contrast_name=name)[0],
            conditions=marts.read_rows("adoption_conditions", contrast_name=name),
            differences=marts.read_rows("contrast_differences", contrast_name=name),
            log=marts.read_rows("adoption_log", contrast_name=name),
            scores=read_arm_rows("protocol_scores", "period = 'scored' and time_series_id is null"),
            costs=read_costs(marts, names) if marts.is_published("cost_savings") else [],
            curtailment=read_arm_rows("avoidable_curtailment", "time_series_id is null"),
        )

    def select_differences(self, **equal_to: Any) -> list[Row]:
        return [_add_formatted_values(row) for row in _filter_rows(self.differences, **equal_to)]


def _filter_rows(rows: Iterable[Row], **equal_to: Any) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in equal_to.items())]


def format_interval(low: float | None, high: float | None, sign: str = "+") -> str | None:
    return None if low is None else f"{low:{sign}.3f} to {high:{sign}.3f}"


def format_group(row: Row) -> str:
    return (row["series_group"] or "targets") + (f" ({row['caveat']})" if row["caveat"] else "")


def format_count(row: Row) -> str:
    return f"{row['n_points']:,}" + (" (thin)" if row["is_thin"] else "")


def _add_formatted_values(row: Row) -> Row:
    """Add the formatted table values to a row of contrast_differences."""
    formatted = {
        "group": format_group(row),
        "count": format_count(row),
        "interval": format_interval(row["ci_low"], row["ci_high"]),
    }
    for side in ("arm", "other"):
        bounds = row[f"{side}_ci_low"], row[f"{side}_ci_high"]
        formatted[f"{side}_interval"] = format_interval(*bounds, sign="")
    if row["status"] == "not_fitted":
        return (
            row
            | formatted
            | {"arm": None, "other": None, "months": None, "difference": "not fitted"}
        )
    for side, sign in (("arm", ""), ("other", ""), ("difference", "+")):
        formatted[side] = f"{row[f'{side}_points']:{sign}.3f} ({row[f'{side}_mw']:{sign}.3f})"
    span = f"{row['first_month']:%Y-%m} to {row['last_month']:%Y-%m}"
    return row | formatted | {"months": f"{row['n_months']}, {span}"}
