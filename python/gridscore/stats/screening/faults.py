"""Give each observation of one series its fault."""

import math
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from gridscore.stats.screening import anomalies
from gridscore.stats.screening.arrays import (
    DAY_SECONDS,
    MIN_DAYS,
    Floats,
    Integers,
    Mask,
    estimate_step,
    select_rows,
)
from gridscore.stats.screening.behaviour import measure_behaviour
from gridscore.stats.screening.impossible_values import find_impossible_magnitudes, find_sentinels
from gridscore.stats.screening.sign_flips import find_sign_flips

type Faults = NDArray[np.int8]

_MIN_OBSERVATION_COUNT = 50


class Fault(IntEnum):
    NONE = 0
    BAD_DATA = 1
    SENTINEL = 2
    SPIKE = 3
    SIGN_FLIP = 4
    DEAD_METER = 5
    FALSE_ZERO = 6
    STUCK = 7
    INTERPOLATED = 8


def find_faults(times: Integers, power: Floats, is_reference: Mask | None = None) -> Faults:
    """Return each observation's Fault, judged against those that `is_reference` selects.

    `times` are ascending seconds since 1970. By default every observation is a reference.
    """
    faults = np.zeros(len(power), np.int8)
    indexes = np.arange(len(power))
    reference = np.ones(len(power), bool) if is_reference is None else is_reference

    def remove(fault: Fault, is_faulty: Mask) -> None:
        """Record a fault, and hide its observations from the later rules."""
        nonlocal indexes, times, power, reference
        if is_faulty.any():
            faults[indexes[is_faulty]] = fault
            kept = ~is_faulty
            indexes, times, power = indexes[kept], times[kept], power[kept]
            reference = reference[kept]

    step = estimate_step(select_rows(times, reference))
    is_long_enough = np.count_nonzero(reference) >= _get_min_count(step)
    remove(Fault.SENTINEL, find_sentinels(power, reference))
    remove(Fault.SPIKE, find_impossible_magnitudes(power, reference))
    if not is_long_enough or np.count_nonzero(reference) < _get_min_count(step) / 2:
        return faults
    remove(Fault.SIGN_FLIP, find_sign_flips(times, power, step))
    if not reference.any():
        return faults
    usual = measure_behaviour(select_rows(times, reference), select_rows(power, reference), step)
    remove(Fault.DEAD_METER, anomalies.find_dead_meter(power, reference, usual))
    remove(Fault.SPIKE, anomalies.find_spikes(power, usual))
    remove(Fault.FALSE_ZERO, anomalies.find_false_zeros(power, usual))
    if not usual.is_scheduled:
        remove(Fault.STUCK, anomalies.find_stuck_values(power, reference, usual))
        remove(Fault.INTERPOLATED, anomalies.find_interpolations(power, reference, usual))
    return faults


def find_later_faults(times: Integers, power: Floats, is_history: Mask) -> Faults:
    """Return the Fault of each observation outside the history, judged against the history.

    The reference takes in later observations each time that their number doubles. So it follows a
    series that has little history, while a new observation changes no earlier one's reference.
    """
    history_count = int(np.count_nonzero(is_history))
    ranks = np.where(is_history, 0, history_count + np.cumsum(~is_history))
    faults = np.zeros(len(power), np.int8)
    done_count = history_count
    reference_count = max(history_count, _get_min_count(estimate_step(times[:100])))
    while done_count < len(power):
        rows = np.flatnonzero(ranks <= 2 * reference_count)
        found = find_faults(times[rows], power[rows], ranks[rows] <= reference_count)
        is_new = ranks[rows] > done_count
        faults[rows[is_new]] = found[is_new]
        done_count = reference_count = 2 * reference_count
    return faults[~is_history]


def _get_min_count(step: int) -> int:
    return max(math.ceil(MIN_DAYS * DAY_SECONDS / step), _MIN_OBSERVATION_COUNT)
