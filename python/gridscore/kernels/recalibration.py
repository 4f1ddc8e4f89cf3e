"""Fit the shift and the scale that minimise a sample's pinball loss."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

_SCALE_BOUNDS = (0.01, 100)
# With equal widths the two units tie, and rounding must not choose between them.
_SAME_LOSS = 1e-6


@dataclass(frozen=True)
class _Quantiles:
    """One item for each quantile of each forecast, as fractions of capacity."""

    levels: Doubles
    # The observation less the median, and the quantile less the median.
    shortfalls: Doubles
    spreads: Doubles
    # How far a shift of 1 moves the quantile.
    units: Doubles

    def compute_loss(self, shift: float, scale: float) -> float:
        residuals = self.shortfalls - shift * self.units - scale * self.spreads
        return float(np.maximum(self.levels * residuals, (self.levels - 1) * residuals).mean())

    def fit_shift(self, scale: float) -> float:
        """Return the weighted quantile of the residuals, where the loss's slope changes sign."""
        moves = self.units > 0
        if not moves.any():
            return 0
        weights = self.units[moves]
        residuals = (self.shortfalls - scale * self.spreads)[moves] / weights
        level = np.average(self.levels[moves], weights=weights)
        return float(np.quantile(residuals, level, weights=weights, method="inverted_cdf"))

    def fit(self) -> dict[str, float]:
        """Search along the scale alone: at its best shift, the loss is convex in it."""
        from scipy.optimize import minimize_scalar

        scale = 1.0
        if self.spreads.any():
            scale = minimize_scalar(
                lambda scale: self.compute_loss(self.fit_shift(scale), scale),
                bounds=_SCALE_BOUNDS,
                options={"xatol": 1e-6},
            ).x
        shift = self.fit_shift(scale)
        return {
            "shift": shift,
            "scale": float(scale),
            "loss_before": self.compute_loss(0, 1),
            "loss_after": self.compute_loss(shift, scale),
        }


def fit_shift_and_scale(
    sample: Sequence[Mapping[str, Any]], percents: Sequence[int]
) -> dict[str, Any]:
    """Fit median + shift * unit + scale * (quantile - median), in the unit that does better.

    The unit is the series' capacity, or the forecast's own width. Each point has its `capacity_mw`,
    `width`, `median_error`, and `quantile_errors` at `percents`, None at levels that it lacks.
    """
    capacity = np.array([[point["capacity_mw"]] for point in sample])
    errors = np.array([point["quantile_errors"] for point in sample], dtype=float) / capacity
    is_given = ~np.isnan(errors)
    if not is_given.any():
        return dict.fromkeys(["shift_unit", "shift", "scale", "loss_before", "loss_after"])

    def broadcast_to_quantiles(name: str) -> Doubles:
        shares = np.array([[point[name]] for point in sample]) / capacity
        return np.asarray(np.broadcast_to(shares, errors.shape)[is_given])

    levels = np.broadcast_to(np.array(percents) / 100, errors.shape)[is_given]
    shortfalls = -broadcast_to_quantiles("median_error")
    by_capacity, by_width = (
        _Quantiles(
            levels, shortfalls, errors[is_given] + shortfalls, broadcast_to_quantiles(unit)
        ).fit()
        for unit in ("capacity_mw", "width")
    )
    if by_width["loss_after"] < (1 - _SAME_LOSS) * by_capacity["loss_after"]:
        return {"shift_unit": "width", **by_width}
    return {"shift_unit": "capacity", **by_capacity}
