"""Make Ctrl-C end a job with one build's files, and with a message that says which."""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from gridscore.engine.job import JobResult
from gridscore.errors import GridscoreError


class InterruptedAfterPublishingError(GridscoreError):
    exit_status = 130

    def __init__(self, path: Path) -> None:
        super().__init__(f"Interrupted after publishing. The new results are complete: {path}")


@contextmanager
def explain_interrupt(result: JobResult) -> Iterator[None]:
    """Let KeyboardInterrupt through only while the last published results are unchanged."""
    try:
        yield
    except KeyboardInterrupt:
        if result.path and not result.is_unchanged:
            raise InterruptedAfterPublishingError(result.path) from None
        raise


@contextmanager
def propagate_interrupt() -> Iterator[None]:
    """Raise KeyboardInterrupt after SIGINT, even if dbt or DuckDB converted it to another error."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    received = []

    def handle_signal(number: int, _frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, handle_signal)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if received:
            raise KeyboardInterrupt


def run_uninterrupted(function: Callable[[], None]) -> None:
    """Python raises KeyboardInterrupt only in the main thread, which then waits for this one."""
    with ThreadPoolExecutor(1) as executor:
        executor.submit(function).result()
