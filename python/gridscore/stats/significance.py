"""The test of one pair: Diebold-Mariano tests of the ratio and the difference of two losses.

Losses are non-negative, and have their blocks in time order on the last axis. An experiment's
blocks add up to its score. docs/ranking.md gives the reasons and the measured error rates.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from gridscore.settings import get_definition
from gridscore.stats.resampling import Values

LEVEL = 0.95
# Scores closer than this are equal: they differ only by the order in which they were summed.
ROUNDING = 1e-12

# Tukey's fence for far outliers, in interquartile ranges above the upper quartile.
_OUTLIER_FENCE = 3
_MAX_RATIO_FACTOR = 100


class Comparison(NamedTuple):
    """`own` against `reference`. The p-value is under 0.05 exactly if the intervals exclude 0."""

    difference: Values
    ci_low: Values
    ci_high: Values
    p_value: Values
    # The interval of 1 - own / reference. NaN if it is unbounded.
    skill_low: Values
    skill_high: Values


class _LowerBound(NamedTuple):
    """The evidence that `own` is the larger loss."""

    ratio: Values
    difference: Values
    p_value: Values


def zero_rounding_errors(values: Values) -> Values:
    return np.where(np.abs(values) < ROUNDING, 0, values)


def _divide_or_zero(numerators: Values, denominators: Values) -> Values:
    return numerators / np.where(denominators == 0, np.inf, denominators)


def clip_outlier_blocks(own: Values, reference: Values) -> Values:
    """Return `own`, lowered in the blocks where its relative deficit is a far outlier.

    One very bad block would otherwise raise the standard error enough to hide the deficit in all
    the others. Lowering a loss can only understate a deficit.
    """
    deficits = np.sort(_divide_or_zero(own - reference, own + reference), axis=-1)
    outer_index = (deficits.shape[-1] - 1) // 4
    lower, upper = deficits[..., outer_index, None], deficits[..., -1 - outer_index, None]
    fence = upper + _OUTLIER_FENCE * (upper - lower)
    is_outlier = own - reference > fence * (own + reference) + ROUNDING
    return np.where(is_outlier, _divide_or_zero(reference * (1 + fence), 1 - fence), own)


def _compute_robust_error(
    residuals: Values, weights: Values, mean_shares: Values
) -> tuple[Values, Values]:
    """Return the standard error of a sum, and its degrees of freedom.

    `residuals` are its terms, each less its part `mean_shares` of the sum. The variance is that of
    their slowest cosines, which allows for correlated neighbours. Noise is taken to be proportional
    to `weights`, so Satterthwaite's degrees of freedom fall when a few blocks dominate. With equal
    weights they are the number of cosines.
    """
    block_count = residuals.shape[-1]
    frequencies = np.pi * np.arange(1, int(np.cbrt(block_count**2) + 1e-9) + 1)
    cosines = np.cos(np.outer((np.arange(block_count) + 0.5) / block_count, frequencies))
    loadings = weights[..., None] * (cosines - (mean_shares @ cosines)[..., None, :])
    covariance = loadings.mT @ loadings
    trace = np.trace(covariance, axis1=-2, axis2=-1)
    variance = np.square(residuals @ cosines).sum(axis=-1) * np.square(weights).sum(axis=-1)
    freedom = _divide_or_zero(np.square(trace), np.square(covariance).sum(axis=(-2, -1)))
    return np.sqrt(_divide_or_zero(variance, trace)), np.maximum(freedom, 1)


def _compute_lower_bound(own: Values, reference: Values) -> _LowerBound:
    losses = np.stack([clip_outlier_blocks(own, reference), reference])
    totals = losses.sum(axis=-1)
    shares = _divide_or_zero(losses, totals[..., None])
    # A total of 0 is the same multiple of the other loss in every block.
    shares = np.where(totals[..., None] == 0, shares[::-1], shares)
    weights, gaps = shares.mean(axis=0), losses[0] - losses[1]
    difference = zero_rounding_errors(totals[0] - totals[1])
    logs = np.log(np.maximum(totals, np.finfo(float).tiny))

    # The first axis holds the two models of a deficit: a constant ratio, and a constant amount.
    estimates = np.stack([np.where(difference == 0, 0, logs[0] - logs[1]), difference])
    errors, freedom = _compute_robust_error(
        residuals=np.stack([shares[0] - shares[1], gaps - gaps.mean(axis=-1, keepdims=True)]),
        weights=weights,
        mean_shares=np.stack([weights, np.full_like(weights, 1 / weights.shape[-1])]),
    )
    bounds = estimates - stdtrit(freedom, (1 + LEVEL) / 2) * errors
    p_values = stdtr(freedom, -estimates / np.maximum(errors, ROUNDING))
    # (a - b) / (a + b) = tanh(log(a / b) / 2)
    total = totals.sum(axis=0)
    relative_bound = np.maximum(np.tanh(bounds[0] / 2), _divide_or_zero(bounds[1], total))

    has_enough_blocks = (losses.sum(axis=0) > 0).sum(axis=-1) >= get_definition("min_blocks")
    relative_bound = np.where(has_enough_blocks, relative_bound, -1)
    return _LowerBound(
        ratio=(1 + relative_bound) / np.maximum(1 - relative_bound, ROUNDING**2),
        difference=zero_rounding_errors(total * relative_bound),
        p_value=np.where(has_enough_blocks, p_values.min(axis=0), 1),
    )


def compare_losses(own: Values, reference: Values) -> Comparison:
    """Return sum(own) - sum(reference), with its 95% interval and two-sided p-value.

    A season that scales both losses cancels in their ratio, and one that adds to both in their
    difference, so the tighter bound counts. With no true gap the two tests nearly coincide. With a
    loss in fewer than `min_blocks` blocks, the interval holds every ratio.
    """
    own, reference = np.broadcast_arrays(*map(zero_rounding_errors, (own, reference)))
    deficit, gain = _compute_lower_bound(own, reference), _compute_lower_bound(reference, own)
    is_identical = (np.abs(own - reference) < ROUNDING).all(axis=-1)
    skill = 1 - np.stack([1 / np.maximum(gain.ratio, ROUNDING**2), deficit.ratio])
    skill = np.where(is_identical, 0, zero_rounding_errors(skill))
    # The ratio's upper bound means nothing where a few blocks hold nearly all the loss.
    ratio = _divide_or_zero(own.sum(axis=-1), reference.sum(axis=-1))
    is_bounded = -skill[0] <= _MAX_RATIO_FACTOR * ratio
    skill = np.where(is_bounded & reference.any(axis=-1), skill, np.nan)
    return Comparison(
        difference=zero_rounding_errors((own - reference).sum(axis=-1)),
        ci_low=np.where(is_identical, 0, deficit.difference),
        ci_high=np.where(is_identical, 0, 0 - gain.difference),
        p_value=np.minimum(2 * np.minimum(deficit.p_value, gain.p_value), 1),
        skill_low=skill[0],
        skill_high=skill[1],
    )
