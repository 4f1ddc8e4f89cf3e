"""Seeded random numbers. Each use has a named stream, so adding one changes no other."""

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter

Values = NDArray[np.float32]

_SEED = 1
_MEMORY_HOURS = 8.0


def draw_autocorrelated(stream: str, *shape: int, memory_hours: float = _MEMORY_HOURS) -> Values:
    """Draw standard normal values that follow a stationary hourly AR(1) along the first axis."""
    shocks = np.random.default_rng([_SEED, *stream.encode()]).standard_normal(shape, np.float32)
    persistence = np.exp(-1 / memory_hours)
    renewal = np.sqrt(1 - persistence**2)
    shocks[0] /= renewal
    weights = np.array([[renewal, 0], [1, -persistence]], np.float32)
    return np.asarray(lfilter(*weights, shocks, axis=0), np.float32)
