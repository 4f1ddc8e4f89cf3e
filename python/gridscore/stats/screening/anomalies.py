"""Faults that are judged against a series' usual behaviour."""

import numpy as np

from gridscore.stats.screening.arrays import (
    DAY_SECONDS,
    HOUR_SECONDS,
    MIN_DAYS,
    Floats,
    Integers,
    Mask,
    find_runs,
    make_mask,
)
from gridscore.stats.screening.behaviour import (
    FLOAT32_TOLERANCE,
    NEAR_ZERO_SHARE,
    ZERO_SHARE,
    Behaviour,
)

# In the series' units. Only its size tells a dead meter from a battery that follows the frequency.
_MAX_DEAD_MAGNITUDE = 0.05
# Multiples of the sustained peak, for one observation and for two values in a row.
_SINGLE_SPIKE_RATIO = 5
_DOUBLE_SPIKE_RATIO = 10
# A multiple of a load's scale, for any duration.
_BURST_RATIO = 50
_MIN_JUMP_RATIO = 3
_MIN_RUN_LENGTH = 6
_MIN_RUN_SECONDS = 3 * HOUR_SECONDS
# Multiples of the length that the series' runs reach by habit.
_STUCK_LENGTH_RATIO = 5
_LINE_LENGTH_RATIO = 3
_LIMIT_SHARE = 0.02
_MAX_SATURATED_SECONDS = 14 * DAY_SECONDS
_MIN_SETPOINT_RUN_COUNT = 3


def find_dead_meter(power: Floats, is_reference: Mask, usual: Behaviour) -> Mask:
    """Find the noise about zero of a meter that never gave anything else."""
    if not usual.is_autocorrelated and usual.scale <= _MAX_DEAD_MAGNITUDE:
        is_noise, reference = np.abs(power) <= _MAX_DEAD_MAGNITUDE, power[is_reference]
        if is_noise[is_reference].all() and abs(reference.mean()) < np.abs(reference).mean() / 2:
            return is_noise
    return np.zeros(len(power), bool)


def find_spikes(power: Floats, usual: Behaviour) -> Mask:
    """Find jumps to many times the largest power that the series has sustained, and back."""
    magnitudes = np.abs(power)
    is_spike = np.zeros(len(power), bool)
    if usual.is_load:
        is_spike = np.sign(usual.low + usual.high) * power > _BURST_RATIO * usual.scale
    if not usual.is_autocorrelated:
        return is_spike
    starts, ends = find_runs(magnitudes > _SINGLE_SPIKE_RATIO * usual.sustained_peak)
    padded = np.pad(magnitudes, 1) if len(starts) else magnitudes
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        run = magnitudes[start:end]
        ratio = _SINGLE_SPIKE_RATIO if len(run) == 1 else _DOUBLE_SPIKE_RATIO
        neighbour = max(padded[start], padded[end + 1])
        is_jump = run.min() > max(ratio * usual.sustained_peak, _MIN_JUMP_RATIO * neighbour)
        if is_jump and np.count_nonzero(np.diff(run)) <= 1:
            is_spike[start:end] = True
    return is_spike


def find_false_zeros(power: Floats, usual: Behaviour) -> Mask:
    """Find a load's abrupt drops to zero, or its long stays there if its flow often reverses."""
    if not usual.is_load:
        return np.zeros(len(power), bool)
    starts, ends = find_runs(np.abs(power) <= ZERO_SHARE * usual.scale)
    if usual.avoids_zero:
        is_false = (starts == 0) | (np.abs(power[starts - 1]) > NEAR_ZERO_SHARE * usual.scale)
    else:
        is_false = ends - starts >= _get_min_run_length(usual)
    return make_mask(len(power), starts[is_false], ends[is_false])


def find_stuck_values(power: Floats, is_reference: Mask, usual: Behaviour) -> Mask:
    """Find unusually long runs of one value, unless it is a level at which plant is held."""
    starts, ends = find_runs(power[1:] == power[:-1])
    ends = ends + 1
    # In a staircase, most values are held for long.
    value_count = len(power) - (ends - starts - 1).sum()
    if 2 * np.count_nonzero(ends - starts >= _MIN_RUN_LENGTH) > value_count:
        return np.zeros(len(power), bool)
    values = power[starts]
    if usual.is_load:
        # An overload can saturate a meter, though not for weeks.
        is_held = (values >= usual.high) & (usual.high > 0)
        is_held |= (values <= usual.low) & (usual.low < 0)
        is_held &= (ends - starts) * usual.step <= _MAX_SATURATED_SECONDS
    else:
        margin = _LIMIT_SHARE * usual.scale
        is_held = (values >= usual.high - margin) | (values <= usual.low + margin)
        is_held |= np.abs(values) <= NEAR_ZERO_SHARE * usual.scale
    starts, ends, values = starts[~is_held], ends[~is_held], values[~is_held]

    is_stuck = _is_unusually_long(starts, ends, is_reference, usual, _STUCK_LENGTH_RATIO)
    if is_stuck.any() and not usual.is_load:
        levels, counts = np.unique(values[is_stuck & is_reference[starts]], return_counts=True)
        is_stuck &= ~np.isin(values, levels[counts >= _MIN_SETPOINT_RUN_COUNT])
    return make_mask(len(power), starts[is_stuck], ends[is_stuck])


def find_interpolations(power: Floats, is_reference: Mask, usual: Behaviour) -> Mask:
    """Find the inside of unusually long sloping lines. Their two ends are real observations."""
    # Rounding moves a line's second differences by up to the resolution.
    tolerance = 1.01 * usual.resolution + FLOAT32_TOLERANCE * usual.scale
    starts, ends = find_runs(np.abs(np.diff(power, 2)) <= tolerance)
    starts, ends = starts + 1, ends + 1
    # A lesser rise is a constant with rounding noise, or a staircase of long steps.
    min_rise = tolerance * np.maximum(4, (ends - starts) / _MIN_RUN_LENGTH)
    is_sloping = np.abs(power[ends] - power[starts - 1]) > min_rise
    starts, ends = starts[is_sloping], ends[is_sloping]

    is_line = _is_unusually_long(starts, ends, is_reference, usual, _LINE_LENGTH_RATIO)
    for index in np.flatnonzero(is_line):
        run = power[starts[index] - 1 : ends[index] + 1]
        is_straight = np.abs(run - np.linspace(run[0], run[-1], len(run))).max() <= 2 * tolerance
        is_overload = run.max() > usual.high > 0 or run.min() < usual.low < 0
        is_line[index] = is_straight and not is_overload
    return make_mask(len(power), starts[is_line], ends[is_line])


def _get_min_run_length(usual: Behaviour) -> float:
    return max(_MIN_RUN_LENGTH, _MIN_RUN_SECONDS / usual.step)


def _is_unusually_long(
    starts: Integers, ends: Integers, is_reference: Mask, usual: Behaviour, ratio: float
) -> Mask:
    lengths = ends - starts
    reference = np.sort(lengths[is_reference[starts]])
    habit_length = reference[-usual.habit_count] if len(reference) >= usual.habit_count else 1
    min_length = max(_get_min_run_length(usual), ratio * habit_length)
    # A series that consists of such runs, such as a constant, has no other behaviour to judge by.
    other_count = np.count_nonzero(is_reference) - reference[reference >= min_length].sum()
    has_evidence = other_count * usual.step >= MIN_DAYS * DAY_SECONDS / 2
    return np.asarray((lengths >= min_length) & has_evidence)
