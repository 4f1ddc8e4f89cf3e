"""Collect members without grouping, where each point's rows are in one file.

Most files keep those rows together already. Where this finds nothing, SQL groups the rows instead.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import reduce
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds
import pyarrow.parquet as pq

from gridscore.kernels.list_functions import sort_between

SERIES, ORIGIN, VALID_TIME = _KEYS = ["time_series_id", "power_fcst_init_time", "valid_time"]
MEMBER, VALUE = "ensemble_member", "power_fcst"
POINTS = pa.schema(
    [
        (SERIES, pa.string()),
        (ORIGIN, pa.timestamp("us")),
        (VALID_TIME, pa.timestamp("us")),
        # Floats are widened only if a file has doubles, or else by SQL, a few rows at a time.
        ("sorted_values", pa.list_(pa.float32())),
        ("n_rows", pa.int64()),
    ]
)
_PLAIN_TYPES = {
    SERIES: r"u?int\d+|(large_)?string",
    ORIGIN: "timestamp.*",
    VALID_TIME: "timestamp.*",
    MEMBER: r"u?int\d+",
    VALUE: "float|double",
}
# Few enough to stay in the processor's cache.
ROWS_PER_BATCH = 1 << 18
# 2^64 over the golden ratio.
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class _NotInRunsError(Exception):
    pass


def _build_filter(partition: Mapping[str, Any], schema: pa.Schema) -> ds.Expression:
    """Return the partition's filter, in a file's own types."""
    id_type, ids = schema.field(SERIES).type, partition["time_series_ids"]
    try:
        row_filter = pc.field(SERIES).isin(pa.array(ids).cast(id_type))
    except pa.ArrowInvalid:
        raise _NotInRunsError from None
    if partition["n_chunks"] > 1:
        bound_type = pa.timestamp("us", schema.field(ORIGIN).type.tz)
        start, end = (
            pa.scalar(datetime.fromisoformat(partition[bound]), bound_type)
            for bound in ("origins_from", "origins_until")
        )
        row_filter &= (pc.field(ORIGIN) >= start) & (pc.field(ORIGIN) < end)
    return row_filter


def _convert_to_numbers(column: pa.ChunkedArray) -> np.ndarray:
    """Return integers that are equal where the column's values are."""
    values = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if pa.types.is_timestamp(values.type):
        values = values.view(pa.int64())
    elif not pa.types.is_integer(values.type):
        values = values.dictionary_encode().indices
    return np.asarray(values)


def _find_run_starts(rows: pa.Table) -> np.ndarray:
    keys = [_convert_to_numbers(rows[key]) for key in _KEYS if key in rows.column_names]
    is_new = reduce(np.logical_or, (key[:-1] != key[1:] for key in keys))
    # Members that rise through a run cannot repeat in it.
    members = _convert_to_numbers(rows[MEMBER])
    if not (is_new | (members[:-1] < members[1:])).all():
        raise _NotInRunsError
    return np.append(0, np.flatnonzero(is_new) + 1)


def _build_points(rows: pa.Table, bounds: np.ndarray, only_series: object) -> pa.Table:
    firsts = rows.take(bounds[:-1])
    ids = firsts[SERIES] if only_series is None else pa.repeat(str(only_series), len(firsts))
    members = sort_between(rows[VALUE].to_numpy(), bounds)
    columns = [ids, firsts[ORIGIN], firsts[VALID_TIME], members, np.diff(bounds)]
    points = pa.table(columns, names=POINTS.names)
    return points.cast(POINTS.set(3, points.field(3)), safe=False)


def _may_have_repeats(points: pa.Table) -> bool:
    """Compare hashes of the keys. A collision only causes a fallback to SQL."""
    hashes = np.zeros(len(points), np.uint64)
    for key in _KEYS:
        hashes = (hashes ^ _convert_to_numbers(points[key]).astype(np.uint64)) * _HASH_MULTIPLIER
        hashes ^= hashes >> 32
    hashes.sort()
    return bool((hashes[:-1] == hashes[1:]).any())


def _get_only_series(groups: list[ds.RowGroupInfo]) -> object:
    """Return the id that every row has, by the file's statistics, or None."""
    ranges = [group.statistics.get(SERIES, {}) for group in groups]
    ids = {each.get(end) for each in ranges for end in ("min", "max")}
    return ids.pop() if len(ids) == 1 else None


def _cut_into_runs(batches: Iterable[pa.Table], only_series: object) -> Iterator[pa.Table]:
    # A batch's last run may continue in the next batch, so it is buffered.
    held = None
    for batch in batches:
        rows = pa.concat_tables([held, batch] if held else [batch]).combine_chunks()
        starts = _find_run_starts(rows)
        points = _build_points(rows, starts, only_series)
        # Scattered rows look like many short runs, which the first batch detects.
        if held is None and (len(starts) > len(rows) / 1.5 or _may_have_repeats(points)):
            raise _NotInRunsError
        held = rows[starts[-1] :]
        yield points
    if held:
        yield _build_points(held, np.array([0, len(held)]), only_series)


def _sort_into_runs(rows: pa.Table) -> Iterator[pa.Table]:
    """Reorder rows with one sort of integers, each packed from a row's keys, member and index."""
    packed, n_codes = np.zeros(len(rows), np.int64), 1
    for name in rows.drop_columns(VALUE).column_names:
        column = rows[name].chunk(0)
        if name == MEMBER:
            first, last = (end.as_py() for end in pc.min_max(column).values())
            codes, size = np.asarray(column, np.int64) - first, last - first + 1
        else:
            encoded = column.dictionary_encode()
            codes, size = np.asarray(encoded.indices), len(encoded.dictionary)
        n_codes *= size
        if n_codes >= 1 << (63 - len(rows).bit_length()):
            raise _NotInRunsError
        packed *= size
        packed += codes
    packed <<= len(rows).bit_length()
    packed += np.arange(len(rows), dtype=np.int32)
    packed.sort()
    packed &= (1 << len(rows).bit_length()) - 1
    for start in range(0, len(rows), ROWS_PER_BATCH):
        yield rows.take(packed[start : start + ROWS_PER_BATCH])


def _read_file_points(
    path: str, partition: Mapping[str, Any], max_held_rows: float
) -> list[pa.Table]:
    file = pq.ParquetFile(path)
    types = {field.name: str(field.type) for field in file.schema_arrow}
    if not all(re.fullmatch(plain, types.get(name, "")) for name, plain in _PLAIN_TYPES.items()):
        raise _NotInRunsError
    [fragment] = ds.dataset(path, format="parquet").get_fragments()
    groups = fragment.subset(_build_filter(partition, file.schema_arrow)).row_groups
    only_series = _get_only_series(groups)
    columns = [name for name in _PLAIN_TYPES if name != SERIES or only_series is None]
    ids, n_rows = [group.id for group in groups], sum(group.num_rows for group in groups)

    def read_batches(size: int) -> Iterator[pa.Table]:
        record_batches = file.iter_batches(size, ids, columns, use_threads=False) if n_rows else ()
        return map(pa.table, record_batches)

    try:
        return list(_cut_into_runs(read_batches(ROWS_PER_BATCH), only_series))
    except _NotInRunsError:
        if n_rows > max_held_rows:
            raise
    rows = pa.concat_tables(read_batches(n_rows)).select(columns).combine_chunks()
    return list(_cut_into_runs(_sort_into_runs(rows), only_series))


def collect_points(partition: Mapping[str, Any], max_held_rows: float) -> pa.Table | None:
    """Return a partition's points, or None unless each is exactly one run of rows.

    A file with up to `max_held_rows` in another order is put in order first.
    """
    row_filter, tables = _build_filter(partition, POINTS), []
    try:
        for path in partition["read_paths"]:
            tables += _read_file_points(path, partition, max_held_rows)
    except _NotInRunsError:
        return None
    points = pa.concat_tables([POINTS.empty_table(), *tables], promote_options="permissive")
    # A row group may hold other partitions' points too.
    if len(points.select(_KEYS).filter(row_filter)) < len(points):
        points = points.filter(row_filter)
    return None if _may_have_repeats(points) else points
