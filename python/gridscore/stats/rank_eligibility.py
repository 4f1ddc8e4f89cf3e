"""Determine which experiments are ranked on each board, and on which points.

A *pattern* is all the points that exactly the same experiments forecast. A *unit* is a series,
valid time and lead day or, in a decision window, a point. The vote and the coverage count units,
and the eligible experiments are scored on their common patterns. Units that have the same patterns
are one column here, so the cost is linear in the experiments.
"""

from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from gridscore.settings import get_definition

Flags = NDArray[np.bool_]
Counts = NDArray[np.int64]

_BOARD_KEYS = ["board", "fold_id", "horizon_slice"]
_EXPERIMENT = pa.struct(
    {
        "experiment_number": pa.int32(),
        "coverage": pa.float64(),
        "status": pa.string(),
        "left_out_fraction": pa.float64(),
        "gap_fraction": pa.float64(),
    }
)
_SCHEMA = pa.schema(
    {
        **dict.fromkeys(_BOARD_KEYS, pa.string()),
        "first_valid_time": pa.timestamp("us"),
        "last_valid_time": pa.timestamp("us"),
        "experiments": pa.list_(_EXPERIMENT),
        "common_pattern_ids": pa.list_(pa.uint64()),
        "gap_pattern_ids": pa.list_(pa.uint64()),
    }
)
# 0.95 has no exact binary form, and 19 units of 20 must still meet it.
_ROUNDING = 1e-12


def _build_membership_matrix(experiment_numbers: pa.ChunkedArray, experiment_count: int) -> Flags:
    lists = experiment_numbers.combine_chunks()
    membership = np.zeros((experiment_count, len(lists)), dtype=bool)
    membership[lists.flatten().to_numpy() - 1, lists.value_parent_indices().to_numpy()] = True
    return membership


def _sum_rows(flags: Flags, counts: Counts) -> Counts:
    """Return `flags @ counts`, without a copy of `flags` as integers."""
    return np.array([counts[row].sum() for row in flags])


@dataclass(frozen=True)
class _Units:
    """Groups of units, and one *entry* for each pattern of each group, in the groups' order."""

    entry_units: Counts
    entry_patterns: Counts
    unit_counts: Counts
    tail_counts: Counts
    # By experiment and group: whether it forecasts the valid time, at any lead.
    has_valid_time: Flags

    @classmethod
    def from_tables(cls, units: pa.Table, patterns: pa.Table, membership: Flags) -> Self:
        """`patterns` is sorted by id. The points of a pattern that `units` lacks are its units."""
        lists = units["pattern_ids"].combine_chunks()
        listed = np.searchsorted(patterns["pattern_id"].to_numpy(), lists.flatten().to_numpy())
        others = np.setdiff1d(np.arange(len(patterns)), listed)
        has_valid_time = _build_membership_matrix(units["valid_time_experiments"], len(membership))
        return cls(
            np.r_[lists.value_parent_indices().to_numpy(), len(units) + np.arange(len(others))],
            np.r_[listed, others],
            np.r_[units["n_units"].to_numpy(), patterns["n_points"].to_numpy()[others]],
            np.r_[units["n_tail_events"].to_numpy(), patterns["n_tail_events"].to_numpy()[others]],
            np.hstack([has_valid_time, membership[:, others]]),
        )

    def select_groups(self, is_entry_selected: Flags) -> Self:
        """Return the groups that have a selected entry, with all of their entries."""
        is_kept = self.reduce_entries(is_entry_selected)
        is_entry_kept = is_kept[self.entry_units]
        return type(self)(
            np.cumsum(is_kept)[self.entry_units[is_entry_kept]] - 1,
            self.entry_patterns[is_entry_kept],
            self.unit_counts[is_kept],
            self.tail_counts[is_kept],
            self.has_valid_time[:, is_kept],
        )

    def reduce_entries(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return each group's maximum over the last axis of `values`, which has the entries."""
        starts = np.flatnonzero(np.diff(self.entry_units, prepend=-1))
        return np.maximum.reduceat(values, starts, axis=-1)

    def meets_coverage(self, is_kept: Flags, is_board: Flags, min_coverage: float) -> bool:
        minima = [
            (self.unit_counts, min_coverage),
            (self.tail_counts, get_definition("min_tail_coverage")),
        ]
        return bool((is_kept & is_board).any()) and all(
            counts[is_kept & is_board].sum() >= (minimum - _ROUNDING) * counts[is_board].sum()
            for counts, minimum in minima
        )


class _Selection(NamedTuple):
    """Each experiment's coverage and status, and flags by entry."""

    coverage: NDArray[np.float64]
    statuses: list[str]
    is_scored: Flags
    # It won the vote, but a ranked experiment lacks its unit. The costs charge that experiment.
    is_gap: Flags


@dataclass(frozen=True)
class _Board:
    """One board, fold and horizon slice. Matrices have a row for each experiment, in name order."""

    units: _Units
    # By entry. An entry of another fold or slice counts for coverage, but is not voted or scored.
    membership: Flags
    is_own_entry: Flags
    is_voter: Flags
    is_window: bool

    def select_experiments(self, min_coverage: float, is_cost_reference: Flags) -> _Selection:
        units = self.units
        own_membership = self.membership & self.is_own_entry
        has_unit = units.reduce_entries(self.membership)
        votes = units.reduce_entries(own_membership[self.is_voter]).sum(axis=0)
        is_board = 2 * votes >= self.is_voter.sum()
        board_counts = units.unit_counts * is_board
        covered = _sum_rows(has_unit, board_counts)

        # Those on the most common runs go first, so that a lone schedule cannot displace them.
        entry_votes = self.membership[self.is_voter].sum(axis=0)
        is_most_common = entry_votes == units.reduce_entries(entry_votes)[units.entry_units]
        aligned = _sum_rows(units.reduce_entries(self.membership & is_most_common), board_counts)

        # Experiments share a window's point even if their runs lie in different folds.
        sharing = has_unit[:, units.entry_units] if self.is_window else self.membership
        is_voted = self.is_own_entry & is_board[units.entry_units]

        def meets_coverage(is_kept: Flags) -> bool:
            return units.meets_coverage(is_kept, is_board, min_coverage)

        def admit_experiments(indexes: Counts) -> tuple[Flags, Flags]:
            """Return the eligible experiments, and the entries that they share."""
            is_eligible, is_shared = np.zeros(len(sharing), dtype=bool), np.ones_like(is_voted)
            is_scored = is_voted
            for index in indexes:
                is_kept = is_shared & sharing[index]
                if (is_scored & self.membership[index]).any() and meets_coverage(
                    units.reduce_entries(is_kept)
                ):
                    is_eligible[index], is_shared = True, is_kept
                    is_scored = is_scored & self.membership[index]
            return is_eligible, is_shared

        def differ_in_schedule(pair: Counts) -> bool:
            has_runs = units.reduce_entries(sharing[pair].all(axis=0))
            has_times = units.has_valid_time[pair].all(axis=0)
            return meets_coverage(has_times) and not meets_coverage(has_runs)

        order = np.lexsort((-covered, -aligned))
        is_eligible, is_shared = admit_experiments(order)
        # Only their names would decide between schedules with equal support, so none is admitted.
        is_tied = (aligned == aligned.max()) & (covered == covered[order[0]])
        pairs = product(
            np.flatnonzero(is_tied & is_eligible), np.flatnonzero(is_tied & ~is_eligible)
        )
        if tied := [
            index for pair in pairs if differ_in_schedule(np.array(pair)) for index in pair
        ]:
            is_eligible, is_shared = admit_experiments(order[~np.isin(order, tied)])
        is_common = units.reduce_entries(is_shared)

        def get_status(index: int) -> str:
            if is_eligible[index]:
                return "ok"
            if meets_coverage(is_common & units.has_valid_time[index]):
                return "origin_mismatch"
            return "low_coverage" if is_board.any() else "no_board_points"

        is_scored = is_voted & self.membership[is_eligible].all(axis=0) & is_eligible.any()
        # One ranked experiment must have every priced point: the reference, or else the fullest.
        anchors = order[np.argsort(~is_cost_reference[order], kind="stable")]
        anchor = anchors[is_eligible[anchors].argmax()]
        is_in_other_fold = (sharing & ~self.membership)[is_eligible].any(axis=0)
        is_priced = is_voted & self.membership[anchor] & is_eligible.any() & ~is_in_other_fold
        return _Selection(
            coverage=covered / (int(board_counts.sum()) or 1),
            statuses=[get_status(index) for index in range(len(sharing))],
            is_scored=is_scored,
            is_gap=is_priced & ~is_scored,
        )


def _measure_left_out_points(
    membership: Flags, point_counts: Counts, is_common: Flags, is_ranked: Flags, is_baseline: Flags
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return each experiment's `left_out_fraction` and `gap_fraction`, from a board's patterns."""
    # A built-in baseline forecasts every experiment's points, so it counts only if none is ranked.
    is_counted = is_ranked & ~is_baseline if (is_ranked & ~is_baseline).any() else is_ranked
    is_forecast = membership[is_counted].any(axis=0)
    left_out_counts = point_counts * (is_forecast & ~is_common)
    left_out = _sum_rows(membership, left_out_counts) / _sum_rows(membership, point_counts).clip(1)
    # The gaps of unranked experiments matter only where they lost the vote for a point.
    is_outvoted = membership[is_ranked].all(axis=0)
    is_gap = ~membership & (is_ranked[:, None] | (is_outvoted & membership.any(axis=1)[:, None]))
    gaps = _sum_rows(is_gap, left_out_counts) / (int(point_counts[is_forecast].sum()) or 1)
    return np.where(is_counted, left_out, np.nan), gaps


def compute_rank_eligibility(
    patterns: pa.Table,
    units: pa.Table,
    experiments: pa.Table,
    min_coverage: float,
    board_reference: str | None,
) -> pa.Table:
    """Return a row for each board, fold and horizon slice, with its experiments and patterns."""
    if not len(patterns):
        return _SCHEMA.empty_table()
    experiments = experiments.sort_by("experiment_number")
    names = experiments["experiment_name"].to_numpy()
    is_user_experiment = ~experiments["is_built_in"].to_numpy()
    is_baseline = ~is_user_experiment & experiments["is_baseline"].to_numpy()

    pattern_ids, first_rows, indexes = np.unique(
        patterns["pattern_id"].to_numpy(), return_index=True, return_inverse=True
    )
    distinct = patterns.take(first_rows)
    membership = _build_membership_matrix(distinct["experiment_numbers"], len(names))
    all_units = _Units.from_tables(units, distinct, membership)
    indexed = patterns.select([*_BOARD_KEYS, "is_window"]).append_column("index", [indexes])
    groups = (
        indexed.group_by([*_BOARD_KEYS, "is_window"]).aggregate([("index", "list")]).to_pylist()
    )
    is_listed_by_board = {
        tuple(group[key] for key in _BOARD_KEYS): membership[:, group["index_list"]].any(axis=1)
        for group in groups
    }

    boards = []
    for group in groups:
        board, fold_id, horizon_slice = (group[key] for key in _BOARD_KEYS)
        is_listed = is_listed_by_board[board, fold_id, horizon_slice]
        is_own = np.zeros(len(distinct), dtype=bool)
        is_own[group["index_list"]] = True
        own_units = all_units.select_groups(is_own[all_units.entry_patterns])
        coverage, statuses, is_scored, is_gap = _Board(
            own_units,
            membership[:, own_units.entry_patterns],
            is_own[own_units.entry_patterns],
            is_user_experiment & is_listed if board_reference is None else names == board_reference,
            group["is_window"],
        ).select_experiments(min_coverage, names == get_definition("costs")["reference"])

        own = np.flatnonzero(is_own)
        is_common = np.isin(own, own_units.entry_patterns[is_scored])
        common = distinct.select(["pattern_id", "first_valid_time", "last_valid_time"]).take(
            own[is_common]
        )
        left_out, gaps = _measure_left_out_points(
            membership[:, own],
            distinct["n_points"].to_numpy()[own],
            is_common,
            np.array(statuses) == "ok",
            is_baseline,
        )
        if group["is_window"]:
            # An experiment that meets no gate is listed with no coverage, rather than left out.
            is_listed = is_listed | is_listed_by_board.get((board, fold_id, "all"), False)
        boards.append(
            group
            | {
                "first_valid_time": min(common["first_valid_time"].to_pylist(), default=None),
                "last_valid_time": max(common["last_valid_time"].to_pylist(), default=None),
                "common_pattern_ids": common["pattern_id"].to_numpy(),
                "gap_pattern_ids": pattern_ids[own_units.entry_patterns[is_gap]],
                "experiments": [
                    {
                        "experiment_number": index + 1,
                        "coverage": coverage[index],
                        "status": statuses[index],
                        "left_out_fraction": None if np.isnan(left_out[index]) else left_out[index],
                        "gap_fraction": gaps[index],
                    }
                    for index in np.flatnonzero(is_listed)
                ],
            }
        )
    return pa.Table.from_pylist(boards, _SCHEMA)
