"""Format the summary at the end of a build."""

from pathlib import Path

from gridscore.api.marts import Marts, Row
from gridscore.cli.terminal import diagnosis, leaderboard, observation_faults, tables
from gridscore.cli.terminal.escaping import escape_controls
from gridscore.cli.terminal.tables import Column

_MAX_ISSUES = 15
_ISSUE_COLUMNS = [
    Column("Issue", "issue"),
    Column("Table", "table_name"),
    Column("Experiment", "experiment_name"),
    Column("Rows", "n_rows", ","),
    Column("Example", "example"),
]
_ADVICE_HEADING = (
    "These lines in gridscore.yml would read the files that they name. They are guesses,\n"
    "so check them, and set `input_timezone` too if the times are local:"
)
# Issues that skip no row, and so are sentences under the table.
_NOTES = {
    "ignored_column": "Columns not used: {example}.",
    "series_without_forecasts": "{example}.",
    "assumed_normal": (
        "{experiment_name} gives a mean and `stdev`, and is scored as a normal distribution."
    ),
}


def format_violations(violations: list[Row]) -> str:
    def format_violation(row: Row) -> str:
        lines = [f"{row['file']}: {row['problem']}", row["example"], row["remedy"]]
        return "\n  ".join(escape_controls(line) for line in lines if line)

    count = "1 problem" if len(violations) == 1 else f"{len(violations)} problems"
    parts = [*map(format_violation, violations)]
    if advice := next((row["advice"] for row in violations if row["advice"]), None):
        lines = "\n".join(map(escape_controls, advice.splitlines()))
        parts.append(f"{_ADVICE_HEADING}\n\n{lines}")
    return "\n\n".join([*parts, f"Found {count}. Nothing was published."])


def format_shortfalls(shortfalls: list[str]) -> str:
    lines = "".join(f"\n  {escape_controls(line)}" for line in sorted(shortfalls))
    return (
        f"The check `must_not_trail` failed:{lines}\n\n"
        "Nothing was published. To see the scores, build with --vars '{must_not_trail: {}}'."
    )


def format_issues(issues: list[Row]) -> str:
    notes = [
        escape_controls(_NOTES[row["issue"]].format(**row))
        for row in issues
        if row["issue"] in _NOTES
    ]
    skipped = [row for row in issues if row["issue"] not in _NOTES]
    parts = [_format_skipped(skipped) if skipped else "", "\n".join(notes)]
    return "\n\n".join(filter(None, parts))


def _format_skipped(issues: list[Row]) -> str:
    # A stray is usually one row, which larger counts would push off the list.
    largest = sorted(
        issues, key=lambda issue: (not issue["issue"].startswith("stray_"), -issue["n_rows"])
    )[:_MAX_ISSUES]
    text = f"Skipped or corrected:\n\n{tables.format_table(largest, _ISSUE_COLUMNS)}"
    if len(issues) > len(largest):
        text += f"\n... and {len(issues) - len(largest)} more in the mart data_issues."
    return text


def format_build(output_directory: Path) -> str:
    marts = Marts(output_directory)
    parts = [leaderboard.render_headline(marts)] if marts.is_published("leaderboard") else []
    if marts.is_published("data_issues") and (issues := marts.read_rows("data_issues")):
        parts.append(format_issues(issues))
    if marts.is_published("observation_faults"):
        parts += observation_faults.render_summary(marts)
    if marts.is_published("diagnoses") and (diagnoses := diagnosis.render_summary(marts)):
        parts.append(diagnoses)
    if marts.is_published("monitoring") and marts.read_rows("monitoring", "distinct true"):
        parts.append("Forecasts of the fold `live` get no rank: the mart monitoring scores them.")
    parts.append(f"Marts:   {output_directory / 'gridscore.duckdb'}\nParquet: {marts.directory}")
    return "\n\n".join(parts)
