"""Render one leaderboard, with its findings."""

import textwrap

from gridscore import RANKED_METRICS
from gridscore.api.marts import Marts, Row
from gridscore.api.ranking import METRIC_LABELS, resolve_rank_metric
from gridscore.cli.terminal import tables
from gridscore.cli.terminal.escaping import escape_controls
from gridscore.cli.terminal.selection import (
    BoardSelection,
    get_default_fold,
    read_data_notices,
    read_experiment_notices,
    validate_choice,
)
from gridscore.cli.terminal.tables import Column

_CONFIDENCE_SET_MARKER = "(=)"
_MAX_BUILD_BOARDS = 5
_SUMMARY_WIDTH = 100


def _list_columns(metric_name: str) -> list[Column]:
    """Return the table's columns. The rank's metric comes first, with its skill."""
    scores = {
        name: Column(label, name, ".3%" if name == "ntwcrps" else ".2%")
        for name, label in METRIC_LABELS.items()
    }
    return [
        Column("Rank", f"rank_{RANKED_METRICS[metric_name]}", "d"),
        Column("Experiment", "label"),
        scores.pop(metric_name),
        Column("Skill", "skill", ">"),
        *scores.values(),
        Column("Spread", "spread_skill_ratio", ".2f"),
        Column("Above p95", "exceedance_rate_p95", ".1%"),
        Column("Expected", "exceedance_rate_p95_reference", ".1%"),
    ]


def _format_legend(metric_name: str, rows: list[Row]) -> list[str]:
    label = METRIC_LABELS[metric_name]
    legend = [
        f"Ranked by {label}. Errors are shares of capacity. "
        f"Skill is the {label} gained on manual_heuristic.",
        "A calibrated forecast has a spread of 1, and is above its p95 as often as expected.",
    ]
    if any(row[f"in_confidence_set_{RANKED_METRICS[metric_name]}"] for row in rows):
        legend.append(
            f"{_CONFIDENCE_SET_MARKER} Could be the best by {label} "
            "(90% confidence, allowing for every rival)."
        )
    return legend


def _explain_empty_board(marts: Marts, keys: dict[str, str]) -> str:
    if not marts.list_values("leaderboard", "board"):
        return (
            "The leaderboard is empty: no eligible series has a scored point outside `live`. "
            "The marts data_issues and series_eligibility say why."
        )
    populations = marts.read_rows("populations", population=keys["population"])
    if populations and not populations[0]["is_available"]:
        return (
            f"The population {keys['population']} is unavailable: "
            f"it needs {populations[0]['required_input']}."
        )
    for column, value in keys.items():
        mart = "populations" if column == "population" else "leaderboard"
        validate_choice(column, value, marts.list_values(mart, column))
    return "No shared point lies in this board, fold, horizon and population together."


def _format_heading(summary: Row) -> str:
    heading = (
        "Board {board}, fold {fold_id}, horizon {horizon_slice}, population {population}: "
        "{n_points:,} shared points of {n_series:,} series"
    )
    if summary["n_zero_capacity_series"]:
        heading += " ({n_zero_capacity_series:,} with no capacity, left out of the errors)"
    return heading.format_map(summary)


def _label_row(row: Row, short_name: str) -> Row:
    label = str(row["experiment_name"]) + (" (baseline)" if row["is_baseline"] else "")
    label += " (suspected leakage)" if row["is_leakage_suspected"] else ""
    label += " (assumed origins)" if row["is_origin_assumed"] else ""
    label += f" {_CONFIDENCE_SET_MARKER}" if row[f"in_confidence_set_{short_name}"] else ""
    skill = row[f"{short_name}_skill"]
    if skill is not None:
        skill = "<-999%" if skill < -9.99 else f"{skill:+.1%}"
    return row | {"label": label, "skill": skill}


def _format_summary(summary: Row, output_format: str = "table") -> str:
    if output_format == "markdown":
        return tables.escape_markdown_text(summary["summary"])
    text = escape_controls(summary["summary"])
    return textwrap.fill(text, _SUMMARY_WIDTH, break_long_words=False, break_on_hyphens=False)


def _read_board(marts: Marts, summary: Row) -> tuple[list[Row], list[str]]:
    """Return the rows of the board that `summary` describes, in rank order, and its notes."""
    keys = {column: summary[column] for column in vars(BoardSelection())}
    metric_name, short_name = summary["metric_name"], RANKED_METRICS[summary["metric_name"]]
    rows = sorted(
        marts.read_rows("leaderboard", **keys),
        key=lambda row: (
            row[metric_name] is None,
            row[f"rank_{short_name}"] or 0,
            row["experiment_name"],
        ),
    )
    notes = [
        f"{row['experiment_name']} has no rank: {row['unranked_reason']}."
        for row in marts.read_rows("leaderboard_findings", **keys)
        if row["unranked_reason"]
    ]
    if window := rows[0]["window_description"]:
        notes.append(f"The window {summary['horizon_slice']} is {window}, local time.")
    return rows, notes + summary["notes"]


def _read_notices(marts: Marts, rows: list[Row]) -> list[str]:
    names = {row["experiment_name"] for row in rows}
    return read_experiment_notices(marts, names) + read_data_notices(marts)


def _format_board(summary: Row, rows: list[Row], notes: list[str], output_format: str) -> str:
    metric_name = summary["metric_name"]
    labelled = [_label_row(row, RANKED_METRICS[metric_name]) for row in rows]
    columns = _list_columns(metric_name)
    return tables.format_report(_format_heading(summary), labelled, columns, notes, output_format)


def render_leaderboard(
    marts: Marts, selection: BoardSelection, output_format: str, rank_by: str | None = None
) -> str:
    fold_id = selection.fold_id or get_default_fold(marts.list_values("leaderboard", "fold_id"))
    keys = vars(selection) | {"fold_id": fold_id}
    metric_name = resolve_rank_metric(marts, rank_by)
    summaries = marts.read_rows("leaderboard_summaries", **keys, metric_name=metric_name)
    rows, notes = (
        _read_board(marts, summaries[0]) if summaries else ([], [_explain_empty_board(marts, keys)])
    )
    notes += _read_notices(marts, rows)
    if output_format in ("csv", "json"):
        return tables.format_data(rows, notes, output_format)
    if not summaries:
        return tables.format_report("", [], [], notes, output_format)
    notes = _format_legend(metric_name, rows) + notes
    board = _format_board(summaries[0], rows, notes, output_format)
    return f"{_format_summary(summaries[0], output_format)}\n\n{board}"


def render_headline(marts: Marts) -> str:
    """Return the main board's summary, and the boards that it comes from."""
    fold_id = get_default_fold(marts.list_values("leaderboard", "fold_id"))
    metric_name = resolve_rank_metric(marts)
    summaries = {
        (row["board"], row["horizon_slice"]): row
        for row in marts.read_rows(
            "leaderboard_summaries", fold_id=fold_id, population="all", metric_name=metric_name
        )
    }
    if not (main := summaries.get(("all", "all"))):
        return render_leaderboard(marts, BoardSelection(), "table")
    parts, shown, all_rows = [], [main], []
    if main["outcome"] == "by_type":
        parts.append(_format_summary(main))
        shown = [
            row for (_, name), row in summaries.items() if name == "all" and row["best_experiment"]
        ]
    for summary in shown[:_MAX_BUILD_BOARDS]:
        source = summaries[summary["board"], summary["source_horizon_slice"]]
        rows, notes = _read_board(marts, source)
        all_rows += rows
        parts += [_format_summary(summary), _format_board(source, rows, notes, "table").rstrip()]
    notes = _format_legend(metric_name, all_rows) + _read_notices(marts, all_rows)
    if len(shown) > _MAX_BUILD_BOARDS:
        notes.append("`gridscore show --board TYPE` prints each of the other boards.")
    return "\n\n".join([*parts, "\n".join(map(escape_controls, notes))])
