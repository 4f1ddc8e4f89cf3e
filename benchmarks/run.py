"""Time gridscore beside a bare scan and a hand-written script, and check that the scores agree."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import duckdb

import timing
from make_data import LEADS_TO_DAY_14, N_MEMBERS, RUNS_PER_YEAR

HERE = Path(__file__).parent
RELATIVE_TOLERANCE = 1e-8


class Scenario(NamedTuple):
    label: str
    build_options: tuple[str, ...]
    is_shuffled: bool = False
    # Times a second build into the same directory.
    is_rebuild: bool = False


SCENARIOS = {
    "metrics": Scenario("`forecast_metrics`", timing.METRICS_ONLY),
    "marts": Scenario("every mart", timing.NO_BASELINES),
    "baselines": Scenario("every mart, with baselines", ()),
    "rebuild": Scenario("every mart, nothing changed", timing.NO_BASELINES, is_rebuild=True),
    "shuffled": Scenario("`forecast_metrics`", timing.METRICS_ONLY, is_shuffled=True),
}

_SCAN = """
import sys, duckdb
files = sys.argv[1] + "/forecasts/*/*/*.parquet"
duckdb.execute("select max(columns(*)) from read_parquet(?, hive_partitioning = false)", [files])
"""

_DISAGREEMENTS = """
select
    expected.experiment_name, expected.time_series_id, expected.horizon_slice, expected.metric,
    expected.metric_value, actual.metric_value
from read_parquet($expected) as expected
left join read_parquet($actual) as actual
    on expected.experiment_name = actual.experiment_name
    and expected.time_series_id = actual.time_series_id
    and expected.horizon_slice = actual.horizon_slice
    and expected.metric = actual.metric_name || ':' || actual.metric_param
where actual.metric_value is null
    or not isfinite(expected.metric_value)
    or not abs(actual.metric_value - expected.metric_value)
        <= $tolerance * abs(expected.metric_value) + 1e-12
"""


def check_agreement(expected: Path, actual: Path) -> None:
    """Stop unless gridscore has every one of the script's scores."""
    parameters = {"expected": str(expected), "actual": str(actual), "tolerance": RELATIVE_TOLERANCE}
    if rows := duckdb.execute(_DISAGREEMENTS, parameters).fetchall():
        sys.exit(f"{len(rows)} scores differ. The first, with the script's value first: {rows[0]}")


def prepare_data_directory(parent: Path, n_series: int, n_runs: int, is_shuffled: bool) -> Path:
    """Return a directory of simulated data, writing it unless an earlier run has."""
    directory = parent / f"{n_series}-series-{n_runs}-runs{'-shuffled' if is_shuffled else ''}"
    if not directory.exists():
        print(f"Writing {directory}", file=sys.stderr)
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent) as temp_directory:
            options = [f"--series={n_series}", f"--runs={n_runs}", *["--shuffle"] * is_shuffled]
            timing.measure_command(
                sys.executable, HERE / "make_data.py", Path(temp_directory, "data"), *options
            )
            Path(temp_directory, "data").rename(directory)
    return directory


def compare_scenarios(data: Path, scenarios: list[Scenario], scratch: Path) -> None:
    """Print a row for the scan, the script and each scenario on one data directory."""
    order = "shuffled" if scenarios[0].is_shuffled else "sorted"
    scores, out = scratch / "script.parquet", scratch / "out"
    scan = timing.measure_command(sys.executable, "-c", _SCAN, data)
    script = timing.measure_command(sys.executable, HERE / "polars_baseline.py", data, scores)

    def print_timing(label: str, measured: timing.Timing) -> None:
        speed = script.wall_seconds / measured.wall_seconds
        timing.print_row(label, order, *measured.format_columns(), f"{speed:.2f}")

    print_timing("Bare Parquet scan", scan)
    print_timing("Polars and scoringrules script", script)
    for scenario in scenarios:
        if scenario.is_rebuild:
            timing.measure_build(data, out, *scenario.build_options)
        measured = timing.measure_build(data, out, *scenario.build_options)
        check_agreement(scores, timing.get_metrics_path(out))
        print_timing(f"gridscore: {scenario.label}", measured)
        shutil.rmtree(out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=28, help="default: 28, or 350 million rows")
    parser.add_argument("--runs", type=int, default=RUNS_PER_YEAR, help="daily runs per series")
    parser.add_argument(
        "--keep", type=Path, help="a directory in which to keep the data for next time"
    )
    parser.add_argument("--scenarios", nargs="+", choices=[*SCENARIOS, "all"], default=["all"])
    options = parser.parse_args()

    chosen = [SCENARIOS[name] for name in SCENARIOS if {name, "all"} & set(options.scenarios)]
    with tempfile.TemporaryDirectory(prefix="gridscore-benchmark-") as scratch:
        parent = options.keep or Path(scratch)
        directories = {
            is_shuffled: prepare_data_directory(parent, options.series, options.runs, is_shuffled)
            for is_shuffled in sorted({scenario.is_shuffled for scenario in chosen})
        }
        n_rows = options.series * options.runs * LEADS_TO_DAY_14 * N_MEMBERS
        headings = "What", "Rows", *timing.TIMING_HEADINGS, "Speed (script = 1)"
        timing.print_header(f"{n_rows:,} simulated member rows", *headings)
        for is_shuffled, data in directories.items():
            scenarios = [scenario for scenario in chosen if scenario.is_shuffled == is_shuffled]
            compare_scenarios(data, scenarios, Path(scratch))
    print(f"\nEvery build's scores match the script's to a relative {RELATIVE_TOLERANCE:g}.")


if __name__ == "__main__":
    main()
