"""Values that are faulty however short the series is."""

import numpy as np

from gridscore.stats.screening.arrays import Floats, Mask

# Rows of nines, and the limits of 16-bit and 32-bit registers.
_CODES = [10.0**digits - last for digits in range(3, 6) for last in (1, 0.1, 0.01)]
_CODES += [999_999, 9_999_999]
_CODES += [2.0**bits - last for bits in (15, 16, 31, 32) for last in (0, 1)]
# The commonest codes, after `units` has converted them from another prefix or from energy.
_CONVERTED_CODES = np.outer([-999, -9999, -99999], np.outer([1e-6, 1e-3, 1, 1e3], [1, 2, 4, 12]))
_SENTINELS = np.unique([*_CODES, *np.negative(_CODES), *_CONVERTED_CODES.flat])
# Wide enough for single precision.
_SENTINEL_BOUNDS = np.sort(np.outer(_SENTINELS, [1 - 6e-8, 1 + 6e-8]))
_MIN_POSITIVE_BOUND = _SENTINEL_BOUNDS[_SENTINELS > 0].min()
# A sentinel is an ordinary value in a series that has another within these multiples of it.
_ORDINARY_RANGE = (1 / 3, 1.25)
_MIN_IMPOSSIBLE_MAGNITUDE = 1e6
_MIN_IMPOSSIBLE_RATIO = 1e4


def find_sentinels(power: Floats, is_reference: Mask) -> Mask:
    """Find the codes for missing data that lie apart from the series' other values."""
    is_sentinel = np.zeros(len(power), bool)
    candidates = power[(power < 0) | (power >= _MIN_POSITIVE_BOUND)]
    starts, ends = np.searchsorted(np.sort(candidates), _SENTINEL_BOUNDS.T)
    matches = [(power >= low) & (power < high) for low, high in _SENTINEL_BOUNDS[starts < ends]]
    if matches:
        others = power[is_reference & ~np.any(matches, axis=0)]
        for code, is_match in zip(_SENTINELS[starts < ends], matches, strict=True):
            ratios = others / code
            if not ((ratios > _ORDINARY_RANGE[0]) & (ratios < _ORDINARY_RANGE[1])).any():
                is_sentinel |= is_match
    return is_sentinel


def find_impossible_magnitudes(power: Floats, is_reference: Mask) -> Mask:
    """Find huge values that are separated from all the others by orders of magnitude."""
    magnitudes = np.abs(power)
    is_huge = magnitudes >= _MIN_IMPOSSIBLE_MAGNITUDE
    if not is_huge.any():
        return is_huge
    ordered = np.sort(magnitudes[is_reference & (magnitudes > 0)])
    upper_half = ordered[(len(ordered) - 1) // 2 :]
    limits = np.maximum(_MIN_IMPOSSIBLE_RATIO * upper_half, _MIN_IMPOSSIBLE_MAGNITUDE)
    precedes_gap = np.append(upper_half[1:], np.inf) >= limits
    return np.asarray(magnitudes >= limits[precedes_gap].min(initial=np.inf))
