"""Render the diagnoses of every experiment, or of one at each horizon and on each board."""

import textwrap

from gridscore.api.marts import Marts, Row
from gridscore.cli.terminal import tables
from gridscore.cli.terminal.escaping import escape_controls
from gridscore.cli.terminal.selection import (
    BoardSelection,
    get_default_fold,
    read_data_notices,
    validate_choice,
)
from gridscore.cli.terminal.tables import Column

_MAX_SUMMARY_ROWS = 30
_HORIZON_ORDER = ["all", "intraday", "day_ahead", "short_medium_range", "extended_range"]
_EMPTY_MESSAGE = (
    "There is nothing to diagnose: no eligible series has a scored point. "
    "The marts data_issues and series_eligibility say why."
)


def _filter_rows(rows: list[Row], **equal_to: str) -> list[Row]:
    """Filter one column at a time, so that an error lists the choices that remain."""
    for column, value in equal_to.items():
        validate_choice(column, value, {row[column] for row in rows})
        rows = [row for row in rows if row[column] == value]
    return rows


def _format_section(heading: str, rows: list[Row], label_column: str) -> str:
    lines = [escape_controls(heading)]
    for row in rows:
        details = f"{row['evidence']} {row['advice'] or ''}"
        lines.append(f"\n{escape_controls(row[label_column])}: {row['diagnosis']}")
        lines += textwrap.wrap(details, 88, initial_indent="  ", subsequent_indent="  ")
    return "\n".join(lines)


def render_summary(marts: Marts) -> str | None:
    """Return one line per experiment, for the end of a build."""
    rows = marts.read_rows("diagnoses", board="all", horizon_slice="all")
    if not rows:
        return None
    rows = _filter_rows(rows, fold_id=get_default_fold({row["fold_id"] for row in rows}))
    columns = [
        Column("Experiment", "experiment_name"),
        Column("Diagnosis", "diagnosis"),
        Column("Inflation repairs it", "inflation_repairs"),
    ]
    omitted_count = len(rows) - _MAX_SUMMARY_ROWS
    omission = f"the other {omitted_count} and " if omitted_count > 0 else ""
    table = tables.format_table(rows[:_MAX_SUMMARY_ROWS], columns)
    return f"{table}\n\n`gridscore diagnose` gives {omission}the evidence."


def render_diagnoses(marts: Marts, name: str | None, selection: BoardSelection) -> str:
    keys = "experiment_name, fold_id, board, horizon_slice"
    rows = marts.run_query(
        f"select {keys}, diagnosis, evidence, advice"
        f" from {marts.get_relation('diagnoses')} as diagnoses"
        f" inner join {marts.get_relation('diagnosis_findings')} as findings"
        f" using ({keys}) order by {keys}"
    )
    if not rows:
        return _EMPTY_MESSAGE
    board, horizon = selection.board, selection.horizon_slice
    if name is not None:
        rows = _filter_rows(rows, experiment_name=name)
    fold = selection.fold_id or get_default_fold({row["fold_id"] for row in rows})
    rows = _filter_rows(rows, fold_id=fold)
    selected = _filter_rows(rows, board=board, horizon_slice=horizon)

    if name is None:
        heading = f"Board {board}, fold {fold}, horizon {horizon}"
        sections = [_format_section(heading, selected, "experiment_name")]
    else:
        by_horizon = _filter_rows(rows, board=board) if horizon == "all" else selected
        by_horizon.sort(key=lambda row: _HORIZON_ORDER.index(row["horizon_slice"]))
        heading = f"{name} by horizon (board {board}, fold {fold})"
        sections = [_format_section(heading, by_horizon, "horizon_slice")]
        by_board = [
            row for row in _filter_rows(rows, horizon_slice=horizon) if row["board"] != "all"
        ]
        if board == "all" and len(by_board) > 1:
            heading = f"{name} by board (horizon {horizon})"
            sections.append(_format_section(heading, by_board, "board"))
    return "\n\n".join([*sections, *map(escape_controls, read_data_notices(marts))])
