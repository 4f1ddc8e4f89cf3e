"""Gradient boosting of the pinball loss, with an exact line search in each leaf.

XGBoost's `reg:quantileerror` takes a Newton step on a smoothed loss. Its Hessian is largest where
residuals are near zero, so leaves far from their quantile move slowly, and `min_child_weight` no
longer bounds the weight of a leaf's rows. Here XGBoost only chooses the splits.
"""

import json
from typing import Any

import numpy as np
import xgboost
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def _compute_quantile(values: Floats, weights: Floats, level: float) -> float:
    return float(np.quantile(values, level, weights=weights, method="inverted_cdf"))


def train_quantile_booster(
    features: Floats,
    targets: Floats,
    weights: Floats,
    *,
    levels: Floats,
    parameters: dict[str, Any],
    round_count: int,
) -> xgboost.Booster:
    """Return a booster with one output for each quantile level in `levels`."""
    intercepts = [_compute_quantile(targets, weights, level) for level in levels]
    residuals = targets[:, None] - intercepts
    matrix = xgboost.DMatrix(features, label=residuals, weight=weights, nthread=1)
    # One thread fixes the order of summation on every machine.
    fixed_parameters = {"tree_method": "hist", "nthread": 1, "base_score": intercepts}
    booster = xgboost.Booster(parameters | fixed_parameters, [matrix])
    hessians = np.repeat(weights[:, None], len(levels), axis=1)

    # The value of each leaf by node index, for each tree in the model's order.
    leaf_values: list[dict[int, float]] = []
    for index in range(round_count):
        booster.boost(matrix, index, grad=hessians * ((residuals <= 0) - levels), hess=hessians)
        leaves = booster[index].predict(matrix, pred_leaf=True).astype(int)
        for level, tree_leaves, tree_residuals in zip(levels, leaves.T, residuals.T, strict=True):
            values = {}
            for leaf in np.unique(tree_leaves):
                rows = np.flatnonzero(tree_leaves == leaf)
                step = _compute_quantile(tree_residuals[rows], weights[rows], level)
                values[leaf] = parameters["eta"] * step
                tree_residuals[rows] -= values[leaf]
            leaf_values.append(values)
    return _replace_leaf_values(booster, leaf_values)


def _replace_leaf_values(
    booster: xgboost.Booster, leaf_values: list[dict[int, float]]
) -> xgboost.Booster:
    """XGBoost has no setter for a leaf. Its JSON model stores the value in `split_conditions`."""
    model = json.loads(booster.save_raw("json"))
    trees = model["learner"]["gradient_booster"]["model"]["trees"]
    for tree, values in zip(trees, leaf_values, strict=True):
        for leaf, value in values.items():
            tree["split_conditions"][leaf] = value
    return xgboost.Booster(model_file=bytearray(json.dumps(model), "utf-8"))
