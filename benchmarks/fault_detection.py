"""Measure the screening of observations on real series, with faults and real events injected.

    python benchmarks/fault_detection.py ../shared/data

The directory holds NGED's feeders in wpd_substations/ and NESO's files in neso_demand/. No series
has a type, so the zeros of generators and interconnectors get no protection from one.
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from gridscore.stats.screening.arrays import Floats, Integers
from gridscore.stats.screening.faults import Fault, find_faults

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "examples"))
import data_directory
import nged
from example_data import read_observations

type Series = dict[str, tuple[Integers, Floats]]
# From the true values of an interval and the whole series' peak, to the reported values.
type Injection = Callable[[Floats, float], Floats | float]

DAY = 48
GENERATORS = ["EMBEDDED_WIND_GENERATION", "EMBEDDED_SOLAR_GENERATION"]
DEMANDS = ["ND", "TSD", "ENGLAND_WALES_DEMAND"]


def draw_line(power: Floats, _: float) -> Floats:
    return np.linspace(power[0], power[-1], len(power))


# Each has its length in half hours.
FAULTS: dict[str, tuple[int, Injection]] = {
    "-9999, once": (1, lambda *_: -9999),
    "-9999 for a week": (7 * DAY, lambda *_: -9999),
    "Spike to 3 times the peak": (1, lambda _, peak: 3 * peak),
    "Spike to 10 times the peak": (1, lambda _, peak: 10 * peak),
    "Stuck for 4 hours": (8, lambda power, _: power[0]),
    "Stuck for a day": (DAY, lambda power, _: power[0]),
    "Stuck for 45 days": (45 * DAY, lambda power, _: power[0]),
    "Zero, once": (1, lambda *_: 0),
    "Zero for a day": (DAY, lambda *_: 0),
    "Line over 6 hours": (12, draw_line),
    "Line over 2 days": (2 * DAY, draw_line),
    "Sign flipped for 4 days": (4 * DAY, lambda power, _: -power),
    "Sign flipped for 60 days": (60 * DAY, lambda power, _: -power),
}
REAL_EVENTS: dict[str, tuple[int, Injection]] = {
    "Overload to 2.5 times the peak, once": (1, lambda _, peak: 2.5 * peak),
    "Overload of 1.5 times the peak added for 2 days": (2 * DAY, lambda x, peak: x + 1.5 * peak),
    "Overload that saturates the meter for 6 hours": (12, lambda _, peak: 1.2 * peak),
    "70% of the load transferred for 30 days": (30 * DAY, lambda power, _: 0.3 * power),
    "Flow reversed by generation for 30 days": (30 * DAY, lambda power, peak: power - 1.3 * peak),
}


def copy_all_neso_columns(source: Path, destination: Path) -> None:
    """With no `power` in `columns`, each column is a series."""
    settings = {
        "columns": {"observations": {"time": ["SETTLEMENT_DATE", "SETTLEMENT_PERIOD"]}},
        "input_timezone": "Europe/London",
    }
    data_directory.write_tables(destination, settings)
    data_directory.copy_files(source, "demanddata_*.csv", destination / "observations")


def split_series(observations: pd.DataFrame) -> Series:
    return {
        str(name): (
            np.asarray(rows["time"].dt.as_unit("s").astype("int64")),
            rows["power"].to_numpy(),
        )
        for name, rows in observations.groupby("time_series_id", sort=False)
    }


def read_groups(directory: Path) -> dict[str, Series]:
    feeders = split_series(read_observations(nged.convert, directory))
    columns = split_series(read_observations(copy_all_neso_columns, directory))

    def select_columns(names: list[str]) -> Series:
        return {name: columns[name] for name in names}

    plant = [name for name in columns if name.endswith(("_FLOW", "_PUMPING", "_STOR", "_TRANSFER"))]
    return {
        "Feeders": feeders,
        "National demand": select_columns(DEMANDS),
        "Wind and solar": select_columns(GENERATORS),
        "Links and storage": select_columns(plant),
    }


def count_faults(series: Series, length: int | None) -> Integers:
    """Return the number of observations by Fault, screening `length` of them at a time."""
    faults = [
        find_faults(times[start:][:length], power[start:][:length])
        for times, power in series.values()
        for start in range(0, len(times), length or len(times))
    ]
    return np.bincount(np.concatenate(faults), minlength=len(Fault))


def print_clean_results(groups: dict[str, Series]) -> None:
    print("| Unchanged data | Observations | Interpolated | Other faults | In 30-day pieces |")
    print("|---|--:|--:|--:|--:|")
    for name, series in groups.items():
        counts, short_counts = count_faults(series, None), count_faults(series, 30 * DAY)
        others = [
            f"{1 - (each[Fault.NONE] + each[Fault.INTERPOLATED]) / each.sum():.3%}"
            for each in (counts, short_counts)
        ]
        line_share = counts[Fault.INTERPOLATED] / counts.sum()
        print(f"| {name} | {counts.sum():,} | {line_share:.3%} | {' | '.join(others)} |")


def measure_excluded_share(
    series: Series, length: int, inject: Injection, trial_count: int
) -> tuple[float, int]:
    """Return the share of the changed observations that is excluded, and how many others are."""
    generator = np.random.default_rng(0)
    changed_count = excluded_count = other_count = 0
    for all_times, all_power in series.values():
        times, truth = all_times[: 730 * DAY], all_power[: 730 * DAY]
        is_clean = find_faults(times, truth) == Fault.NONE
        for start in generator.integers(30 * DAY, len(truth) - length, trial_count):
            power, interval = truth.copy(), slice(start, start + length)
            power[interval] = inject(truth[interval], truth.max())
            is_excluded = (find_faults(times, power) != Fault.NONE) & is_clean
            is_changed = (power != truth) & is_clean
            changed_count += is_changed.sum()
            excluded_count += is_excluded[is_changed].sum()
            other_count += is_excluded.sum() - is_excluded[interval].sum()
    return excluded_count / changed_count, other_count


def print_injection_results(
    title: str, cases: dict[str, tuple[int, Injection]], groups: dict[str, Series], trial_count: int
) -> None:
    print(f"\n| {title} | {' | '.join(groups)} | Others lost per trial |")
    print(f"|---|{'--:|' * (len(groups) + 1)}")
    total_trial_count = trial_count * sum(map(len, groups.values()))
    for name, (length, inject) in cases.items():
        results = [
            measure_excluded_share(series, length, inject, trial_count)
            for series in groups.values()
        ]
        shares = " | ".join(f"{share:.1%}" for share, _ in results)
        other_count = sum(count for _, count in results) / total_trial_count
        print(f"| {name} | {shares} | {other_count:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("directory", type=Path)
    parser.add_argument("--trials", type=int, default=20, help="for each series and fault")
    arguments = parser.parse_args()
    groups = read_groups(arguments.directory)
    print_clean_results(groups)
    del groups["Links and storage"]
    print_injection_results("Injected fault", FAULTS, groups, arguments.trials)
    print_injection_results("Injected real event", REAL_EVENTS, groups, arguments.trials)

    start = time.process_time()
    count = sum(count_faults(groups["Feeders"], None).sum() for _ in range(20))
    print(f"\n{(time.process_time() - start) / count * 1e9:.0f} ns of CPU time per observation")


if __name__ == "__main__":
    main()
