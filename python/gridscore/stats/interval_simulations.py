"""Seeded Monte Carlo of the intervals and tests, on normal differences with no true gain."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.special import ndtri

from gridscore.stats import resampling
from gridscore.stats.resampling import Interval, Values
from gridscore.stats.significance import LEVEL, compare_losses

N_TRIALS = 1_500
N_RESAMPLES = 2_000

_MONTHS = (4, 6, 12)
_WEEKS = (4, 8, 20)
_ADOPTION_LEVEL = 0.99
_TOLERANCE_IN_ERRORS = 2
_MONTHLY_CORRELATION = 0.3
_LEAD_DAYS = 14
# The standard deviation of a block's difference, as a share of its loss.
_RELATIVE_NOISE = 0.1

# A quantity, its level, its method, and whether each trial counts towards it.
Outcome = tuple[str, float, str, NDArray[np.bool_]]


class Resampled(NamedTuple):
    """The mean on all the blocks, on each resample, and with each block left out."""

    estimate: Values
    draws: Values
    left_out: Values


def simulate_independent_months(
    random: np.random.RandomState, n_trials: int, n_blocks: int
) -> Values:
    return random.standard_normal((n_trials, n_blocks))


def simulate_persistent_months(
    random: np.random.RandomState, n_trials: int, n_blocks: int
) -> Values:
    months = np.arange(n_blocks)
    correlations = _MONTHLY_CORRELATION ** np.abs(months[:, None] - months)
    return (
        simulate_independent_months(random, n_trials, n_blocks) @ np.linalg.cholesky(correlations).T
    )


def simulate_overlapping_weeks(
    random: np.random.RandomState, n_trials: int, n_blocks: int
) -> Values:
    """Return weekly sums of daily runs, each sharing the noise of every day that it covers."""
    days = random.standard_normal((n_trials, 7 * n_blocks + _LEAD_DAYS - 1))
    runs = np.lib.stride_tricks.sliding_window_view(days, _LEAD_DAYS, axis=-1).sum(axis=-1)
    return np.asarray(runs.reshape(n_trials, n_blocks, 7).sum(axis=-1))


def _resample(blocks: Values) -> Resampled:
    n_blocks = blocks.shape[-1]
    weights = resampling.draw_block_counts(n_blocks, N_RESAMPLES).T / n_blocks
    return Resampled(
        estimate=blocks.mean(axis=-1),
        # Single precision halves the time spent sorting.
        draws=np.matmul(blocks, weights, dtype=np.float32),
        left_out=blocks @ (resampling.get_jackknife_counts(n_blocks) / (n_blocks - 1)),
    )


def _contains_zero(interval: Interval) -> NDArray[np.bool_]:
    return (interval.low <= 0) & (interval.high >= 0)


def _compute_comparison_outcomes(blocks: Values, trials: Resampled) -> Iterator[Outcome]:
    estimate, draws, left_out = trials
    half_gaps = _RELATIVE_NOISE * blocks / blocks.std() / 2
    test = compare_losses(1 + half_gaps, 1 - half_gaps)
    yield "coverage", LEVEL, "gridscore", _contains_zero(Interval(test.ci_low, test.ci_high))
    percentile = resampling.compute_percentile_interval(draws, LEVEL)
    yield "coverage", LEVEL, "percentile", _contains_zero(percentile)
    yield "false_rejection", LEVEL, "gridscore", test.p_value < 1 - LEVEL
    plain = resampling.compute_t_interval(estimate, left_out, LEVEL)
    yield "false_rejection", LEVEL, "plain_t", ~_contains_zero(plain)


def _compute_adoption_outcomes(trials: Resampled) -> Iterator[Outcome]:
    percentile = resampling.compute_percentile_interval(trials.draws, _ADOPTION_LEVEL)
    yield "coverage", _ADOPTION_LEVEL, "percentile", _contains_zero(percentile)
    own = resampling.compute_protocol_interval(*trials, _ADOPTION_LEVEL)
    yield "coverage", _ADOPTION_LEVEL, "gridscore", _contains_zero(own)

    error = 1 / np.sqrt(trials.left_out.shape[-1])
    upper_bounds = {
        "known_error": trials.estimate + ndtri(LEVEL) * error,
        "gridscore": resampling.compute_protocol_interval(
            *trials, resampling.get_two_sided_level(LEVEL)
        ).high,
    }
    for method, bound in upper_bounds.items():
        yield "neutral_passes", LEVEL, method, bound < _TOLERANCE_IN_ERRORS * error
        # A harm of exactly the tolerance raises the bound by as much.
        yield "harmful_passes", LEVEL, method, bound < 0


@cache
def simulate_intervals() -> pa.Table:
    rows: list[dict[str, Any]] = []
    cases = [
        ("independent_months", simulate_independent_months, _MONTHS),
        ("persistent_months", simulate_persistent_months, (12,)),
        ("overlapping_weeks", simulate_overlapping_weeks, _WEEKS),
    ]
    for seed, (noise_name, simulate_noise, sizes) in enumerate(cases):
        for n_blocks in sizes:
            blocks = simulate_noise(np.random.RandomState([seed, n_blocks]), N_TRIALS, n_blocks)
            trials = _resample(blocks)
            outcomes = list(_compute_comparison_outcomes(blocks, trials))
            if simulate_noise is simulate_independent_months:
                outcomes += _compute_adoption_outcomes(trials)
            rows += [
                {
                    "quantity": quantity,
                    "noise": noise_name,
                    "n_blocks": n_blocks,
                    "level": level,
                    "method": method,
                    "n_hits": int(hits.sum()),
                    "n_trials": N_TRIALS,
                }
                for quantity, level, method, hits in outcomes
            ]
    return pa.Table.from_pylist(rows)
