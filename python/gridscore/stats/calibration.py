"""Seeded Monte Carlo of what a perfectly calibrated ensemble scores.

In every trial the observation and the members are independent draws from one distribution.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri, poch

from gridscore.settings import get_definition

Values = NDArray[np.float64]

N_TRIALS = 200_000
# The manual method's analogues, and the members of ECMWF's ensemble.
STANDARD_SIZES = (13, 51)

_DEMONSTRATION_SIZES = (2, *STANDARD_SIZES)
_N_BATCHES = 100
# In the spread demonstration, the standard deviation of the log of the true spread.
_SPREAD_VARIATION = 0.65


class Reference(NamedTuple):
    metric_name: str
    metric_param: str
    n_members: int
    distribution: str
    monte_carlo_value: float
    standard_error: float
    # Rates give their levels, for the SQL closed forms. Demonstrations give their own answer.
    lower_level: float = np.nan
    upper_level: float = np.nan
    expected_value: float = np.nan
    n_trials: int = N_TRIALS


class Trials(NamedTuple):
    """Observations and the members either side of each. An outlier has its nearest member twice."""

    n_members: int
    n_below: NDArray[np.int64]
    member_below: Values
    observation: Values
    member_above: Values

    def exceeds(self, percent: int) -> NDArray[np.bool_]:
        """Return whether each observation is above the members' linear quantile."""
        rank, hundredths = divmod(100 + (self.n_members - 1) * percent, 100)
        is_above = self.n_below > rank
        # The quantile's value matters only if the observation shares its gap between two members.
        close = np.flatnonzero(self.n_below == rank)
        below, above = self.member_below[close], self.member_above[close]
        is_above[close] = self.observation[close] > below + (above - below) * (hundredths / 100)
        return is_above

    def convert_to_gaussian(self) -> Trials:
        values = ndtri([self.member_below, self.observation, self.member_above])
        return Trials(self.n_members, self.n_below, *values)


def draw_uniform_trials(n_members: int) -> Trials:
    """Draw trials exactly, at a cost that does not grow with the ensemble.

    The count of members below an observation u is binomial. Those members are uniform on (0, u),
    and the greatest of k standard uniform draws is distributed as one draw to the power 1 / k.
    """
    rng = np.random.default_rng(n_members)
    observation, lower_draw, upper_draw = rng.random((3, N_TRIALS))
    n_below = rng.binomial(n_members, observation)
    n_above = n_members - n_below
    below = observation * lower_draw ** (1 / np.maximum(n_below, 1))
    above = 1 - (1 - observation) * upper_draw ** (1 / np.maximum(n_above, 1))
    return Trials(
        n_members,
        n_below,
        np.where(n_below > 0, below, above),
        observation,
        np.where(n_above > 0, above, below),
    )


def _estimate_rate(is_hit: NDArray[np.bool_]) -> tuple[float, float]:
    rate = np.count_nonzero(is_hit) / len(is_hit)
    return float(rate), float(np.sqrt(rate * (1 - rate) / len(is_hit)))


def simulate_rate_references(n_members: int) -> Iterator[Reference]:
    """Yield the PICP of every band and the exceedance rate of every upper level."""
    uniform = draw_uniform_trials(n_members)
    percents = get_definition("delivery_percents")
    for distribution, trials in {
        "uniform": uniform,
        "gaussian": uniform.convert_to_gaussian(),
    }.items():
        for lower in (percent for percent in percents if percent < 50):
            upper = 100 - lower
            rate = _estimate_rate(trials.exceeds(lower) & ~trials.exceeds(upper))
            levels = lower / 100, upper / 100
            yield Reference("picp", f"p{lower}_p{upper}", n_members, distribution, *rate, *levels)
        for upper in get_definition("exceedance_percents"):
            rate = _estimate_rate(trials.exceeds(upper))
            yield Reference(
                "exceedance_rate",
                f"p{upper}",
                n_members,
                distribution,
                *rate,
                upper_level=upper / 100,
            )


def _simulate_batch_means(rng: np.random.Generator, n_members: int) -> Values:
    """Return the mean terms of the CRPS and spread-skill ratio over a batch of Gaussian trials."""
    n_trials = N_TRIALS // _N_BATCHES
    observation = rng.standard_normal((n_trials, 1), np.float32)
    members = np.sort(rng.standard_normal((n_trials, n_members), np.float32))
    rank_weights = np.arange(1 - n_members, n_members, 2, dtype=np.float32)
    true_spread = rng.lognormal(0, _SPREAD_VARIATION, n_trials)
    deviation = true_spread * members.std(axis=1, ddof=1)
    error = true_spread * (members.mean(axis=1) - observation[:, 0])
    terms = np.abs(members - observation), members @ rank_weights, deviation, deviation**2, error**2
    return np.array([term.mean() for term in terms], np.float64)


def _compute_estimates(means: Values, m: int) -> dict[tuple[str, str], tuple[Values, float]]:
    """Return each estimator's value from those means, beside its closed form."""
    distance, pair_distances, deviation, variance, squared_error = means
    true_crps = 1 / np.sqrt(np.pi)
    rms_ratio = np.sqrt(variance / squared_error)
    finite_size = np.sqrt(m / (m + 1))
    # A sample's standard deviation runs low by the factor c4, and a mean of them by Jensen's gap.
    c4 = np.sqrt(2 / (m - 1)) * poch((m - 1) / 2, 0.5)
    jensen = np.exp(-(_SPREAD_VARIATION**2) / 2)
    return {
        ("crps_ratio", "fair"): ((distance - pair_distances / (m * (m - 1))) / true_crps, 1),
        ("crps_ratio", "textbook"): ((distance - pair_distances / m**2) / true_crps, 1 + 1 / m),
        ("spread_skill_ratio", "rms_fortin"): (rms_ratio / finite_size, 1),
        ("spread_skill_ratio", "rms"): (rms_ratio, finite_size),
        ("spread_skill_ratio", "mean_of_deviations"): (
            deviation / np.sqrt(squared_error),
            finite_size * c4 * jensen,
        ),
    }


def simulate_demonstrations(n_members: int) -> Iterator[Reference]:
    """Yield the estimators that gridscore uses beside the biased ones that it does not."""
    rng = np.random.default_rng(n_members)
    batches = np.column_stack([_simulate_batch_means(rng, n_members) for _ in range(_N_BATCHES)])
    by_batch = _compute_estimates(batches, n_members)
    for key, (value, expected) in _compute_estimates(batches.mean(axis=1), n_members).items():
        standard_error = float(by_batch[key][0].std(ddof=1) / np.sqrt(_N_BATCHES))
        yield Reference(
            *key, n_members, "gaussian", float(value), standard_error, expected_value=expected
        )


@cache
def _simulate_standard_references() -> tuple[Reference, ...]:
    return (
        *(row for size in STANDARD_SIZES for row in simulate_rate_references(size)),
        *(row for size in _DEMONSTRATION_SIZES for row in simulate_demonstrations(size)),
    )


def simulate_references(sizes_in_data: Iterable[int]) -> pd.DataFrame:
    sizes = sorted(set(sizes_in_data).difference(STANDARD_SIZES))
    rates = [row for size in sizes for row in simulate_rate_references(size)]
    return pd.DataFrame([*_simulate_standard_references(), *rates])
