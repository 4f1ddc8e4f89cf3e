"""The experiments that could be the best. docs/ranking.md gives the reasons and measured rates."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from gridscore.stats.resampling import Values
from gridscore.stats.significance import Comparison, clip_outlier_blocks, zero_rounding_errors

LEVEL = 0.9

# Further blocks are merged with their neighbours, which weakens the correlation between them.
_MAX_BLOCKS = 12
# The first blocks take any signs. Each other block takes the product of those in its mask.
_FREE_BLOCKS = 8
_PARITY_MASKS = (0b11001011, 0b11010101, 0b01100110, 0b10111000)
# Bounds the statistics that are in memory at once.
_MAX_BATCH_PAIRS = 2_000
# Statistics are single precision, and this keeps equal ones equal.
_TOLERANCE = 1e-5


@cache
def _list_sign_flips(block_count: int) -> NDArray[np.float32]:
    """Return a column for each pattern of signs: all of them, or a Hamming code's 256.

    Those patterns form a group, so the test stays exact at a sixteenth of the cost.
    """
    patterns = np.arange(2 ** min(block_count, _FREE_BLOCKS))
    masks = np.array([*(1 << np.arange(_FREE_BLOCKS)), *_PARITY_MASKS])[:block_count, None]
    return np.where(np.bitwise_count(patterns & masks) % 2, -1, 1).astype(np.float32)


def _compute_batch_p_values(candidates: Values, rivals: Values) -> Values:
    deficits = zero_rounding_errors(clip_outlier_blocks(candidates[:, None], rivals) - rivals)
    norms = np.linalg.norm(deficits, axis=-1, keepdims=True)
    deficits /= np.where(norms == 0, 1, norms)
    observed = deficits.sum(axis=-1).max(axis=-1, keepdims=True) - _TOLERANCE
    # No flip takes a rival's statistic past the sum of its magnitudes, which rules most rivals out.
    rows, columns = np.nonzero(np.abs(deficits).sum(axis=-1) >= observed)
    flipped = deficits[rows, columns].astype(np.float32) @ _list_sign_flips(rivals.shape[-1])
    is_reached = np.packbits(flipped >= observed[rows].astype(np.float32), axis=-1)
    by_any_rival = np.bitwise_or.reduceat(is_reached, np.unique(rows, return_index=True)[1])
    return np.asarray(np.bitwise_count(by_any_rival).sum(axis=-1) / flipped.shape[-1])


def compute_sign_flip_p_values(candidates: Values, rivals: Values) -> Values:
    """Return, for each row of `candidates`, the p-value that no row of `rivals` is better.

    The statistic is the largest of its self-normalised deficits. Flipping a block's sign for all
    rivals at once keeps their dependence, so a copy of a rival changes nothing.
    """
    block_count = min(rivals.shape[-1], _MAX_BLOCKS)
    starts = np.arange(block_count) * rivals.shape[-1] // block_count
    candidates, rivals = (np.add.reduceat(each, starts, axis=-1) for each in (candidates, rivals))
    batch_size = max(_MAX_BATCH_PAIRS // len(rivals), 1)
    p_values = np.empty(len(candidates))
    for first in range(0, len(candidates), batch_size):
        batch = slice(first, first + batch_size)
        p_values[batch] = _compute_batch_p_values(candidates[batch], rivals)
    return p_values


def classify_experiments(losses: Values, against_best: Comparison) -> NDArray[np.str_]:
    """Return why each row of `losses` is in the set, or `worse` if it is not.

    An experiment leaves only if its test `against_best` agrees, so the set never excludes one that
    `compare` cannot tell from the best.
    """
    is_beaten = against_best.ci_low > 0
    is_excluded = is_beaten.copy()
    is_excluded[is_beaten] = compute_sign_flip_p_values(losses[is_beaten], losses) < 1 - LEVEL
    return np.select(
        [against_best.difference == 0, is_excluded, is_beaten],
        ["best", "worse", "multiple_comparisons"],
        "inconclusive",
    )
