"""Format the faulty observations that a build found."""

from gridscore.api.marts import Marts
from gridscore.cli.terminal import tables
from gridscore.cli.terminal.escaping import escape_controls
from gridscore.cli.terminal.tables import Column

_MAX_ROWS = 10
_COLUMNS = [
    Column("Series", "time_series_id"),
    Column("Fault", "fault"),
    Column("Observations", "n_observations", ","),
    Column("Intervals", "n_intervals", ","),
    Column("First (UTC)", "start_time", "%Y-%m-%d %H:%M"),
    Column("Last (UTC)", "end_time", "%Y-%m-%d %H:%M"),
]
_QUERY = """
    select
        is_excluded,
        time_series_id,
        fault,
        sum(n_observations)::bigint as n_observations,
        count(*) as n_intervals,
        min(start_time) as start_time,
        max(end_time) as end_time
    from {relation}
    group by all
    order by n_observations desc, time_series_id, fault
"""


def render_summary(marts: Marts) -> list[str]:
    """Return the sections on excluded and kept observations and on removed series, if any."""
    found = marts.run_query(_QUERY.format(relation=marts.get_relation("observation_faults")))
    sections = []
    for is_excluded, title in [
        (True, "Excluded {} as faulty:"),
        (False, "Kept {} despite a fault, as `exclude_faulty_observations` is false:"),
    ]:
        if rows := [row for row in found if row["is_excluded"] == is_excluded]:
            count = sum(row["n_observations"] for row in rows)
            heading = title.format("1 observation" if count == 1 else f"{count:,} observations")
            table = tables.format_table(rows[:_MAX_ROWS], _COLUMNS)
            more = f"... and {len(rows) - _MAX_ROWS:,} more. " if len(rows) > _MAX_ROWS else ""
            sections.append(
                f"{heading}\n\n{table}\n{more}The mart observation_faults lists each interval."
            )
    return sections + _format_removed_series(marts)


def _format_removed_series(marts: Marts) -> list[str]:
    series = marts.read_rows("series") if marts.is_published("series") else []
    names = [
        f"{escape_controls(row['time_series_id'])} ({row['status']})"
        for row in series
        if row["status"] in ("dead_meter", "sign_flip")
    ]
    if len(names) > _MAX_ROWS:
        names[_MAX_ROWS:] = [f"and {len(names) - _MAX_ROWS:,} more in the mart series"]
    return [f"Left off the boards and out of the costs: {', '.join(names)}."] if names else []
