"""Quantile boosting, against hand arithmetic and scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from gridscore.stats.boosting.quantile_boosting import train_quantile_booster


def test_rare_outlying_group_converges_at_learning_rate():
    """Each round removes `eta` of a leaf's residual, however far it is from the other rows."""
    is_holiday = np.arange(1000) >= 980
    booster = train_quantile_booster(
        is_holiday[:, None].astype(float),
        np.where(is_holiday, 64.0, 0.0),
        np.ones(1000),
        levels=np.array([0.5, 0.9]),
        parameters={"eta": 0.5, "min_child_weight": 20},
        round_count=3,
    )
    predictions = booster.inplace_predict(np.array([[0.0], [1.0]]))
    assert predictions.tolist() == [[0, 0], [32 + 16 + 8, 32 + 16 + 8]]


def test_predictions_match_scikit_learn():
    random = np.random.default_rng(0)
    features = random.integers(0, 4, (2000, 2)).astype(float)
    targets = 3 * features[:, 0] + (1 + features[:, 1]) * random.normal(size=2000)
    weights = random.uniform(0.5, 1.5, 2000)
    levels = np.array([0.2, 0.5, 0.8])
    parameters = {"eta": 0.1, "max_depth": 2, "lambda": 0}
    booster = train_quantile_booster(
        features, targets, weights, levels=levels, parameters=parameters, round_count=5
    )
    for level, predictions in zip(levels, booster.inplace_predict(features).T, strict=True):
        oracle = GradientBoostingRegressor(
            loss="quantile", alpha=level, learning_rate=0.1, max_depth=2, n_estimators=5
        )
        expected = oracle.fit(features, targets, weights).predict(features)
        assert predictions == pytest.approx(expected, abs=1e-5)
