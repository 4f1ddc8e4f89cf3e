"""The paired block bootstrap, as matrix arithmetic on block sums.

A resample is a row of counts: how often each block (a month, say) was drawn. Multiplying block
sums by those rows gives every resample's totals at once. The counts depend only on the numbers of
blocks and resamples, so all arms see the same months, and no result depends on what else is scored.

Arrays have their blocks, or their resamples, on the last axis. Undefined results are NaN.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

Values = NDArray[np.float64]
# Maps rows of block counts to the statistic's value under each row.
Statistic = Callable[[Values], Values]

# The adoption protocol adds a t interval to the percentile interval below this many months.
_MIN_PERCENTILE_BLOCKS = 12

_SEED = 1979


class Interval(NamedTuple):
    low: Values
    high: Values


def limit_to_one_thread() -> Any:
    """The matrix products are small, so extra threads only add contention."""
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1)


def get_resample_count(level: float) -> int:
    return 20_000 if level >= 0.99 else 2_000


def get_two_sided_level(one_sided_level: float) -> float:
    """Return the level of the interval whose ends are each a one-sided bound at the given level."""
    return 2 * one_sided_level - 1


@lru_cache(maxsize=32)
def draw_block_counts(n_blocks: int, n_resamples: int) -> Values:
    """Return how often each block is drawn: a row for each resample, a column for each block."""
    # RandomState, unlike Generator, promises the same numbers in every version of numpy.
    random = np.random.RandomState([_SEED, n_blocks, n_resamples])
    counts = random.multinomial(n_blocks, [1 / n_blocks] * n_blocks, n_resamples).astype(float)
    counts.setflags(write=False)
    return counts


def get_full_sample_counts(n_blocks: int) -> Values:
    return np.ones((1, n_blocks))


def get_jackknife_counts(n_blocks: int) -> Values:
    return 1 - np.eye(n_blocks)


def divide(numerators: Values, denominators: Values) -> Values:
    return numerators / np.where(denominators == 0, np.nan, denominators)


def make_ratio_statistic(sums: Values, n_points: Values) -> Statistic:
    """Return the mean over all the points of the blocks drawn."""
    return lambda counts: divide(sums @ counts.T, n_points @ counts.T)


def compute_percentile_interval(draws: Values, level: float) -> Interval:
    """Return the central share of the draws, leaving out those that are undefined."""
    # Sorting puts NaN last, and is several times quicker than numpy's nanquantile.
    ordered = np.sort(draws, axis=-1)
    last = np.maximum((~np.isnan(ordered)).sum(axis=-1, keepdims=True) - 1, 0)
    position = last * np.array([(1 - level) / 2, (1 + level) / 2])
    below = np.take_along_axis(ordered, np.floor(position).astype(int), axis=-1)
    above = np.take_along_axis(ordered, np.ceil(position).astype(int), axis=-1)
    ends = below + (above - below) * (position % 1)
    return Interval(ends[..., 0], ends[..., 1])


def compute_jackknife_error(estimate: Values, left_out: Values) -> Values:
    """Return the standard error from the statistic's value with each block left out in turn.

    For a mean of equal blocks it is the textbook one. Unequal blocks count by their size.
    """
    n_blocks = left_out.shape[-1]
    squares = np.square(left_out - estimate[..., None]).sum(axis=-1)
    return np.asarray(np.sqrt(squares * (n_blocks - 1) / n_blocks))


def compute_t_interval(estimate: Values, left_out: Values, level: float) -> Interval:
    """Return Student's interval on the block differences."""
    half_width = stdtrit(left_out.shape[-1] - 1, (1 + level) / 2) * compute_jackknife_error(
        estimate, left_out
    )
    return Interval(estimate - half_width, estimate + half_width)


def merge_intervals(first: Interval, second: Interval) -> Interval:
    return Interval(np.minimum(first.low, second.low), np.maximum(first.high, second.high))


def compute_protocol_interval(
    estimate: Values, draws: Values, left_out: Values, level: float
) -> Interval:
    """Return the protocol's interval: the percentiles, widened by Student's on few blocks."""
    percentile = compute_percentile_interval(draws, level)
    if left_out.shape[-1] >= _MIN_PERCENTILE_BLOCKS:
        return percentile
    return merge_intervals(percentile, compute_t_interval(estimate, left_out, level))


def compute_interval(statistic: Statistic, n_blocks: int, level: float) -> Interval:
    """Return a statistic's interval. With one block it is NaN."""
    return compute_protocol_interval(
        estimate=statistic(get_full_sample_counts(n_blocks))[..., 0],
        draws=statistic(draw_block_counts(n_blocks, get_resample_count(level))),
        left_out=statistic(get_jackknife_counts(n_blocks)),
        level=level,
    )
