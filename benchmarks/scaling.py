"""Time how builds grow with their input, what a small change costs, and unusual input shapes."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import timing
from timing import METRICS_ONLY, NO_BASELINES

HERE = Path(__file__).parent
GRIDSCORE = Path(sys.executable).with_name("gridscore")
SELECT_METRICS = ("--select", "+forecast_metrics")
READERS = ("show", "compare model0 model1", "diagnose", "verdict", "mlflow")
CONTRAST = """contrast_name,treatment,reference,tier,controls_passed,serving_ok
simulated,model1,model0,setting,true,true
"""


class Benchmark:
    """A data directory and its results, in a scratch directory."""

    def __init__(self, directory: Path) -> None:
        self.data, self.out = directory / "data", directory / "out"

    def write(self, *flags: str, **shape: int | str) -> None:
        options = [f"--{name.replace('_', '-')}={value}" for name, value in shape.items()]
        timing.measure_command(sys.executable, HERE / "make_data.py", self.data, *flags, *options)

    def write_experiments(self, count: int, **shape: int) -> None:
        for number in range(count):
            self.write(experiment=f"model{number}", **shape)

    def rebuild(self, label: str, *options: str) -> None:
        timing.print_row(
            label, *timing.measure_build(self.data, self.out, *options).format_columns()
        )

    def build(self, label: str, *options: str) -> None:
        shutil.rmtree(self.out, ignore_errors=True)
        self.rebuild(label, *options)

    def run(self, label: str, *arguments: str | Path) -> None:
        timing.print_row(label, *timing.measure_command(GRIDSCORE, *arguments).format_columns())

    def clear(self) -> None:
        shutil.rmtree(self.data, ignore_errors=True)


def time_small_build(benchmark: Benchmark) -> None:
    benchmark.write_experiments(2, series=2, runs=30, leads=96, members=11)
    (benchmark.data / "contrasts.csv").write_text(CONTRAST, encoding="utf-8")
    benchmark.build("A small directory (127,000 rows), every mart, with baselines")
    benchmark.rebuild("The same again, with nothing changed")
    benchmark.run("`--help`", "--help")
    benchmark.run("`check`", "check", benchmark.data)
    for name, *arguments in map(str.split, READERS):
        benchmark.run(f"`{name}`", name, *arguments, "--out", benchmark.out)
    if shutil.which("npm"):
        benchmark.run("`site`", "site", "--out", benchmark.out)
    xgboost = "{baselines: [xgboost_quantile]}"
    benchmark.build("`forecast_metrics` with XGBoost", "--vars", xgboost, *SELECT_METRICS)


def time_rows(benchmark: Benchmark) -> None:
    for runs, label in ((110, "7.5M"), (1100, "75M")):
        benchmark.clear()
        benchmark.write(series=2, runs=runs)
        benchmark.build(f"{label} rows, every mart", *NO_BASELINES)


def time_experiments(benchmark: Benchmark) -> None:
    shape = {"series": 2, "runs": 200, "leads": 48, "members": 5}
    for count in (10, 100):
        benchmark.write_experiments(count, **shape)
        benchmark.build(f"{count} experiments of 19,200 points, every mart", *NO_BASELINES)


def time_series(benchmark: Benchmark) -> None:
    for count in (250, 2500):
        benchmark.clear()
        benchmark.write(series=count, runs=4, leads=96, members=51)
        benchmark.build(f"{count:,} series of 22,100 observations, every mart", *NO_BASELINES)
    benchmark.write("--weather", series=2500, runs=4, leads=96, members=51)
    benchmark.build("The same with baselines, and coordinates and hourly weather for each series")


def time_changes(benchmark: Benchmark) -> None:
    shape = {"series": 2, "runs": 40}
    benchmark.write_experiments(20, **shape)
    benchmark.build("20 experiments of 2.7M rows, every mart", *NO_BASELINES)
    benchmark.write(experiment="added", **shape)
    benchmark.rebuild("One more experiment", *NO_BASELINES)


def time_many_experiments(benchmark: Benchmark) -> None:
    shape = {"series": 28, "runs": 120, "leads": 144, "members": 5}
    benchmark.write_experiments(100, **shape)
    benchmark.build("100 experiments of 484,000 points, every mart", *NO_BASELINES)
    benchmark.write(experiment="added", **shape)
    benchmark.rebuild("One more experiment", *NO_BASELINES)


def time_live_days(benchmark: Benchmark) -> None:
    shape = {"series": 4, "runs": 120}
    benchmark.write(**shape)
    benchmark.write(live_days=75, **shape)
    benchmark.build("16M rows and 75 live days of 137,000, every mart, with baselines")
    benchmark.write(live_days=76, **shape)
    benchmark.rebuild("One more day of forecasts and observations")


def time_shapes(benchmark: Benchmark) -> None:
    def time_shape(label: str, *flags: str, **shape: int | str) -> None:
        benchmark.clear()
        benchmark.write(*flags, **shape)
        benchmark.build(f"`forecast_metrics`, {label}", *METRICS_ONLY)

    time_shape("50M rows of 51 members, a file for each series", series=4)
    time_shape("the same, shuffled", "--shuffle", series=4)
    time_shape("the same in one file", series=4, file_per="fold")
    time_shape("the same in one file, shuffled", "--shuffle", series=4, file_per="fold")
    time_shape("the same in 1,460 files", series=4, file_per="run")
    time_shape("50M rows of 500 members", series=1, runs=150, members=500)
    time_shape("5M rows of 5 members", series=4, members=5)
    time_shape("13M rows at leads of up to 6 hours", series=56, leads=12)


GROUPS: dict[str, Callable[[Benchmark], None]] = {
    "small": time_small_build,
    "rows": time_rows,
    "experiments": time_experiments,
    "series": time_series,
    "changes": time_changes,
    "crowd": time_many_experiments,
    "live": time_live_days,
    "shapes": time_shapes,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", nargs="+", choices=list(GROUPS), default=list(GROUPS))
    groups = parser.parse_args().groups
    timing.print_header("Simulated data", "What", *timing.TIMING_HEADINGS)
    for name in groups:
        with tempfile.TemporaryDirectory(prefix="gridscore-benchmark-") as scratch:
            GROUPS[name](Benchmark(Path(scratch)))


if __name__ == "__main__":
    main()
