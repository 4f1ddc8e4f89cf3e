"""Time the pass over the members on Spark and on DuckDB, and measure what Spark shuffles."""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import timing
from make_data import LEADS_TO_DAY_14, N_MEMBERS, RUNS_PER_YEAR

# With `forecast_metrics` alone, DuckDB would skip some of the work that Spark does.
SELECT = ("--select", "+forecast_metrics", "+int_row_sets")


def sum_task_metrics(event_log: Path) -> Counter[str]:
    """Sum the task metrics in Spark's event log."""
    totals: Counter[str] = Counter()
    with event_log.open(encoding="utf-8") as lines:
        for event in map(json.loads, lines):
            if task := event.get("Task Metrics"):
                totals["cpu_nanoseconds"] += task["Executor CPU Time"]
                totals["shuffled"] += task["Shuffle Write Metrics"]["Shuffle Bytes Written"]
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=8)
    n_series = parser.parse_args().series
    n_rows = n_series * RUNS_PER_YEAR * LEADS_TO_DAY_14 * N_MEMBERS

    with tempfile.TemporaryDirectory() as scratch:
        data, events = Path(scratch, "data"), Path(scratch, "events")
        events.mkdir()
        writer = Path(__file__).with_name("make_data.py")
        timing.measure_command(sys.executable, writer, data, "--series", str(n_series))
        config = {
            "spark.eventLog.enabled": True,
            "spark.eventLog.compress": False,
            "spark.eventLog.rolling.enabled": False,
            "spark.eventLog.dir": str(events),
        }
        given = json.dumps({"baselines": [], "spark_config": config})
        rates = ("Rows per wall second", "Rows per CPU-second")
        timing.print_header(f"{n_rows:,} member rows", "Engine", *timing.TIMING_HEADINGS, *rates)
        for engine in ("duckdb", "spark"):
            options = ("--engine", engine, "--vars", given, *SELECT)
            measured = timing.measure_build(data, Path(scratch, engine), *options)
            seconds = (measured.wall_seconds, measured.cpu_seconds)
            timing.print_row(
                engine, *measured.format_columns(), *(f"{n_rows / s:,.0f}" for s in seconds)
            )

        [event_log] = events.glob("[!.]*")
        totals = sum_task_metrics(event_log)
        print(
            f"\nSpark's tasks alone scored {n_rows / totals['cpu_nanoseconds'] * 1e9:,.0f} rows "
            f"per CPU-second, and shuffled {totals['shuffled'] / n_rows:.1f} bytes per row."
        )


if __name__ == "__main__":
    main()
