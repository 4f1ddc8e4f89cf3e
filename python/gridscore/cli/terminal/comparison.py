"""Render one pair's comparison: the conclusion, then its breakdowns."""

import shlex
from collections.abc import Sequence

from gridscore.api.head_to_head import Pair, read_comparison, read_scores
from gridscore.api.marts import Marts, Row
from gridscore.cli.terminal import tables
from gridscore.cli.terminal.escaping import escape_controls
from gridscore.cli.terminal.selection import WINDOW_HINT, read_data_notices, read_experiment_notices
from gridscore.cli.terminal.tables import Column
from gridscore.errors import GridscoreError, UsageError, format_suggestion
from gridscore.settings import get_definition

_SERIES_COUNT_PER_END = 5


def _validate_name(kind: str, name: str, choices: Sequence[str], note: str = "") -> None:
    if name not in choices:
        hint = format_suggestion(name, choices) or f" Choose from: {', '.join(choices)}."
        raise UsageError(f"No {kind} is named {name}.{hint} {note}".rstrip())


def _validate_pair(marts: Marts, pair: Pair) -> None:
    for name in (pair.experiment_name, pair.reference_name):
        _validate_name("experiment", name, marts.list_values("experiments", "experiment_name"))
    if pair.experiment_name == pair.reference_name:
        raise UsageError("Name two different experiments.")
    pooled = marts.read_rows("leaderboard", "distinct board, horizon_slice", fold_id="all")
    if not pooled:
        raise GridscoreError("There is nothing to compare: no leaderboard fold has a scored point.")
    _validate_name("board", pair.board, sorted({row["board"] for row in pooled}))
    horizon_slices = sorted({row["horizon_slice"] for row in pooled})
    _validate_name("horizon slice", pair.horizon_slice, horizon_slices, WINDOW_HINT)


def _format_breakdown(heading: str, rows: Sequence[Row], diagnostic: Sequence[str] = ()) -> str:
    labelled = [
        row
        | {
            "points": 100 * row["difference"],
            "better": (row["winner_name"] or "tie")
            + " (thin)" * row["is_thin"]
            + " (diagnostic)" * (row["label"] in diagnostic),
        }
        for row in rows
    ]
    columns = [
        Column(heading, "label"),
        Column("A", "score", ".3%"),
        Column("B", "reference_score", ".3%"),
        Column("A - B", "points", "+.3f"),
        Column("n", "n_points", ","),
        Column("Better", "better"),
    ]
    return tables.format_table(labelled, columns)


def _sort_by_labels(rows: list[Row], labels: Sequence[str]) -> list[Row]:
    return [row for label in labels for row in rows if row["label"] == label]


def _format_breakdowns(marts: Marts, scores: dict[str, list[Row]]) -> list[str]:
    leads = _sort_by_labels(scores["lead_band"], [*get_definition("lead_bands"), "other_leads"])
    populations = marts.read_rows("populations")
    population_names = [row["population"] for row in populations]
    by_population = _sort_by_labels(scores.get("population", []), population_names)
    diagnostic = [row["population"] for row in populations if row["is_diagnostic"]]

    series = sorted(scores["series"], key=lambda row: row["difference"])
    middle = slice(_SERIES_COUNT_PER_END, -_SERIES_COUNT_PER_END)
    omitted_count = len(series[middle])
    del series[middle]
    omission = f"\n{omitted_count} more series lie between the two halves." if omitted_count else ""
    return [
        _format_breakdown("Lead", leads),
        _format_breakdown("Population", by_population, diagnostic),
        _format_breakdown("Series", series) + omission,
    ]


def _suggest_window(marts: Marts, pair: Pair) -> str:
    """Return advice that names the first decision window in which the pair is ranked, if any."""
    keys = {name: value for name, value in vars(pair).items() if name != "horizon_slice"}
    compared = {row["horizon_slice"] for row in marts.read_rows("comparisons", **keys)}
    windows = [
        (row["window_number"], row["horizon_slice"])
        for row in marts.read_rows("leaderboard", "distinct window_number, horizon_slice")
        if row["window_number"] and row["horizon_slice"] in compared
    ]
    if not windows:
        return ""
    option = f"--horizon {shlex.quote(min(windows)[1])}"
    return f" To compare what each had issued by gate closure, pass {option}."


def render_comparison(marts: Marts, pair: Pair) -> str:
    _validate_pair(marts, pair)
    scores = read_scores(marts, pair)
    if not scores:
        raise GridscoreError(
            f"{pair.experiment_name} and {pair.reference_name} share no point with a capacity "
            f"on board {pair.board}, horizon {pair.horizon_slice}, in the leaderboard folds."
            + _suggest_window(marts, pair)
        )
    comparison = read_comparison(marts, pair)
    [overall] = scores["all"]
    conclusion = [
        comparison["headline"],
        comparison["detail"],
        comparison["caveat"],
        f"Board {pair.board}, horizon {pair.horizon_slice}: {overall['score']:.3%} against "
        f"{overall['reference_score']:.3%}, on {overall['n_points']:,} shared points.",
    ]
    names = [pair.experiment_name, pair.reference_name]
    notes = [
        f"A is {pair.experiment_name} and B is {pair.reference_name}. Lower is better.",
        "Differences are in points: 1% of capacity. The tables have no intervals.",
        *read_data_notices(marts),
    ]
    return "\n\n".join(
        [
            *map(escape_controls, read_experiment_notices(marts, names)),
            "\n".join(map(escape_controls, filter(None, conclusion))),
            *_format_breakdowns(marts, scores),
            "\n".join(map(escape_controls, notes)),
        ]
    )
