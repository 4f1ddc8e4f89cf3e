"""Test every board: a table of pairs, and a table of each experiment's uncertainty."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import batched, groupby
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from gridscore.stats.boards import Board
from gridscore.stats.confidence_set import classify_experiments
from gridscore.stats.resampling import limit_to_one_thread
from gridscore.stats.significance import Comparison, compare_losses

Columns = Mapping[str, Any]

_AXES = ["experiment_number", "series_number", "block_number"]
# These bound the memory of one read, one test of pairs and one conversion to Arrow.
_BATCH_ROWS = 500_000
_BATCH_PAIRS = 2_000
_BATCH_PARTS = 500

_SHARED_FIELDS = [
    ("table_id", pa.uint64()),
    ("metric_name", pa.string()),
    ("experiment_number", pa.int32()),
    ("reference_number", pa.int32()),
    ("status", pa.string()),
    ("ci_low", pa.float64()),
    ("ci_high", pa.float64()),
]
_PAIRS = pa.schema(
    [
        *_SHARED_FIELDS,
        *((name, pa.float64()) for name in ("difference", "p_value")),
        *((name, pa.int64()) for name in ("n_series_won", "n_series_lost", "n_series", "n_blocks")),
    ]
)
_EXPERIMENTS = pa.schema([*_SHARED_FIELDS, ("confidence_set_reason", pa.string())])


def _iterate_tables(blocks: Any) -> Iterator[Columns]:
    """Yield each table's columns. Small tables share a query, which costs more than their tests."""
    sizes = blocks.aggregate("table_id, count(*)").order("table_id").fetchall()
    batch_numbers = np.cumsum([row_count for _, row_count in sizes]) // _BATCH_ROWS
    for _, group in groupby(zip(batch_numbers, sizes, strict=True), key=lambda item: item[0]):
        table_ids, row_counts = zip(*(size for _, size in group), strict=True)
        rows = blocks.filter(f"table_id between {table_ids[0]} and {table_ids[-1]}")
        columns = rows.order("table_id").fetchnumpy()
        for end, row_count in zip(np.cumsum(row_counts), row_counts, strict=True):
            yield {name: column[end - row_count : end] for name, column in columns.items()}


def _iterate_boards(blocks: Any) -> Iterator[tuple[dict[str, Any], NDArray[np.int32], Board]]:
    """Yield the keys, the experiments' numbers and the scores of each table and metric."""
    metrics = [name.removeprefix("sum_") for name in blocks.columns if name.startswith("sum_")]
    for columns in _iterate_tables(blocks):
        for metric in metrics:
            is_scored = columns[f"n_{metric}"] > 0
            if is_scored.any():
                names = [*_AXES, f"sum_{metric}", f"n_{metric}"]
                rows = [columns[name][is_scored] for name in names]
                keys = {"table_id": columns["table_id"][0], "metric_name": metric}
                yield keys, np.unique(rows[0]), Board.from_rows(*rows)


def _build_table(parts: Iterable[Columns], schema: pa.Schema) -> pa.Table:
    """Stack sets of columns. One value fills its column; NaN and absent columns become null."""
    tables = [schema.empty_table()]
    for batch in batched(parts, _BATCH_PARTS, strict=False):
        for names, group in groupby(sorted(batch, key=list), key=list):
            filled = [np.broadcast_arrays(*part.values()) for part in group]
            columns = {
                name: pa.array(np.concatenate(pieces, axis=None), from_pandas=True)
                for name, pieces in zip(names, zip(*filled, strict=True), strict=True)
            }
            tables.append(pa.table(columns).cast(pa.schema(map(schema.field, names))))
    return pa.concat_tables(tables, promote_options="default")


def _compare_pairs(numbers: NDArray[np.int32], board: Board) -> Iterator[dict[str, Any]]:
    pairs = np.array(np.triu_indices(len(numbers), k=1))
    for start in range(0, pairs.shape[-1], _BATCH_PAIRS):
        firsts, seconds = pairs[:, start : start + _BATCH_PAIRS]
        keys = {"experiment_number": numbers[firsts], "reference_number": numbers[seconds]}
        yield keys | board.compare_pairs(firsts, seconds)


def compare_every_pair(board_blocks: Any) -> pa.Table:
    """Return one row for each table, metric and unordered pair."""
    parts = (
        keys | part
        for keys, numbers, board in _iterate_boards(board_blocks)
        for part in _compare_pairs(numbers, board)
    )
    with limit_to_one_thread():
        return _build_table(parts, _PAIRS)


def _compute_uncertainty(
    numbers: NDArray[np.int32], board: Board, baseline_numbers: list[int]
) -> Iterator[dict[str, Any]]:
    if board.status != "ok":
        yield {"status": board.status}
        return
    scores = board.losses.sum(axis=-1)
    baselines = np.flatnonzero(np.isin(numbers, baseline_numbers))
    tests = compare_losses(board.losses, board.losses[[scores.argmin(), *baselines], None])
    against_best = Comparison(*(column[0] for column in tests))
    yield {
        "status": "ok",
        "confidence_set_reason": classify_experiments(board.losses, against_best),
    }
    # A baseline that always scores 0 has no skill to put an interval on.
    is_missing = np.isnan(tests.skill_low[1:]) & (scores[baselines, None] > 0)
    yield {
        "status": np.where(is_missing, "reference_often_zero", "ok"),
        "reference_number": numbers[baselines, None],
        "ci_low": tests.skill_low[1:],
        "ci_high": tests.skill_high[1:],
    }


def compute_experiment_uncertainty(board_blocks: Any, baseline_numbers: list[int]) -> pa.Table:
    """Return each ranked experiment's confidence set membership and skill intervals."""
    parts = (
        keys | {"experiment_number": numbers} | part
        for keys, numbers, board in _iterate_boards(board_blocks)
        for part in _compute_uncertainty(numbers, board, baseline_numbers)
    )
    with limit_to_one_thread():
        return _build_table(parts, _EXPERIMENTS)
