"""Time commands in a new process, start-up included."""

import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

NO_BASELINES = ("--vars", "{baselines: []}")
METRICS_ONLY = (*NO_BASELINES, "--select", "+forecast_metrics")

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Timing(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    peak_gb: float

    def format_columns(self) -> list[str]:
        return [f"{self.wall_seconds:.1f}", f"{self.cpu_seconds:.1f}", f"{self.peak_gb:.2f}"]


TIMING_HEADINGS = ("Wall (s)", "CPU (s)", "Peak RSS (GB)")


def measure_command(*command: str | Path) -> Timing:
    """Run a command, and stop with its output if it fails.

    A child's peak RSS starts from its parent's, so callers keep large data out of this process.
    """
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            sys.exit(f"{output.read()}\nFailed: {' '.join(map(str, command))}")
    peak_gb = usage.ru_maxrss * _BYTES_PER_RSS_UNIT / 1e9
    return Timing(wall_seconds, usage.ru_utime + usage.ru_stime, peak_gb)


def measure_build(data: Path, out: Path, *options: str) -> Timing:
    gridscore = Path(sys.executable).with_name("gridscore")
    return measure_command(gridscore, "build", data, "--out", out, *options)


def get_metrics_path(out: Path) -> Path:
    selected = out / "selected"
    return (selected if selected.exists() else out) / "marts" / "forecast_metrics.parquet"


def print_header(caption: str, *headings: str) -> None:
    print(f"{caption}, on {os.cpu_count()} {platform.machine()} cores.\n")
    print_row(*headings)
    print_row(*["---"] * len(headings))


def print_row(*values: str) -> None:
    print(f"| {' | '.join(values)} |", flush=True)
