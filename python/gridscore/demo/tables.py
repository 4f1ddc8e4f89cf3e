"""The demo's tables, other than the forecasts."""

import numpy as np
import pandas as pd

from gridscore.demo import climate
from gridscore.demo.experiments import EXPERIMENTS
from gridscore.demo.network import METERS
from gridscore.demo.schedule import FOLDS

_PAST = np.flatnonzero(climate.TIMES <= climate.LAST_OBSERVATION)


def make_observations() -> pd.DataFrame:
    return pd.concat(
        pd.DataFrame(
            {
                "time_series_id": np.int32(meter.time_series_id),
                "time": climate.TIMES[_PAST],
                "power": meter.compute_power(_PAST, meter.state[_PAST]),
            }
        )
        for meter in METERS
    )


def make_weather() -> pd.DataFrame:
    ghi_wm2 = climate.CLEAR_SKY_WM2 * climate.compute_clearness(climate.SKY)
    columns = {
        "time": climate.TIMES,
        "temperature_c": climate.TEMPERATURE_C,
        "ghi_wm2": ghi_wm2,
        "pv_unit_shape": ghi_wm2 / 1000,
    }
    return pd.DataFrame(columns).iloc[_PAST]


def make_series() -> pd.DataFrame:
    return pd.DataFrame(
        {
            "time_series_id": meter.time_series_id,
            "time_series_name": meter.name,
            "time_series_type": meter.kind,
            "units": meter.units,
            "substation_type": meter.substation_type,
            "is_generator": meter.is_generator,
            "constraint_direction": "high" if meter.direction_sign > 0 else "low",
            "latitude": climate.LATITUDE,
            "longitude": climate.LONGITUDE,
            "firm_rating_mw": meter.firm_rating_mw,
        }
        for meter in METERS
    )


def make_folds() -> pd.DataFrame:
    return pd.DataFrame(FOLDS)[["fold_id", "role", "val_start", "val_end"]]


def make_experiments() -> pd.DataFrame:
    tags = pd.DataFrame(EXPERIMENTS)[["name", "model_family", "features"]]
    return tags.rename(columns={"name": "experiment_name"})


def make_events() -> pd.DataFrame:
    listed = pd.DataFrame(
        {"time_series_id": meter.time_series_id, **event._asdict()}
        for meter in METERS
        for event in meter.events
    )
    return listed.drop(columns="power_factor")


def make_contrasts() -> pd.DataFrame:
    """The outcomes follow from the experiments' faults, and from one attestation left blank."""
    return pd.DataFrame(
        [
            ("fix_timing", "calibrated", "late", "setting", True, True),
            ("remove_bias", "calibrated", "biased", "fitted_step", True, True),
            ("sharpen", "too_narrow", "calibrated", "setting", True, True),
            ("buy_forecasts", "vendor_quantiles", "manual_heuristic", "fitted_step", True, None),
        ],
        columns=[
            "contrast_name",
            "treatment",
            "reference",
            "tier",
            "controls_passed",
            "serving_ok",
        ],
    )
