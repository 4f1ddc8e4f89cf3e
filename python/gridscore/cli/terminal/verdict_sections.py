"""The sections of a verdict's report. Each returns its paragraphs, or none if it has no rows."""

from collections import defaultdict
from collections.abc import Callable

from gridscore.api.marts import Row
from gridscore.cli.terminal import tables
from gridscore.cli.terminal.contrast import Contrast, format_count, format_group, format_interval
from gridscore.cli.terminal.costs import format_costs
from gridscore.cli.terminal.tables import Column, escape_markdown_text

_HEADLINE_FILTER = {"slice": "days_1_10", "metric_name": "quantile_crps"}
_CONTRAST_FILTER = {"role": "reference", "period": "scored"}

_GROUP = Column("Group", "group")
_SERIES = Column("Series", "time_series_id")
_SLICE = Column("Slice", "slice")
_METRIC = Column("Metric", "metric_name")
_OTHER = Column("Against", "other_name")
_COUNT = Column("Periods", "count", "")
_INTERVAL = Column("95% interval", "interval", "")
_COMPARISON = [
    Column("Score (MW)", "arm", ""),
    Column("Other's (MW)", "other", ""),
    Column("Difference (MW)", "difference", ""),
    _INTERVAL,
    _COUNT,
]
_POOLED = [*_COMPARISON, Column("Series", "n_series", ","), Column("Months", "months")]


def _format_section(
    title: str, rows: list[Row], columns: list[Column], note: str = ""
) -> list[str]:
    return [f"## {title}", note, tables.format_markdown(rows, columns)] if rows else []


def _format_summary(contrast: Contrast) -> list[str]:
    verdict = contrast.verdict
    return [
        f"{escape_markdown_text(verdict['reason'])} {verdict['caveats']}".rstrip(),
        f"{escape_markdown_text(verdict['treatment'])} versus "
        f"{escape_markdown_text(verdict['reference'])}, "
        f"scored under {verdict['protocol_version']}, in the tier {verdict['tier']}. "
        f"The verdict rests on the leads {verdict['lead_band'] or '(none)'}. "
        "Scores are quantile CRPS in points, 1% of effective capacity, unless a table says "
        "otherwise. A negative difference is better.",
    ]


def _format_gain(contrast: Contrast) -> list[str]:
    verdict = contrast.verdict
    if not verdict["n_points"]:
        return ["The arms share no point that the protocol can score, so there is no interval."]
    if verdict["adoption_low"] is None:
        return ["The arms share too few scored months for an interval."]
    where = f"series {verdict['target_series']}" if verdict["target_series"] else "signed_mw"
    return [
        f"On {escape_markdown_text(where)}, {verdict['gain_slice']}, the difference is "
        f"{verdict['difference_points']:+.3f} points ({verdict['difference_mw']:+.3f} MW). "
        f"Its {100 * verdict['adoption_level']:.5g}% interval is "
        f"{format_interval(verdict['adoption_low'], verdict['adoption_high'])}, "
        f"and its 95% interval {format_interval(verdict['ci_low'], verdict['ci_high'])}, "
        f"from {verdict['n_months']} months. "
        "The month bootstrap under-covers: a nominal 99% interval covers about 96.5% of the time "
        "at 12 months. Under 12 months, a t interval widens it."
    ]


def _format_conditions(contrast: Contrast) -> list[str]:
    subjects = ("series_group", "time_series_id", "other_name", "period", "slice", "metric_name")
    rows = [
        row
        | {
            "subject": ", ".join(row[key] for key in subjects if row[key]) or None,
            "limit": None if row["bound"] is None else f"{row['comparison']} {row['bound']:.4g}",
            "result": row["result"] + ("" if row["if_failed"] else " (reported only)"),
        }
        for row in contrast.conditions
    ]
    columns = [
        Column("Condition", "condition_number"),
        Column("Check", "check_name"),
        Column("On", "subject"),
        Column("Measured", "measured", ".4g"),
        Column("Bound", "limit", ""),
        Column("Result", "result"),
    ]
    note = "Harm is measured by a one-sided 95% upper bound, and at a series by the estimate."
    caveats = {row["series_group"]: row["caveat"] for row in contrast.differences}
    if "mva_only" in caveats:
        note += f" In mva_only: {caveats['mva_only']}."
    return _format_section("Conditions", rows, columns, note)


def _format_groups(contrast: Contrast) -> list[str]:
    rows = contrast.select_differences(role="reference", scope="group", **_HEADLINE_FILTER)
    return _format_section("Groups", rows, [Column("Period", "period"), _GROUP, *_POOLED])


def _format_constituents(contrast: Contrast) -> list[str]:
    rows = contrast.select_differences(role="constituent")
    rows.sort(key=lambda row: (row["group"], row["arm"] is None, -(row["difference_points"] or 0)))
    note = "The first row of each group is the blend's added value over its best constituent."
    return _format_section("The blend's constituents", rows, [_GROUP, _OTHER, *_COMPARISON], note)


def _format_benchmarks(contrast: Contrast) -> list[str]:
    score, other_score, *difference = _COMPARISON
    columns = [
        *(Column("Arm", "arm_name"), _OTHER, _GROUP),
        *(score, Column("95% interval", "arm_interval", "")),
        *(other_score, Column("95% interval", "other_interval", "")),
        *difference,
    ]
    note = "Each score varies with the season, so judge a gap by the difference's own interval."
    return _format_section(
        "Benchmarks",
        contrast.select_differences(role="benchmark", **_HEADLINE_FILTER),
        columns,
        note,
    )


def _format_other_arms(contrast: Contrast) -> list[str]:
    columns = [Column("Arm", "arm_name"), _OTHER, _GROUP, *_COMPARISON]
    titles = {
        "first_version": "Against the first version",
        "leave_one_out_arm": "The bundle against its leave-one-out arms",
    }
    return [
        part
        for role, title in titles.items()
        for part in _format_section(
            title, contrast.select_differences(role=role, **_HEADLINE_FILTER), columns
        )
    ]


def _format_series(contrast: Contrast) -> list[str]:
    verdict = contrast.verdict
    rows = contrast.select_differences(scope="series", **_CONTRAST_FILTER, **_HEADLINE_FILTER)
    rows.sort(key=lambda row: (row["status"] == "not_fitted", row["difference_points"] or 0))
    replicates = contrast.select_differences(
        role="reference", period="replicate", scope="series", **_HEADLINE_FILTER
    )
    day_1 = contrast.select_differences(scope="series", slice="day_1", **_CONTRAST_FILTER)
    for key, others in (("replicate", replicates), ("day_1", day_1)):
        differences = {row["time_series_id"]: row["difference"] for row in others}
        rows = [row | {key: differences.get(row["time_series_id"], "none")} for row in rows]
    worst_series = escape_markdown_text(verdict["worst_series_id"] or "none")
    note = f"{verdict['series_finding']} The worst is {worst_series}."
    extra = [Column("Day 1", "day_1", ""), Column("Replicate", "replicate", "")]
    return _format_section("Series", rows, [_SERIES, _GROUP, *_COMPARISON, *extra], note)


def _format_leave_one_out(contrast: Contrast) -> list[str]:
    rows = [
        row
        for row in contrast.select_differences(**_CONTRAST_FILTER, **_HEADLINE_FILTER)
        if row["scope"].startswith("without")
    ]
    columns = [_GROUP, Column("Scope", "scope"), Column("Left out", "time_series_id"), *_COMPARISON]
    return _format_section("Leaving one series out", rows, columns)


def _format_coverage(contrast: Contrast) -> list[str]:
    columns = [
        _SERIES,
        _GROUP,
        _METRIC,
        Column("Coverage", "arm_points", ".3f"),
        Column("Less its level, 95% interval", "interval", ""),
    ]
    note = "These coverages of the treatment exclude their nominal level. A flag fails nothing."
    return _format_section(
        "Coverage flags", contrast.select_differences(is_coverage_flagged=True), columns, note
    )


def _format_load_shifts(contrast: Contrast) -> list[str]:
    rows = [
        row
        for name in ("load_shift", "after_load_shift")
        for row in contrast.select_differences(
            scope="group", slice=name, metric_name="quantile_crps", **_CONTRAST_FILTER
        )
    ]
    note = "The main score leaves load shifts out. These rows neither pass nor fail."
    section = _format_section("Load shifts", rows, [_SLICE, _GROUP, *_POOLED], note)
    return section or ["## Load shifts", "No scored point lies in a load shift or just after one."]


def _format_costs(contrast: Contrast) -> list[str]:
    arm, unmet = Column("Arm", "experiment_name"), Column("Unmet", "unmet_fraction", ".1%")
    avoidable = [Column("Period", "period"), arm, Column("£", "avoidable_cost_gbp", ",.0f"), unmet]
    costs = format_costs(contrast.costs, "markdown")
    basis = (
        "The cost of curtailing more than was needed. It has the protocol's own price and a far "
        "lower limit, half of each series' maximum, so it does not compare with the costs above."
    )
    return [
        *(["## Costs", *costs, "Costs neither pass nor fail."] if costs else []),
        *_format_section(
            "Avoidable curtailment on signed_mw", contrast.curtailment, avoidable, basis
        ),
    ]


def _format_log(contrast: Contrast) -> list[str]:
    columns = [
        Column("First version", "first_version"),
        Column("Version", "version_number", "d"),
        Column("Cumulative gain, scored", "cumulative_scored_gain_points", ".3f"),
        Column("Cumulative gain, replicate", "cumulative_replicate_gain_points", ".3f"),
        Column("Note", "note"),
    ]
    note = "Winners are chosen on the scored period, so the gain there is an upper bound."
    return _format_section("Log", contrast.log, columns, note)


def _format_all_metrics(contrast: Contrast) -> list[str]:
    table_rows: dict[tuple[str, str, str], Row] = defaultdict(dict)
    for row in contrast.scores:
        if row["status"] != "ok":
            value = row["status"].replace("_", " ")
        elif row["metric_name"].startswith("coverage"):
            value = f"{row['value_points']:.3f}"
        else:
            value = f"{row['value_points']:.3f} ({row['value_mw']:.3f})"
        table_row = table_rows[format_group(row), row["slice"], row["experiment_name"]]
        table_row |= {row["metric_name"]: value}
        if row["metric_name"] == "mae_median":
            table_row |= row | {"group": format_group(row), "count": format_count(row)}
    metrics = sorted({row["metric_name"] for row in contrast.scores}, reverse=True)
    columns = [_GROUP, _SLICE, Column("Arm", "experiment_name"), _COUNT]
    columns += [Column(name, name, "") for name in metrics]
    return [
        "<details><summary>Every metric and slice, on each arm's own points</summary>",
        tables.format_markdown(list(table_rows.values()), columns),
        "</details>",
    ]


SECTIONS: list[Callable[[Contrast], list[str]]] = [
    _format_summary,
    _format_gain,
    _format_constituents,
    _format_groups,
    _format_conditions,
    _format_benchmarks,
    _format_other_arms,
    _format_series,
    _format_leave_one_out,
    _format_coverage,
    _format_load_shifts,
    _format_costs,
    _format_log,
    _format_all_metrics,
]
