"""The folds, and when forecasts are issued in each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gridscore.demo import climate
from gridscore.demo.network import Indices

# The hours that successive runs reach. Mostly short runs keep the directory small.
_RUN_HOURS = (336, 48, 48)
# Three and a quarter days, so that origins visit every weekday and four times of day.
_HOURS_BETWEEN_RUNS = 78
_HOURS_BETWEEN_LIVE_RUNS = 12

LIVE = "live"


@dataclass(frozen=True)
class Fold:
    fold_id: str
    role: str
    val_start: str
    val_end: str
    # Forecasts from here to val_start are not scored. They serve for fitting.
    training_forecasts_from: str | None = None


FOLDS = [
    Fold("year_2024", "replicate", "2024-01-01", "2024-12-31", "2023-11-01"),
    Fold("year_2025", "leaderboard", "2025-01-01", "2025-12-31", "2024-08-01"),
    Fold("reserved", "final_test", "2026-01-01", "2026-01-28"),
]


def _list_window_runs(first: int, stop: int) -> list[tuple[int, int]]:
    """Return each run's origin and length in hours, cut so that none leaves the window."""
    origins = range(first, stop - 1, _HOURS_BETWEEN_RUNS)
    return [
        (origin, min(_RUN_HOURS[number % len(_RUN_HOURS)], stop - 1 - origin))
        for number, origin in enumerate(origins)
    ]


def _list_fold_runs(fold: Fold) -> list[tuple[int, int]]:
    start = climate.get_time_index(fold.val_start)
    stop = climate.get_time_index(pd.Timestamp(fold.val_end) + pd.Timedelta(days=1))
    training_start = climate.get_time_index(fold.training_forecasts_from or fold.val_start)
    return _list_window_runs(training_start, start) + _list_window_runs(start, stop)


def _list_live_runs() -> list[tuple[int, int]]:
    now = climate.get_time_index(climate.LAST_OBSERVATION)
    origins = range(now - 14 * 24, now + 1, _HOURS_BETWEEN_LIVE_RUNS)
    return [(origin, min(_RUN_HOURS)) for origin in origins]


def _list_points(runs: list[tuple[int, int]]) -> tuple[Indices, Indices]:
    origins = np.concatenate([np.full(hours, origin) for origin, hours in runs])
    leads = np.concatenate([np.arange(1, hours + 1) for _, hours in runs])
    return origins, origins + leads


# The origin and valid time of each fold's points, as indices into TIMES.
POINTS = {fold.fold_id: _list_points(_list_fold_runs(fold)) for fold in FOLDS} | {
    LIVE: _list_points(_list_live_runs())
}
