"""Naive reference implementations for quantile forecasts, sharing no code with the product."""

import numpy as np
from scipy.special import roots_legendre

PERCENTILES = np.arange(1, 100) / 100
NODES, WEIGHTS = roots_legendre(4)


def integrate(function, breaks):
    """Gauss-Legendre quadrature between each pair of breaks."""
    breaks = np.unique(breaks)
    halves = np.diff(breaks)[:, None] / 2
    return (function(breaks[:-1, None] + halves * (1 + NODES)) * halves * WEIGHTS).sum()


def compute_cdf(levels, values, x):
    """Add up the probability at or below x, segment by segment of the quantile function."""
    x = np.asarray(x)[..., None]
    low, high = np.r_[values[0], values], np.r_[values, values[-1]]
    width = np.where(high > low, high - low, 1)
    shares = np.where(x >= high, 1, (np.clip(x, low, high) - low) / width)
    return shares @ np.diff(np.r_[0, levels, 1])


def pool_by_bisection(members):
    """Return the middle of the values at which the mixture is at each percentile."""
    knots = np.unique(np.concatenate([values for _, values in members]))
    targets = PERCENTILES + np.array([[-1e-14], [1e-14]])
    low, high = np.full(targets.shape, knots[0] - 1), np.full(targets.shape, knots[-1])
    for _ in range(50):
        middle = (low + high) / 2
        mixture = sum(compute_cdf(*member, middle) for member in members) / len(members)
        is_reached = mixture >= targets
        low, high = np.where(is_reached, low, middle), np.where(is_reached, middle, high)
    result = high.mean(axis=0)
    # Bisection only nears an atom, and a threshold can lie exactly on one.
    nearest = knots[np.abs(result[:, None] - knots).argmin(axis=1)]
    return np.where(np.abs(result - nearest) < 1e-11, nearest, result)
