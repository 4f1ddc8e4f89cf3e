"""Isotonic regression of events on forecast probabilities (Dimitriadis et al. 2021)."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation

_CURVE = "experiment_name, fold_id, board, horizon_slice, statistic, rated_series_id"


def pool_adjacent_violators(n_events: Iterable[float], n_points: Iterable[float]) -> list[int]:
    """Return each bin's step. Neighbours are pooled until the steps' event rates strictly rise.

    Counts compare exactly. SciPy's isotonic_regression rounds, and splits steps of equal rate.
    """
    steps: list[tuple[float, float, int]] = []
    for events, points in zip(n_events, n_points, strict=True):
        n_bins = 1
        while steps and steps[-1][0] * points >= events * steps[-1][1]:
            earlier_events, earlier_points, earlier_bins = steps.pop()
            events += earlier_events
            points += earlier_points
            n_bins += earlier_bins
        steps.append((events, points, n_bins))
    return [number for number, step in enumerate(steps, start=1) for _ in range(step[2])]


def fit_every_curve(counts: DuckDBPyRelation) -> pa.Table:
    """Return the bins of probability with `curve_number` and `step` added."""
    bins = (
        counts.project(f"*, dense_rank() over (order by {_CURVE}) as curve_number")
        .order("curve_number, bin")
        .to_arrow_table()
    )
    starts = np.flatnonzero(np.diff(bins["curve_number"].to_numpy())) + 1
    curves = (np.split(bins[name].to_numpy(), starts) for name in ("n_events", "n_points"))
    steps = [
        step
        for n_events, n_points in zip(*curves, strict=True)
        for step in pool_adjacent_violators(n_events.tolist(), n_points.tolist())
    ]
    return bins.append_column("step", pa.array(steps, pa.int32()))
