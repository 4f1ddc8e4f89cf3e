"""Test whether one experiment's medians for one series use observations from after their origins.

docs/diagnosis-and-repair.md gives the method, and benchmarks/leakage.py measures its error rates.
Times, leads and lags are in seconds. A lag is how far an observation precedes the valid time.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

ARGUMENT_TYPES = [
    "STRUCT(seconds DOUBLE, local_seconds DOUBLE, lead_seconds DOUBLE, median DOUBLE)[]",
    "STRUCT(seconds DOUBLE, power DOUBLE)[]",
]
RESULT_TYPE = (
    "STRUCT(leak_type VARCHAR, error_ratio DOUBLE, lag_seconds DOUBLE, correlation DOUBLE)"
)

_HOUR, _DAY, _WEEK = 3600, 86400, 7 * 86400
_MIN_PROFILE_WEEKS = 8
_MAX_COPY_ERROR_RATIO = 0.1
_MIN_COPY_RANK_CORRELATION = 0.99
_MEDIAN_COUNT = 3
_MIN_ROWS_PER_REGRESSOR = 4
# In standard errors. A sample has up to 100 lags, and a build can have thousands of samples.
_MIN_SIGNIFICANCE = 6
# The search over lags is not robust to outliers, so it has a lower threshold than the test.
_MIN_CANDIDATE_SIGNIFICANCE = 3
_MAX_CANDIDATES = 3
# Relative to a variable's magnitude, a smaller residual is rounding error.
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Sample:
    """One median for each valid time, and all the series' observations, both in time order."""

    times: Doubles
    local_times: Doubles
    leads: Doubles
    medians: Doubles
    observation_times: Doubles
    observations: Doubles

    def get_observations(self, lag: float) -> Doubles:
        """Return the observation `lag` before each valid time, interpolated where it is missing."""
        return np.interp(self.times - lag, self.observation_times, self.observations)

    def get_step(self) -> float:
        indexes = np.searchsorted(self.observation_times, self.times[1:])
        return float(np.median(np.diff(self.observation_times)[indexes - 1]))


class _Dependence(NamedTuple):
    """The partial correlation of the median with one lagged observation."""

    correlation: float = 0
    z_score: float = 0
    # Whether the unpredictable part is a smaller share of the median than of the observation.
    is_median_smoother: bool = False


def compute_reference_errors(sample: Sample, step: float) -> Doubles:
    """Return the absolute errors of the best of interpolation and the seasonal naive forecasts."""
    references = [
        (sample.get_observations(step) + sample.get_observations(-step)) / 2,
        *(sample.get_observations(max(days * _DAY, step)) for days in (1, 7)),
    ]
    errors = np.abs(np.array(references) - sample.get_observations(0))
    return np.asarray(errors[errors.mean(axis=1).argmin()])


def _compute_binned_error(observed: Doubles, medians: Doubles, max_error: float) -> float:
    """Return the MAE of `medians` about a step function of `observed`, or infinity if none fits.

    It comes from the gaps between the medians of adjacent observations, so the function need not be
    fitted. Each counts at most `max_error`, as trees fail outside the range of their training data.
    """
    # Equal observations are shuffled, since those adjacent in time have similar medians anyway.
    order = np.lexsort((np.random.default_rng(0).random(len(observed)), observed))
    observed, medians = observed[order], medians[order]
    # A forecast of a few distinct values has no gaps either, but does not order the observations.
    ranks = [np.searchsorted(np.sort(values), values) for values in (observed, medians)]
    if not np.ptp(ranks, axis=1).all() or np.corrcoef(ranks).min() < _MIN_COPY_RANK_CORRELATION:
        return np.inf
    offsets = (medians - medians.mean()) * observed.std() / medians.std()
    errors = [np.diff(offsets) / np.sqrt(2), offsets + observed.mean() - observed]
    step_mae, line_mae = (np.minimum(np.abs(each), max_error).mean() for each in errors)
    # Where a straight line fits nearly as well, the forecast is merely biased.
    return float(step_mae) if 2 * step_mae < line_mae else np.inf


def _list_tested_lags(step: float) -> Doubles:
    consecutive = np.arange(-4, np.clip(_DAY // step, 7, 48) + 1)
    whole_units = np.append(_HOUR * np.arange(25), _DAY * np.array([-1, 2, 3, 7]))
    return step * np.union1d(consecutive, np.round(whole_units / step))


def _list_regressor_lags(step: float, tested_lag: float = 0) -> Doubles:
    """Return the tested lags, and the neighbouring steps and days that predict them."""
    days = _DAY * np.array([-7, -2, -1, 1, 2, 3, 4, 5, 6, 7, 8, 14])
    centres = np.concatenate([_list_tested_lags(step), days, days + tested_lag])
    return np.asarray(step * np.unique(np.round(centres / step)[:, None] + [-1, 0, 1]))


def _compute_profile(values: Doubles, phases: Doubles) -> Doubles:
    """Return, for each row of `values`, the mean of the rows with the same phase."""
    _, slots, counts = np.unique(phases, return_inverse=True, return_counts=True)
    sums = np.column_stack([np.bincount(slots, column) for column in values.T])
    return np.asarray((sums / counts[:, None])[slots])


def _make_design(sample: Sample, step: float, lags: Doubles) -> Doubles:
    """Return the median, the two previous medians and the lagged observations, as anomalies."""
    medians = [np.roll(sample.medians, count) for count in range(_MEDIAN_COUNT)]
    values = np.column_stack([*medians, *map(sample.get_observations, lags)])
    period = _WEEK if len(values) * step >= _MIN_PROFILE_WEEKS * _WEEK else _DAY
    anomalies = values - _compute_profile(values, sample.local_times % period)
    return np.asarray(anomalies / (np.abs(values).mean(axis=0) + np.finfo(float).tiny))


def _invert(gram: Doubles, row_count: int) -> Doubles:
    return np.linalg.inv(gram / row_count + _ROUNDING**2 * np.eye(len(gram)))


def _find_candidate_lags(sample: Sample, step: float) -> list[float]:
    """Return the lags other than 0 whose partial correlation with the median is most significant.

    A lag is measured only on the points whose origin precedes its observation.
    """
    lags = _list_regressor_lags(step)
    # With the longest lead first, those points are a prefix that grows as the lag falls.
    design = _make_design(sample, step, lags)[np.argsort(-sample.leads, kind="stable")]
    row_count, (gram, precision) = 0, np.zeros((2, design.shape[1], design.shape[1]))
    z_scores = {}
    for lag in _list_tested_lags(step)[::-1]:
        rows = design[: np.count_nonzero(sample.leads > lag)]
        if lag == 0 or len(rows) < _MIN_ROWS_PER_REGRESSOR * len(gram):
            continue
        if len(rows) > row_count:
            gram += rows[row_count:].T @ rows[row_count:]
            row_count, precision = len(rows), _invert(gram, len(rows))
        index = _MEDIAN_COUNT + np.searchsorted(lags, lag)
        variances = abs(precision[0, 0] * precision[index, index])
        z_scores[float(lag)] = -precision[0, index] * np.sqrt(row_count / variances)
    candidates = [lag for lag in z_scores if z_scores[lag] >= _MIN_CANDIDATE_SIGNIFICANCE]
    return sorted(candidates, key=z_scores.__getitem__, reverse=True)[:_MAX_CANDIDATES]


def _compute_dependence(design: Doubles, index: int) -> _Dependence:
    """Return that of columns 0 and `index`, given all others. The z-score is self-normalised."""
    pair, precision = [0, index], _invert(design.T @ design, len(design))
    residuals = design @ (precision[:, pair] @ np.linalg.inv(precision[np.ix_(pair, pair)]))
    sizes = residuals.std(axis=0)
    # A column that the others determine has no information of its own.
    if sizes.min() < 10 * _ROUNDING:
        return _Dependence()
    # A tree model jumps at the splits of its other features, which would swamp a leaked one.
    clipped = np.clip(residuals / sizes, -1, 1)
    products = (clipped - clipped.mean(axis=0)).prod(axis=1)
    median_share, observation_share = sizes / design[:, pair].std(axis=0)
    return _Dependence(
        correlation=float(products.mean() / clipped.std(axis=0).prod()),
        z_score=float(products.sum() / np.linalg.norm(products)),
        is_median_smoother=bool(median_share < observation_share),
    )


def _get_min_excess_correlation(
    sample: Sample, step: float, lag: float, dependence: _Dependence
) -> float:
    """Return by how much the correlation at `lag` must exceed that at lag 0, which is skill."""
    # At long steps, the weather explains most of a single observation.
    if step > _HOUR:
        return 0.95
    errors = [sample.medians - sample.get_observations(each) for each in (0, -step, step)]
    mean_day_errors = _compute_profile(np.column_stack(errors), sample.times % _DAY).std(axis=0)
    if mean_day_errors.argmin() == 0:
        # Skill at a slow change also correlates with the observations after the valid time.
        return 0.25 if lag < 0 else 0.08
    # The mean day is shifted too, so a skilful forecast may merely have wrong timestamps. It would
    # lack the observations' noise, whereas a copy has all of that noise.
    is_copy = 1 - dependence.correlation**2 < _MAX_COPY_ERROR_RATIO**2
    return np.inf if dependence.is_median_smoother and not is_copy else 0.8


def find_leaked_lag(sample: Sample, step: float) -> tuple[float, float] | None:
    """Return the lag of an observation after the origin that the medians repeat, and how closely.

    The measure is the partial correlation of the median with that observation, given the time of
    the week, the observations at other lags and the two previous medians.
    """
    for lag in _find_candidate_lags(sample, step):
        lags = _list_regressor_lags(step, lag)
        design = _make_design(sample, step, lags)[sample.leads > lag]
        indexes = _MEDIAN_COUNT + np.searchsorted(lags, [lag, 0])
        leaked, own = (_compute_dependence(design, index) for index in indexes)
        if leaked.z_score - max(0, own.z_score) < _MIN_SIGNIFICANCE:
            continue
        excess = leaked.correlation - max(0, own.correlation)
        if excess >= _get_min_excess_correlation(sample, step, lag, leaked):
            return lag, leaked.correlation
    return None


def detect_leakage(sample: Sample) -> dict[str, Any]:
    """Return the fields of RESULT_TYPE. `leak_type` is None if no leak is found."""
    result: dict[str, Any] = dict.fromkeys(
        ["leak_type", "error_ratio", "lag_seconds", "correlation"]
    )
    step, observed = sample.get_step(), sample.get_observations(0)
    reference_errors = compute_reference_errors(sample, step)
    if (reference_mae := reference_errors.mean()) <= _ROUNDING * np.abs(observed).mean():
        return result
    # Weighted by itself, the error is that of the active periods of a series that is often idle.
    typical_error = np.average(reference_errors, weights=reference_errors)
    for leak_type, mae in {
        "copy": np.abs(sample.medians - observed).mean(),
        "binned_copy": _compute_binned_error(observed, sample.medians, typical_error),
    }.items():
        if mae < _MAX_COPY_ERROR_RATIO * reference_mae:
            return result | {"leak_type": leak_type, "error_ratio": float(mae / reference_mae)}
    if found := find_leaked_lag(sample, step):
        result |= {"leak_type": "wrong_shift", "lag_seconds": found[0], "correlation": found[1]}
    return result


def detect_leakage_in_lists(points: pa.ChunkedArray, observations: pa.ChunkedArray) -> pa.Array:
    """Test each row's points against its observations. They have the ARGUMENT_TYPES."""

    def convert_to_sorted_columns(structs: pa.ListScalar) -> Doubles:
        columns = np.array([field.to_numpy() for field in structs.values.flatten()])
        return columns[:, np.argsort(columns[0])]

    return pa.array(
        detect_leakage(Sample(*convert_to_sorted_columns(own), *convert_to_sorted_columns(known)))
        for own, known in zip(points, observations, strict=True)
    )
