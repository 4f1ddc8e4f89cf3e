"""Fit one series' boosted quantile trees, and predict with them, from int_xgboost_features."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xgboost
from numpy.typing import NDArray

from gridscore.settings import get_definition
from gridscore.stats.boosting.quantile_boosting import Floats, train_quantile_booster

# One model predicts the points that have a weather forecast, and one the rest.
_PLAIN, _WITH_WEATHER = "plain.ubj", "with_weather.ubj"


def _convert_to_floats(column: pa.ChunkedArray) -> Floats:
    """Return a column with NaN for null, which XGBoost reads as missing."""
    return np.asarray(column.cast(pa.float64(), safe=False).to_numpy(), dtype=np.float64)


def _stack_fields(structs: pa.ChunkedArray) -> Floats:
    return np.column_stack([_convert_to_floats(field) for field in structs.flatten()])


def _build_features(rows: pa.Table, model_name: str, sign: int = 1) -> Floats:
    columns = [_stack_fields(rows["context"]), sign * _stack_fields(rows["signals"])]
    if model_name == _WITH_WEATHER:
        weather = _convert_to_floats(pc.list_flatten(rows["weather"])).reshape(len(rows), -1)
        # Weather predicts the level of power, and the target is its distance from the anchor.
        columns += [weather, _convert_to_floats(rows["anchor"]), _convert_to_floats(rows["scale"])]
    return np.column_stack(columns)


def _get_row_masks(rows: pa.Table) -> dict[str, NDArray[np.bool_]]:
    """Return, by model name, which rows have that model's features."""
    has_history = rows["scale"].is_valid().to_numpy()
    return {_PLAIN: has_history, _WITH_WEATHER: has_history & rows["weather"].is_valid().to_numpy()}


def _train_model(rows: pa.Table, model_name: str) -> xgboost.Booster:
    hyperparameters = get_definition("xgboost_hyperparameters")
    # A year has few independent weather episodes, and trees would overfit their signs. A negated
    # copy of each row offsets that. Weather features cannot be negated.
    negated_share = hyperparameters["mirrored_share"]
    shares = {1: 1 - negated_share, -1: negated_share} if model_name == _PLAIN else {1: 1}
    # Weighting by the scale makes the loss that of power, not of the scaled target.
    scale, targets = _convert_to_floats(rows["scale"]), _convert_to_floats(rows["target"])
    weights = scale / scale.mean() if scale.any() else np.ones(len(rows))
    return train_quantile_booster(
        np.concatenate([_build_features(rows, model_name, sign) for sign in shares]),
        np.concatenate([sign * targets for sign in shares]),
        np.concatenate([share * weights for share in shares.values()]),
        levels=np.array(get_definition("delivery_percents")) / 100,
        parameters=hyperparameters["parameters"],
        round_count=hyperparameters["rounds"],
    )


def fit(rows: pa.Table, model_directory: Path) -> None:
    """Write into `model_directory` each model that has enough training observations."""
    min_observation_count = get_definition("xgboost_hyperparameters")["min_training_observations"]
    for model_name, mask in _get_row_masks(rows).items():
        training_rows = rows.filter(mask)
        if len(training_rows["valid_time"].unique()) >= min_observation_count:
            booster = _train_model(training_rows, model_name)
            (model_directory / model_name).write_bytes(booster.save_raw())


def predict(rows: pa.Table, model_directory: Path) -> pa.Table:
    """Return the rows' sorted quantiles. They are empty where a row has no model or no history."""
    masks = {
        model_name: mask & (model_directory / model_name).exists()
        for model_name, mask in _get_row_masks(rows).items()
    }
    is_forecast, uses_weather = masks[_PLAIN], masks[_WITH_WEATHER]
    lacks_weather = is_forecast & ~uses_weather
    level_count = len(get_definition("delivery_percents"))
    quantiles = np.empty((len(rows), level_count))
    for model_name, mask in {_PLAIN: lacks_weather, _WITH_WEATHER: uses_weather}.items():
        if mask.any():
            model = bytearray((model_directory / model_name).read_bytes())
            booster = xgboost.Booster({"nthread": 1}, model_file=model)
            selected = rows.filter(mask)
            scaled = np.sort(booster.inplace_predict(_build_features(selected, model_name)), axis=1)
            anchor, scale = (_convert_to_floats(selected[name]) for name in ("anchor", "scale"))
            quantiles[mask] = anchor[:, None] + scale[:, None] * scaled
    offsets = np.concatenate([[0], np.cumsum(is_forecast)]) * level_count
    return pa.table(
        {
            "power_fcst_init_time": rows["origin"],
            "valid_time": rows["valid_time"],
            "ensemble_member": rows["ensemble_member"],
            # Only the points of runs are counted in data_issues, not those of gates.
            "lacks_weather": lacks_weather & rows["is_run_point"].to_numpy(),
            "sorted_values": pa.ListArray.from_arrays(offsets, quantiles[is_forecast].ravel()),
        }
    )
