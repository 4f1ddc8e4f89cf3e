"""The admission of experiments to a board, on patterns that are written by hand."""

from datetime import datetime

import pyarrow as pa
import pytest

from gridscore.stats.rank_eligibility import compute_rank_eligibility

MANUAL = "manual_heuristic"


def compute_board(patterns, units=(), is_window=False):
    """`patterns` are (names, point count), and `units` are (pattern indexes, unit count)."""
    names = sorted({name for members, _ in patterns for name in members})
    numbers = [[names.index(name) + 1 for name in members] for members, _ in patterns]
    keys = {"board": "all", "fold_id": "main", "horizon_slice": "all", "is_window": is_window}
    keys |= dict.fromkeys(["first_valid_time", "last_valid_time"], datetime(2025, 1, 1))
    pattern_rows = [
        keys
        | {"pattern_id": index, "experiment_numbers": numbers[index]}
        | {"n_points": point_count, "n_tail_events": 0}
        for index, (_, point_count) in enumerate(patterns)
    ]
    lists = pa.list_(pa.int64())
    unit_columns = {
        "pattern_ids": pa.array([indexes for indexes, _ in units], lists),
        "valid_time_experiments": pa.array([range(1, len(names) + 1) for _ in units], lists),
        "n_units": pa.array([unit_count for _, unit_count in units], pa.int64()),
        "n_tail_events": pa.array([0] * len(units), pa.int64()),
    }
    experiments = {"experiment_number": range(1, len(names) + 1), "experiment_name": names}
    is_manual = [name == MANUAL for name in names]
    experiments |= {"is_built_in": is_manual, "is_baseline": is_manual}
    [board] = compute_rank_eligibility(
        pa.Table.from_pylist(pattern_rows),
        pa.table(unit_columns),
        pa.table(experiments),
        0.95,
        None,
    ).to_pylist()
    statuses = {names[row["experiment_number"] - 1]: row["status"] for row in board["experiments"]}
    return board | {"statuses": statuses}


@pytest.mark.parametrize(
    ("schedules", "expected_ranked"),
    [
        (["a", "b"], ""),
        (["a", "b", "c"], ""),
        (["ad", "bc"], ""),
        (["a", "bc"], "bc"),
        (["ab", "c"], "ab"),
    ],
)
def test_names_do_not_decide_between_schedules(schedules, expected_ranked):
    patterns = [([*names, MANUAL], 100) for names in schedules]
    statuses = compute_board(patterns, [(range(len(patterns)), 100)])["statuses"]
    assert statuses == {MANUAL: "ok"} | {
        name: "ok" if name in expected_ranked else "origin_mismatch" for name in "".join(schedules)
    }


def test_gaps_are_priced_only_where_manual_method_forecasts():
    patterns = [(["a", "b", MANUAL], 96), (["b", MANUAL], 2), (["a", "b"], 2)]
    board = compute_board(patterns, is_window=True)
    assert set(board["statuses"].values()) == {"ok"}
    assert (board["common_pattern_ids"], board["gap_pattern_ids"]) == ([0], [1])


def test_gaps_are_priced_without_manual_method():
    board = compute_board([(["a", "b"], 98), (["b"], 2)], is_window=True)
    assert board["gap_pattern_ids"] == [1]
