"""The simulated forecasters: some with no fault, and others with one fault each."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri

from gridscore.demo.network import Indices, Meter
from gridscore.demo.noise import Values, draw_autocorrelated
from gridscore.demo.schedule import POINTS


@dataclass(frozen=True)
class TrueDistribution:
    """The true normal distribution of a meter's state at each point, as column vectors."""

    meter: Meter
    valid: Indices
    centre: Values
    spread: Values

    def compute_power(self, deviates: Values) -> Values:
        """Return the power at so many standard deviations from the centre."""
        return self.meter.compute_power(self.valid, self.centre + self.spread * deviates)


def get_true_distribution(meter: Meter, fold_id: str, extra_lead_hours: float) -> TrueDistribution:
    """Return the state's distribution given a signal whose noise increases with lead.

    If signal = r * state + sqrt(1 - r^2) * noise, then the state given the signal is normal, with
    mean r * signal and variance 1 - r^2. `extra_lead_hours` is added to every lead.
    """
    origin, valid = (indices[:, np.newaxis] for indices in POINTS[fold_id])
    spread = (0.95 - 0.6 * np.exp(-(valid - origin + extra_lead_hours) / 120)).astype(np.float32)
    correlation = np.sqrt(1 - spread**2)
    noise = draw_autocorrelated(f"signal of {meter.name} in {fold_id}", *valid.shape)
    signal = correlation * meter.state[valid] + spread * noise
    return TrueDistribution(meter, valid, correlation * signal, spread)


def _halve_spread(truth: TrueDistribution, deviates: Values) -> Values:
    members = truth.compute_power(deviates)
    mean = members.mean(axis=1, keepdims=True)
    return np.asarray(mean + 0.5 * (members - mean))


def _add_bias(truth: TrueDistribution, deviates: Values) -> Values:
    return truth.compute_power(deviates - 0.7)


def _shift_towards_constraint(truth: TrueDistribution, deviates: Values) -> Values:
    towards_constraint = 0.7 + 1.5 * deviates + np.maximum(deviates, 0)
    return truth.compute_power(truth.meter.direction_sign * towards_constraint)


def _delay_forecast(truth: TrueDistribution, deviates: Values) -> Values:
    an_hour_before = np.concatenate([truth.centre[:1], truth.centre[:-1]])
    starts_run = np.diff(truth.valid, axis=0, prepend=0) != 1
    centre = np.where(starts_run, truth.centre, an_hour_before)
    return replace(truth, valid=truth.valid - 1, centre=centre).compute_power(deviates)


@dataclass(frozen=True)
class Experiment:
    name: str
    description: str
    model_family: str
    features: str
    # Turns the truth and standard normal deviates into a row of values for each point.
    distort: Callable[[TrueDistribution, Values], Values] = TrueDistribution.compute_power
    n_members: int = 13
    # If given, the experiment issues these quantiles instead of members.
    levels: tuple[float, ...] = ()
    extra_lead_hours: float = 0
    is_live: bool = False

    def make_forecast(self, meter: Meter, fold_id: str) -> Values:
        truth = get_true_distribution(meter, fold_id, self.extra_lead_hours)
        if self.levels:
            return self.distort(truth, ndtri(self.levels).astype(np.float32))
        stream = f"members of {self.name} for {meter.name} in {fold_id}"
        return self.distort(truth, draw_autocorrelated(stream, len(truth.valid), self.n_members))


EXPERIMENTS = [
    Experiment(
        "calibrated",
        "members are drawn from the true distribution",
        "physical",
        "calendar,weather,recent_readings",
        n_members=31,
        is_live=True,
    ),
    Experiment(
        "too_narrow",
        "true members, moved halfway to their mean",
        "physical",
        "weather,recent_readings",
        _halve_spread,
        is_live=True,
    ),
    Experiment(
        "biased", "too low by 0.7 standard deviations", "statistical", "calendar", _add_bias
    ),
    Experiment(
        "alarmist",
        "shifted and stretched towards the constraint",
        "statistical",
        "calendar,weather",
        _shift_towards_constraint,
    ),
    Experiment(
        "late",
        "the right forecast, an hour late",
        "statistical",
        "recent_readings",
        _delay_forecast,
    ),
    Experiment(
        "vendor_quantiles",
        "true quantiles, from less information",
        "vendor",
        "calendar,weather",
        levels=(0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99),
        extra_lead_hours=72,
    ),
]
