"""The append-only record of every read of reserved data. No build rewrites it.

Each entry goes to OUT and to a shared file: the user's own, or the one named by --record. The
user's file covers all their data sets, so its entries apply only to data with equal observations.
"""

import json
import math
import os
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import platformdirs
from duckdb import DuckDBPyRelation

from gridscore.errors import GridscoreError

type Entry = dict[str, Any]

FILE_NAME = "final_test_reads.jsonl"
MONITORING_FILE_NAME = "monitoring_reads.jsonl"
_MAX_SAMPLE_SIZE = 32


class ReservedData:
    """The rows of int_reserved_days: a digest of each series' observations on each day."""

    def __init__(self, days: DuckDBPyRelation) -> None:
        self._days = days
        months = days.filter("has_live_forecast").select("month").distinct().fetchall()
        self.live_months: list[str] = sorted(month for (month,) in months)

    @cached_property
    def _is_constant_by_digest(self) -> dict[str, bool]:
        return dict(self._days.select("observation_digest, is_constant").fetchall())

    def get_sample(self) -> list[str]:
        """Return digests that identify the data even after some days are revised or added."""
        days = self._is_constant_by_digest
        # Unrelated data sets can share a constant day, such as one of zeros.
        varying = [digest for digest, is_constant in days.items() if not is_constant]
        return sorted(varying or days)[:_MAX_SAMPLE_SIZE]

    def matches(self, entry: Entry) -> bool:
        return not self._is_constant_by_digest.keys().isdisjoint(entry.get("data_sample", []))


def _get_champion_scores(champion: str | None, scores: list[Entry]) -> list[Entry]:
    return [
        score
        for score in scores
        if score.get("experiment_name") == champion and score.get("reserved_months")
    ]


def _is_same_forecast(month: str, earlier: Entry, current: Entry) -> bool:
    """Compare two rows of int_final_test_summary in one month."""
    if month not in current["reserved_months"]:
        return False
    if "daily_checksums" in earlier:
        # Late observations add points to a day, which then cannot be compared.
        days = {day["point_set"]: day for day in current["daily_checksums"]}
        matches = [
            abs(day["checksum"] - days[day["point_set"]]["checksum"]) <= day["tolerance"]
            for day in earlier["daily_checksums"]
            if day["month"] == month and day["point_set"] in days
        ]
        return bool(matches) and all(matches)
    # Release 0.2.0 recorded no checksums. Its scores are the only trace of the content.
    return all(
        math.isclose(earlier.get(name) or 0, current[name] or 0, rel_tol=1e-9)
        for name in ("n_points", "nmae", "ncrps", "ntwcrps")
    )


@dataclass(frozen=True)
class History:
    """The final tests of one data set, oldest first, and the months that monitoring showed."""

    reads: list[Entry]
    monitored_months: list[str]

    def get_spent_months(self, champion: str, scores: list[Entry]) -> list[str]:
        """Return the months, as 2025-01, that were read for a forecast other than `champion`'s."""
        current_scores = _get_champion_scores(champion, scores)
        spent = set()
        for read in self.reads:
            # Release 0.1.0 recorded neither the champion nor the months.
            months = {month for each in read["scores"] for month in each.get("reserved_months", [])}
            spent |= months - {
                month
                for earlier in _get_champion_scores(read.get("champion"), read["scores"])
                for month in earlier["reserved_months"]
                if any(_is_same_forecast(month, earlier, each) for each in current_scores)
            }
        return sorted(spent)


def read_entries(path: Path) -> list[Entry]:
    lines = path.read_bytes().splitlines() if path.exists() else []
    entries = []
    for line_number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        with suppress(ValueError):
            if isinstance(entry := json.loads(line), dict) and "read_at" in entry:
                entries.append(entry)
                continue
        raise GridscoreError(
            f"Line {line_number} of {path} is not a record of a read. "
            "If the file is gridscore's record, repair or delete that line."
        )
    return entries


def _append_entry(path: Path, entry: Entry) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab", buffering=0) as file:
        size = file.tell()
        remaining = f"{json.dumps(entry)}\n".encode()
        try:
            while remaining:
                remaining = remaining[file.write(remaining) :]
            os.fsync(file.fileno())
        except OSError as error:
            # A partial line would make the whole record unreadable.
            file.truncate(size)
            raise OSError(error.errno, error.strerror, str(path)) from None


def _create_entry(data: ReservedData, **fields: Any) -> Entry:
    read_at = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S")
    return {"read_at": read_at, **fields, "id": uuid.uuid4().hex, "data_sample": data.get_sample()}


class Record:
    def __init__(self, output_directory: Path, shared_path: Path | None = None) -> None:
        self._output_directory = output_directory
        self._user_directory = platformdirs.user_state_path("gridscore")
        self._shared_path = shared_path

    def _read_matching(self, file_name: str, data: ReservedData) -> list[Entry]:
        if self._shared_path and file_name == FILE_NAME:
            shared = read_entries(self._shared_path)
        else:
            shared = list(filter(data.matches, read_entries(self._user_directory / file_name)))
        entries = shared + read_entries(self._output_directory / file_name)
        unique = {json.dumps(entry): entry for entry in entries}
        return sorted(unique.values(), key=lambda entry: entry["read_at"])

    def _get_recorded_months(self, data: ReservedData) -> set[str]:
        entries = self._read_matching(MONITORING_FILE_NAME, data)
        return {month for entry in entries for month in entry["months"]}

    def load_history(self, data: ReservedData) -> History:
        # Live forecasts that are still in the data count too: they may be monitored elsewhere.
        months = sorted(self._get_recorded_months(data) | set(data.live_months))
        return History(self._read_matching(FILE_NAME, data), months)

    def append_read(self, champion: str, scores: list[Entry], data: ReservedData) -> History:
        """Record a final test, and return the history that ends with it."""
        history = self.load_history(data)
        entry = _create_entry(data, champion=champion, scores=scores)
        shared_path = self._shared_path or self._user_directory / FILE_NAME
        for path in dict.fromkeys([shared_path.resolve(), self._output_directory / FILE_NAME]):
            try:
                _append_entry(path, entry)
            except PermissionError as error:
                raise GridscoreError(
                    f"Cannot record the read in {path}: {error.strerror}. No score is shown "
                    "without a record. Name a writable file with --record."
                ) from None
        return History([*history.reads, entry], history.monitored_months)

    def append_monitored_months(self, data: ReservedData) -> None:
        """Record the reserved months that a build's `monitoring` mart shows for the first time."""
        if data.live_months and not self._get_recorded_months(data).issuperset(data.live_months):
            entry = _create_entry(data, months=data.live_months)
            _append_entry(self._output_directory / MONITORING_FILE_NAME, entry)
            # A scheduled build may have no writable home directory.
            with suppress(OSError):
                _append_entry(self._user_directory / MONITORING_FILE_NAME, entry)
