"""A series' usual behaviour, measured so that its faults barely affect it."""

import math
from dataclasses import dataclass

import numpy as np

from gridscore.stats.screening.arrays import (
    DAY_SECONDS,
    Floats,
    Integers,
    compute_cycle,
    find_runs,
    select_rows,
)

# As shares of `scale`.
ZERO_SHARE = 0.005
NEAR_ZERO_SHARE = 0.05
FLOAT32_TOLERANCE = 5e-7

_MIN_AUTOCORRELATION = 0.3
_MIN_LOAD_CYCLE_SHARE = 0.02
_MAX_LOAD_NEAR_ZERO_FRACTION = 0.1
# A battery's mean is near zero, against its standard deviation.
_MIN_LOAD_MEAN_RATIO = 0.3
# The 25th percentile of the changes over their 90th: 0.19 for normal noise, and 0.01 for a link.
_MAX_SCHEDULED_CHANGE_RATIO = 0.04
# A prime stride falls on every phase of a day or week.
_SAMPLE_STRIDE = 11
_MIN_SAMPLE_SIZE = 2000


@dataclass(frozen=True)
class Behaviour:
    step: int
    # The 1st and 99th percentiles of the values that are not zero.
    low: float
    high: float
    # Nearly all of those values are on one side of zero, and well clear of it.
    avoids_zero: bool
    # The 99th percentile of the magnitudes, and the largest that three values in a row reach.
    scale: float
    sustained_peak: float
    # The smallest difference between two values.
    resolution: float
    # What happens this many times is a habit of the series, and no fault.
    habit_count: int
    # False for noise, which is all that an idle plant's meter gives between dispatches.
    is_autocorrelated: bool
    # It holds a level and then moves to another, as an interconnector does.
    is_scheduled: bool
    # It has a daily or weekly cycle, and unlike a generator or battery does not rest at zero.
    is_load: bool


def measure_behaviour(times: Integers, power: Floats, step: int) -> Behaviour:
    # A repeated value counts once, so that a stuck meter cannot set the range.
    is_new = np.append(True, power[1:] != power[:-1])
    values = select_rows(power, is_new)
    stride = _get_stride(values)
    sample_times, sample = select_rows(times, is_new)[::stride], values[::stride]

    ordered = np.sort(sample)
    scale = max(-_get_percentile(ordered, 1), _get_percentile(ordered, 99))
    non_zero = ordered[np.abs(ordered) > ZERO_SHARE * scale]
    closest_to_zero = max(_get_percentile(non_zero, 0.1), -_get_percentile(non_zero, 99.9))
    gaps = np.diff(ordered)
    magnitudes = np.abs(values)
    sustained = np.minimum(np.minimum(magnitudes[2:], magnitudes[1:-1]), magnitudes[:-2])

    bounds = _get_percentile(ordered, 2), _get_percentile(ordered, 98)
    clipped = sample.clip(*bounds)
    following = values[1::stride].clip(*bounds) - clipped.mean()
    deviations = clipped[: len(following)] - clipped.mean()
    is_autocorrelated = deviations @ following > _MIN_AUTOCORRELATION * (deviations @ deviations)

    habit_count = 3 + len(power) * step // (15 * DAY_SECONDS)
    starts, ends = find_runs(np.abs(power) <= ZERO_SHARE * scale)
    is_often_zero = len(starts) > NEAR_ZERO_SHARE * len(power)
    is_idle_by_habit = is_often_zero or np.count_nonzero(ends - starts > 1) >= habit_count
    is_scheduled = follows_schedule(values, scale)
    is_active = np.abs(sample) > ZERO_SHARE * scale
    has_load_shape = _has_load_shape(sample_times[is_active], clipped[is_active], step, scale)
    return Behaviour(
        step=step,
        low=_get_percentile(non_zero, 1),
        high=_get_percentile(non_zero, 99),
        avoids_zero=closest_to_zero > NEAR_ZERO_SHARE * scale,
        scale=scale,
        sustained_peak=float(sustained.max(initial=scale)),
        resolution=float(gaps[gaps > 0].min(initial=np.inf)),
        habit_count=habit_count,
        is_autocorrelated=bool(is_autocorrelated),
        is_scheduled=is_scheduled,
        is_load=has_load_shape and not (is_idle_by_habit or is_scheduled),
    )


def follows_schedule(power: Floats, scale: float) -> bool:
    """Return whether most changes away from zero are tiny beside the few large ones."""
    stride = _get_stride(power)
    before, middle, after = power[:-2:stride], power[1:-1:stride], power[2::stride]
    changes = np.abs(after - middle)
    is_active = np.minimum(np.abs(middle), np.abs(after)) > NEAR_ZERO_SHARE * scale
    # A stuck or interpolated run says nothing about the plant.
    is_measured = (changes > 0) & (np.abs(after - 2 * middle + before) > FLOAT32_TOLERANCE * scale)
    ordered = np.sort(changes[is_active & is_measured])
    return _get_percentile(ordered, 25) < _MAX_SCHEDULED_CHANGE_RATIO * _get_percentile(ordered, 90)


def _get_stride(values: Floats) -> int:
    return _SAMPLE_STRIDE if len(values) > _SAMPLE_STRIDE * _MIN_SAMPLE_SIZE else 1


def _get_percentile(ordered: Floats, percent: float) -> float:
    """Round towards the median, so that no result is the most extreme value of a short series."""
    index = percent / 100 * (len(ordered) - 1)
    return float(ordered[math.ceil(index) if percent < 50 else int(index)]) if len(ordered) else 0.0


def _has_load_shape(times: Integers, power: Floats, step: int, scale: float) -> bool:
    if not len(power):
        return False
    cycle, has_cycle = compute_cycle(times, power, step)
    return bool(
        has_cycle
        and np.ptp(cycle) > 2 * _MIN_LOAD_CYCLE_SHARE * scale
        and np.mean(np.abs(power) < NEAR_ZERO_SHARE * scale) < _MAX_LOAD_NEAR_ZERO_FRACTION
        and abs(power.mean()) > _MIN_LOAD_MEAN_RATIO * power.std()
    )
