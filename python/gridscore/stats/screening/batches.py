"""Screen every series, reading a bounded number of observations at a time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation, col, lit
from numpy.typing import NDArray

from gridscore.settings import Settings
from gridscore.stats.screening.arrays import Integers, Mask, make_mask, select_rows
from gridscore.stats.screening.faults import Fault, Faults, find_faults, find_later_faults

type Columns = dict[str, NDArray[Any]]
# By event type, the start and exclusive end of each event of one series, in microseconds.
type Events = Mapping[str, list[tuple[int, int]]]

# A row takes some 150 bytes while it is fetched and sorted, outside the memory limit of DuckDB.
_ROWS_PER_GB = 500_000
_FAULT_NAMES = pa.array([fault.name.lower() for fault in Fault])
_RESULT_COLUMNS = """
    series_number integer, time timestamp, period_end timestamp, is_history boolean,
    is_reserved boolean, fault varchar, start_time timestamp
"""


def list_faulty_observations(
    connection: DuckDBPyConnection,
    observations: DuckDBPyRelation,
    series: DuckDBPyRelation,
    events: DuckDBPyRelation,
    settings: Settings,
) -> DuckDBPyRelation:
    """Return the faulty rows of `observations`, with `fault`, `start_time` and `is_excluded`."""
    events_by_series: dict[int, Events] = defaultdict(lambda: defaultdict(list))
    spans = events.join(series, "time_series_id").select(
        "series_number, event_type, epoch_us(start_time), epoch_us(end_time)"
    )
    for series_number, event_type, start, end in spans.fetchall():
        # An event of no length marks one observation.
        events_by_series[series_number][event_type].append((start, max(end, start + 1)))

    connection.execute(f"create or replace temporary table faulty_rows ({_RESULT_COLUMNS})")
    for batch in _read_batches(observations, series, settings["memory_limit_gb"] * _ROWS_PER_GB):
        found = []
        for columns in _split_by_series(batch):
            faults = screen_series(columns, events_by_series[int(columns["series_number"][0])])
            if faults.any():
                found.append(_select_faulty_rows(columns, faults))
        if found:
            connection.from_arrow(pa.concat_tables(found)).insert_into("faulty_rows")
    is_excluded = lit(settings["exclude_faulty_observations"]) | (col("fault") == lit("bad_data"))
    return (
        connection.table("faulty_rows")
        .join(series.select("series_number, time_series_id"), "series_number")
        .with_columns(is_excluded=is_excluded)
    )


def screen_series(columns: Columns, events: Events) -> Faults:
    """Return the Fault of each row of one series, in the order of time.

    No reserved observation affects an unreserved one, and no live one affects the history.
    """
    times, power = columns["time"].view(np.int64), columns["power"]
    is_bad_data = _mark_events(times, events["bad_data"])
    faults = is_bad_data * np.int8(Fault.BAD_DATA)
    # An observation that straddles two averaged periods has a row for each.
    is_repeat = np.append(False, times[1:] == times[:-1])
    is_screened, seconds = ~is_bad_data & ~is_repeat, times // 1_000_000

    is_history = is_screened & columns["is_history"]
    if is_history.any():
        history = select_rows(seconds, is_history), select_rows(power, is_history)
        faults[is_history] = find_faults(*history)
    for is_part in (columns["is_reserved"], ~columns["is_reserved"]):
        if (is_later := is_screened & is_part & ~is_history).any():
            rows = is_history | is_later
            faults[is_later] = find_later_faults(seconds[rows], power[rows], is_history[rows])
    for index in np.flatnonzero(is_repeat):
        faults[index] = faults[index - 1]

    # The user has said that this load may have moved elsewhere, or that it is no load.
    is_explained = _mark_events(times, events["switching"] + events["load_shift"])
    faults[(faults == Fault.FALSE_ZERO) & (is_explained | columns["may_be_idle"])] = Fault.NONE
    return faults


def _mark_events(times: Integers, spans: list[tuple[int, int]]) -> Mask:
    starts, ends = np.searchsorted(times, np.array(spans, np.int64).reshape(-1, 2).T)
    return make_mask(len(times), starts, ends)


def _read_batches(
    observations: DuckDBPyRelation, series: DuckDBPyRelation, max_row_count: float
) -> Iterator[Columns]:
    counts = observations.aggregate("time_series_id, count(*) as row_count", "time_series_id")
    ranges = (
        counts.join(series, "time_series_id")
        .select("*, sum(row_count) over (order by time_series_id) as position")
        .aggregate("min(time_series_id), max(time_series_id)", f"floor(position / {max_row_count})")
        .fetchall()
    )
    for first, last in ranges:
        rows = observations.filter(col("time_series_id").between(lit(first), lit(last)))
        yield (
            rows.join(series, "time_series_id")
            .select("series_number, time, period_end, power, is_history, is_reserved, may_be_idle")
            .fetchnumpy()
        )


def _split_by_series(batch: Columns) -> Iterator[Columns]:
    """Yield each series' rows in the order of time."""
    batch = _sort_rows(batch, batch["series_number"])
    numbers = batch["series_number"]
    for start, end in pairwise([0, *np.flatnonzero(numbers[1:] != numbers[:-1]) + 1, len(numbers)]):
        columns = {name: column[start:end] for name, column in batch.items()}
        yield _sort_rows(columns, columns["time"].view(np.int64))


def _sort_rows(columns: Columns, keys: NDArray[Any]) -> Columns:
    if (keys[1:] >= keys[:-1]).all():
        return columns
    order = np.argsort(keys, kind="stable")
    return {name: column[order] for name, column in columns.items()}


def _select_faulty_rows(columns: Columns, faults: Faults) -> pa.Table:
    rows = np.flatnonzero(faults)
    previous = np.maximum(rows - 1, 0)
    is_start = (rows == 0) | (faults[rows] != faults[previous])
    is_start |= columns["is_reserved"][rows] != columns["is_reserved"][previous]
    names = ("series_number", "time", "period_end", "is_history", "is_reserved")
    return pa.table(
        {name: columns[name][rows] for name in names}
        | {
            "fault": _FAULT_NAMES.take(faults[rows]),
            "start_time": columns["time"][rows[is_start]][np.cumsum(is_start) - 1],
        }
    )
