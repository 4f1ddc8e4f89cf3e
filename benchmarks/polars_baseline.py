"""The reference: `forecast_metrics` as a standalone script on Polars and scoringrules.

It scores a directory from make_data.py and checks nothing. Each file must hold one series, with the
same number of members at every point. It shares no code with gridscore, so it is also an oracle.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import scoringrules
from numpy.typing import NDArray

PERCENTS = (1, 2, 5, 10, 20, 35, 50, 65, 80, 90, 95, 98, 99)
THRESHOLD_PERCENTS = (90, 98, 99)
SLICE_START_HOURS = {"intraday": 0, "day_ahead": 6, "short_medium_range": 36, "extended_range": 168}

Values = NDArray[np.float64]
# Each is named `metric_name:metric_param` and has a value for every point.
Losses = Iterator[tuple[str, NDArray[Any]]]


def _compute_fair_crps(observed: Values, members: Values) -> Values:
    # Probability-weighted moments are scoringrules' fastest route to the fair score.
    options: dict[str, Any] = {"estimator": "pwm", "sorted_ensemble": True, "backend": "numba"}
    return np.asarray(scoringrules.crps_ensemble(observed, members, **options))


def _compute_moment_losses(observed: Values, members: Values) -> Losses:
    m = members.shape[1]
    mean = members.mean(axis=1)
    error, deviations = mean - observed, members - mean[:, np.newaxis]
    yield "mbe:all", error
    yield "mae:mean", abs(error)
    yield "squared_error", error * error
    yield "fortin_variance", np.vecdot(deviations, deviations) / (m - 1) * (m + 1) / m


def _compute_quantile_losses(observed: Values, members: Values) -> Losses:
    quantiles = {}
    for percent in PERCENTS:
        position = (members.shape[1] - 1) * percent / 100
        below, above = members[:, int(position)], members[:, int(np.ceil(position))]
        quantiles[percent] = below + (above - below) * (position % 1)
    for percent, quantile in quantiles.items():
        pinball = scoringrules.quantile_score(observed, quantile, percent / 100)
        yield f"pinball_loss:p{percent}", np.asarray(pinball)
        if percent < 50:
            band, upper = f"p{percent}_p{100 - percent}", quantiles[100 - percent]
            yield f"picp:{band}", (observed >= quantile) & (observed <= upper)
            yield f"interval_width:{band}", upper - quantile
        if percent >= 80:
            yield f"exceedance_rate:p{percent}", observed > quantile
    for percent, mae_param in {50: "all", 95: "p95"}.items():
        error = quantiles[percent] - observed
        yield f"mbe:p{percent}", error
        yield f"mae:{mae_param}", abs(error)


def _compute_crps_and_brier(observed: Values, members: Values, history: Values) -> Losses:
    yield "crps:all", _compute_fair_crps(observed, members)
    for percent in THRESHOLD_PERCENTS:
        threshold = np.quantile(history, percent / 100)
        clipped = np.maximum(observed, threshold), np.maximum(members, threshold)
        yield f"twcrps:historical_p{percent}", _compute_fair_crps(*clipped)
        probability = np.mean(members > threshold, axis=1)
        yield f"brier:historical_p{percent}", np.square(probability - (observed > threshold))


def _compute_metrics(losses: pl.DataFrame, capacity: float) -> pl.DataFrame:
    """Average the losses in each horizon slice and in all, and lay them out as the mart does."""
    by_slice = losses.group_by("slice_number").mean()
    names = dict(enumerate(SLICE_START_HOURS))
    means = pl.concat(
        [
            by_slice.with_columns(horizon_slice=pl.col("slice_number").replace_strict(names)),
            losses.mean().with_columns(horizon_slice=pl.lit("all")),
        ],
        how="vertical_relaxed",
    )
    derived = {
        "nmae:all": pl.col("mae:all") / capacity,
        "rmse:all": pl.col("squared_error").sqrt(),
        "spread_skill_ratio:all": (pl.col("fortin_variance") / pl.col("squared_error")).sqrt(),
        "mean_pinball_loss:all": pl.mean_horizontal("^pinball_loss:.*$"),
    }
    return (
        means.with_columns(**derived)
        .select("horizon_slice", "^.*:.*$")
        .unpivot(index="horizon_slice", variable_name="metric", value_name="metric_value")
    )


def score_series(path: Path, observations: pl.DataFrame) -> pl.DataFrame:
    points = (
        pl.scan_parquet(path)
        .group_by("time_series_id", "power_fcst_init_time", "valid_time")
        .agg(members="power_fcst")
        .join(observations.lazy(), on=["time_series_id", "valid_time"])
        .collect()
    )
    series_id = points["time_series_id"][0]
    history = observations.filter(time_series_id=series_id)["power"].to_numpy()
    observed = points["power"].to_numpy()
    unsorted = points["members"].explode().to_numpy().reshape(points.height, -1)
    members = np.sort(unsorted).astype(np.float64)
    lead = (points["valid_time"] - points["power_fcst_init_time"]).to_numpy()
    slice_starts = np.array(list(SLICE_START_HOURS.values()), "timedelta64[h]")
    losses = {
        "slice_number": np.searchsorted(slice_starts, lead, side="right") - 1,
        **dict(_compute_moment_losses(observed, members)),
        **dict(_compute_quantile_losses(observed, members)),
        **dict(_compute_crps_and_brier(observed, members, history)),
    }
    return _compute_metrics(
        pl.DataFrame(losses), float(np.quantile(abs(history), 0.99))
    ).with_columns(
        experiment_name=pl.lit(path.parents[1].name.removeprefix("experiment_name=")),
        time_series_id=pl.lit(str(series_id)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scores", type=Path, help="the Parquet file to write")
    options = parser.parse_args()
    observations = pl.read_parquet(options.data / "observations.parquet").select(
        "time_series_id", pl.col("power").cast(pl.Float64), valid_time="time"
    )
    paths = sorted(options.data.glob("forecasts/*/*/*.parquet"))
    pl.concat(score_series(path, observations) for path in paths).write_parquet(options.scores)


if __name__ == "__main__":
    main()
