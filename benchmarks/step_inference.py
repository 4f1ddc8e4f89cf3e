"""Measure how often missing rows mislead the inference of a series' steps, on simulated times."""

import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa

from gridscore.ingest.database import open_database
from gridscore.ingest.observation_periods import merge_observations

SERIES_COUNT = 500
WEEK_MINUTES = 7 * 1440
MISSING_FRACTIONS = (0.01, 0.1, 0.3, 0.5)
# The step in minutes of the first week, and of the second.
SCENARIOS = {"constant": (30, 30), "shortens": (60, 15), "lengthens": (15, 30)}

_ERROR_QUERY = """
    select
        count(distinct time_series_id) filter (is_wrong) / count(distinct time_series_id),
        avg(is_wrong::integer)
    from (select *, nominal_seconds <> power * 60 as is_wrong from merged_rows)
"""


def simulate_rows(steps: tuple[int, int], missing_fraction: float) -> pa.Table:
    """Return end-labelled rows whose `power` is their true length in minutes."""
    lengths = np.repeat(steps, [WEEK_MINUTES // step for step in steps])
    is_present = np.random.default_rng(0).random((SERIES_COUNT, len(lengths))) > missing_fraction
    series, periods = np.nonzero(is_present)
    times = np.datetime64("2025-01-06", "us") + np.cumsum(lengths).astype("timedelta64[m]")
    return pa.table({"series": series, "time": times[periods], "power": lengths[periods] * 1.0})


def measure_errors(rows: pa.Table) -> tuple[float, float]:
    """Return the fractions of series and of observations that are given a wrong length."""
    with (
        tempfile.TemporaryDirectory() as directory,
        open_database(Path(directory), "2GB") as database,
    ):
        database.register("simulated_rows", rows)
        database.execute("""
            create view table_rows as
            select series::varchar as time_series_id, time, power, 'simulated' as file,
                false as is_start_labelled, false as is_energy, null::integer as stated_seconds
            from simulated_rows
        """)
        merge_observations(
            database, Path(directory), step_minutes=None, file_timezones={}, local_timezone="UTC"
        )
        [(series_fraction, row_fraction)] = database.execute(_ERROR_QUERY).fetchall()
        return series_fraction, row_fraction


def main() -> None:
    print("scenario   missing  series wrong  observations wrong")
    for name, steps in SCENARIOS.items():
        for fraction in MISSING_FRACTIONS:
            series_fraction, row_fraction = measure_errors(simulate_rows(steps, fraction))
            print(f"{name:10} {fraction:7.0%} {series_fraction:13.1%} {row_fraction:19.3%}")


if __name__ == "__main__":
    main()
