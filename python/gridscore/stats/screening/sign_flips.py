"""Days on which a series is the mirror image of itself, as after a change of sign convention."""

import numpy as np

from gridscore.stats.screening.arrays import (
    DAY_SECONDS,
    MIN_DAYS,
    Floats,
    Integers,
    Mask,
    compute_cycle,
)
from gridscore.stats.screening.behaviour import follows_schedule

_MAX_FLIP_COUNT = 5
_MIN_FLIP_DAYS = 3
# A series has one sign when this share of its energy flows in the direction of the day's total.
_ONE_SIGN_ENERGY_SHARE = 0.98
_MAX_LEVEL_RATIO = 3
_MAX_SHIFT_SHARE = 0.15
# The correlation of the daily cycles before and after a flip. Where flow is in both directions, a
# change of the prevailing one is ordinary, so it takes more evidence.
_MAX_CORRELATION_ONE_SIGN = -0.5
_MAX_CORRELATION_BOTH_SIGNS = -0.8


def find_sign_flips(times: Integers, power: Floats, step: int) -> Mask:
    """Find the stretches whose sign is opposite to that of the series' first four weeks."""
    is_flipped = np.zeros(len(power), bool)
    if power.min() >= 0 or power.max() <= 0:
        return is_flipped
    day_starts = np.flatnonzero(np.diff(times // DAY_SECONDS, prepend=times[0] // DAY_SECONDS - 1))
    sample = np.sort(np.abs(power[:: len(power) // 2000 + 1]))
    limit = sample[int(0.99 * (len(sample) - 1))]
    power = power.clip(-limit, limit)
    totals = np.add.reduceat(power, day_starts)
    has_one_sign = np.abs(totals).sum() >= (2 * _ONE_SIGN_ENERGY_SHARE - 1) * np.abs(power).sum()
    # An idle generator's own small consumption is no reverse flow.
    day_signs = np.sign(totals) * (np.abs(totals) > 0.05 * np.abs(totals).mean())
    initial_sign = np.sign(day_signs[day_signs != 0][: 2 * MIN_DAYS - 1].sum())
    votes = -initial_sign * day_signs

    def select_days(first: int, end: int) -> slice:
        bounds = np.append(day_starts, len(power))[np.clip([first, end], 0, len(day_starts))]
        return slice(*bounds.tolist())

    for _ in range(_MAX_FLIP_COUNT):
        first, end = _find_largest_sum(votes)
        day_count = int(votes[first:end].sum())
        if day_count < (_MIN_FLIP_DAYS if has_one_sign else MIN_DAYS):
            break
        votes[first:end] = -1
        # The days on both sides of a change may have both signs, so they are left out.
        if first >= MIN_DAYS // 2:
            inside = select_days(first + 1, min(end - 1, first + MIN_DAYS))
            outside = select_days(first - 1 - MIN_DAYS, first - 1)
        else:
            inside = select_days(max(first + 1, end - MIN_DAYS), end - 1)
            outside = select_days(end + 1, end + 1 + MIN_DAYS)
        if _is_mirror_image(times, power, step, inside, outside, has_one_sign, day_count):
            # The flip may begin and end at any time of the adjacent days.
            days = select_days(first - 1, end + 1)
            start, stop = _find_largest_sum(-initial_sign * power[days])
            is_flipped[days][start:stop] = True
    return is_flipped


def _find_largest_sum(values: Floats) -> tuple[int, int]:
    """Return the start and the exclusive end of the shortest slice with the largest sum."""
    sums = np.append(0, np.cumsum(values))
    end = int(np.argmax(sums - np.minimum.accumulate(sums)))
    return end - int(np.argmin(sums[end::-1])), end


def _is_mirror_image(
    times: Integers,
    power: Floats,
    step: int,
    inside: slice,
    outside: slice,
    has_one_sign: bool,
    day_count: int,
) -> bool:
    if outside.start == outside.stop or power[outside].mean() == 0:
        return False
    level_ratio = -power[inside].mean() / power[outside].mean()
    if not 1 / _MAX_LEVEL_RATIO < level_ratio < _MAX_LEVEL_RATIO:
        return False
    if follows_schedule(power[outside], np.abs(power[outside]).max()):
        return False
    cycle, has_cycle = compute_cycle(times[outside], power[outside], step)
    if not has_cycle:
        # A shift across zero, unlike a flip, changes how near to zero the series comes.
        before, after = np.abs(power[outside]), np.abs(power[inside])
        shift = abs(np.percentile(after, 5) - np.percentile(before, 5)) / before.max()
        return bool(has_one_sign and day_count >= MIN_DAYS and shift < _MAX_SHIFT_SHARE)
    # New generation or a load transfer can also reverse the flow, but leaves the cycle upright.
    inside_cycle, _ = compute_cycle(times[inside], power[inside], step)
    max_correlation = _MAX_CORRELATION_ONE_SIGN if has_one_sign else _MAX_CORRELATION_BOTH_SIGNS
    norm = np.linalg.norm(cycle) * np.linalg.norm(inside_cycle)
    return bool(cycle @ inside_cycle < max_correlation * norm)
