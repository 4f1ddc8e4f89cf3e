"""A final test's scores beside validation, and the record of earlier reads."""

from typing import Any

from gridscore.cli.terminal import tables
from gridscore.cli.terminal.tables import Column
from gridscore.engine.final_test_record import History

_SCORE_COLUMNS = [
    Column("Experiment", "experiment_name"),
    Column("Window", "window_name"),
    Column("Scope", "evaluation_scope"),
    Column("NMAE", "nmae", ".2%"),
    Column("nCRPS", "ncrps", ".2%"),
    Column("ntwCRPS", "ntwcrps", ".3%"),
    Column("Series", "n_series", ","),
    Column("Points", "n_points", ","),
]
_READ_COLUMNS = [Column("Read at (UTC)", "read_at"), *_SCORE_COLUMNS[:2], _SCORE_COLUMNS[3]]
_CHECK_COLUMNS = [
    Column("Check", "check_name"),
    Column("Group", "series_group"),
    Column("Slice", "slice"),
    Column("Gain", "measured", "+.3f"),
    Column("Bound", "bound", "+.3f"),
    Column("Result", "result"),
    Column("Months", "n_months", ","),
    Column("Note", "caveat"),
]


def render(history: History) -> str:
    reads = history.reads
    all_scores = [
        score | {"read_at": read["read_at"]}
        for read in reads
        for score in read["scores"]
        if score["evaluation_scope"] == "ad_hoc"
    ]
    times = "once" if len(reads) == 1 else f"{len(reads)} times"
    paragraphs = [
        tables.format_table(reads[-1]["scores"], _SCORE_COLUMNS),
        f"The reserved data has now been read {times}. Report this score; never choose by it.",
        tables.format_table(all_scores, _READ_COLUMNS),
    ]
    if history.monitored_months:
        paragraphs.append(
            f"These reserved months were seen in monitoring, as they have had `live` forecasts: "
            f"{', '.join(history.monitored_months)}.\n"
            "If that influenced the choice of champion, its score there is optimistic."
        )
    return "\n\n".join(paragraphs)


def render_holdout_checks(checks: list[dict[str, Any]]) -> str:
    if not checks:
        return "Nothing was checked: the two share no reserved point in a deciding group."
    return (
        f"{tables.format_table(checks, _CHECK_COLUMNS)}\n\n"
        "Gains are in points of quantile CRPS. For shrinkage, the gain is its 90% upper bound and\n"
        "the bound is half the gain in the same months of the scored period.\n"
        f"{checks[0]['advice']}"
    )
