"""Runs and cycles of one series. Times are seconds since 1970, in ascending order."""

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Integers = NDArray[np.int64]
type Mask = NDArray[np.bool_]

HOUR_SECONDS = 3600
DAY_SECONDS = 86_400
# Fewer days are too little evidence of a series' usual behaviour.
MIN_DAYS = 14

_MIN_CYCLE_VARIANCE_SHARE = 0.1


def find_runs(mask: Mask) -> tuple[Integers, Integers]:
    """Return the start and the exclusive end of each run of true values."""
    padded = np.concatenate([[False], mask, [False]])
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    return edges[::2], edges[1::2]


def select_rows[T: np.generic](values: NDArray[T], mask: Mask) -> NDArray[T]:
    """Return `values[mask]`, without a copy if `mask` selects everything."""
    return values if mask.all() else values[mask]


def make_mask(size: int, starts: Integers, ends: Integers) -> Mask:
    """Return a mask that is true from each of `starts` up to the matching one of `ends`."""
    mask = np.zeros(size, bool)
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        mask[start:end] = True
    return mask


def estimate_step(times: Integers) -> int:
    """Return the median gap of a sample of `times`, in seconds."""
    stride = len(times) // 500 + 1
    gaps = np.sort(times[1::stride] - times[:-1:stride])
    return max(int(gaps[len(gaps) // 2]), 1) if len(gaps) else DAY_SECONDS


def compute_cycle(times: Integers, power: Floats, step: int) -> tuple[Floats, bool]:
    """Return the mean power by phase less the overall mean, and whether it forms a cycle.

    The phase is the hour of the day or, for a `step` of over six hours, the day of the week.
    """
    unit, size = (HOUR_SECONDS, 24) if step <= 6 * HOUR_SECONDS else (DAY_SECONDS, 7)
    phases = times // unit % size
    deviations = power - power.mean()
    counts = np.bincount(phases, minlength=size)
    means = np.bincount(phases, deviations, size) / np.maximum(counts, 1)
    # The means of noise alone explain a share of `size / len(power)`.
    min_share = _MIN_CYCLE_VARIANCE_SHARE + size / len(power)
    return means, bool(counts @ means**2 > min_share * (deviations @ deviations))
