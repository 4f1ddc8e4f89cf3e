"""Run a job behind a progress bar, and turn its failures into messages."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from gridscore.cli.terminal import summary
from gridscore.cli.terminal.escaping import escape_controls
from gridscore.engine import runner
from gridscore.engine.delivery import SHORTFALL_TEST_NAME
from gridscore.engine.graph import INPUT_TEST_NAME
from gridscore.engine.interrupts import explain_interrupt
from gridscore.engine.job import Job, JobResult
from gridscore.errors import GridscoreError

# Where there is no terminal, as in CI, a line is printed this often.
_SECONDS_BETWEEN_LINES = 15


class _ProgressDisplay:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._task = progress.add_task("Starting dbt", total=None)
        self._next_line_at = _SECONDS_BETWEEN_LINES

    def update(self, description: str, completed: int, total: int) -> None:
        description = escape_controls(description)
        self._progress.update(self._task, description=description, completed=completed, total=total)
        elapsed = self._progress.tasks[0].elapsed or 0
        if not self._progress.console.is_terminal and elapsed >= self._next_line_at:
            self._next_line_at = round(elapsed) + _SECONDS_BETWEEN_LINES
            line = f"{elapsed:.0f} s: {description} ({completed + 1} of {total})"
            self._progress.console.out(line)


def _format_failures(result: JobResult) -> str:
    if violations := result.failing_rows.get(INPUT_TEST_NAME):
        return summary.format_violations(violations)
    if (rows := result.failing_rows.get(SHORTFALL_TEST_NAME)) and len(result.failures) == 1:
        return summary.format_shortfalls([row["shortfall"] for row in rows])
    reasons = "\n".join(f"{each.node_name}: {each.message}" for each in result.failures)
    return (
        f"{reasons}\n\nThe build failed, and the last published results are unchanged. "
        f"dbt's log is in {result.log_directory}."
    )


@contextmanager
def run_with_progress(job: Job, is_verbose: bool) -> Iterator[JobResult]:
    """Run `job`, and yield its result to the code that prints it."""
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
    is_hidden = is_verbose or not console.is_terminal
    with Progress(*columns, console=console, transient=True, disable=is_hidden) as progress:
        on_progress = _ProgressDisplay(progress).update
        result = runner.run_job(job, on_progress=on_progress, is_verbose=is_verbose)
    if result.failures:
        raise GridscoreError(_format_failures(result))
    with explain_interrupt(result):
        yield result
        for warning in result.warnings:
            print(f"\n{escape_controls(warning)}", file=sys.stderr)
