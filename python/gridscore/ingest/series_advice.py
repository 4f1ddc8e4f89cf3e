"""Guess the settings that would tell apart the series of observations that have no id column."""

import re
from itertools import takewhile
from pathlib import PurePosixPath

from gridscore.ingest.advice import FileSettings, guess_settings
from gridscore.ingest.batches import Batch, MatchedFile
from gridscore.ingest.database import Record
from gridscore.ingest.tables import DEFAULT_SERIES

# Fewer are more likely a repeated local hour, or an overlap between two exports of one series.
_MIN_CONFLICT_COUNT = 100
_WORD_WITH_SEPARATOR = re.compile(r"[_ .-]?[^_ .-]*")


def guess_series_settings(files: Batch, violations: list[Record]) -> dict[str, FileSettings]:
    """Return settings by file, if `violations` suggest that several series were read as one."""
    failures = [
        each for each in violations if each["rule"] in ("conflicting_readings", "bad_number")
    ]
    failed_names = {each["file"] for each in failures}
    failed_layouts = [each.layout for each in files if each.file.name in failed_names]
    advice = {}
    for each in files:
        if each.layout.wide and each.layout in failed_layouts:
            settings, _ = guess_settings(each.layout, [], each.file.name, ())
            if settings.get("columns", {}).keys() >= {"time_series_id", "power"}:
                advice[each.file.name] = settings

    conflict_count = sum(each["n_rows"] for each in failures if each["rule"] != "bad_number")
    unnamed = [each for each in files if _is_single_unnamed_series(each)]
    if advice or conflict_count < _MIN_CONFLICT_COUNT or len(unnamed) < 2:
        return advice
    pattern = _guess_pattern([PurePosixPath(each.file.name).name for each in unnamed])
    for each in unnamed if pattern else ():
        settings = advice[each.file.name] = {"filename_pattern": pattern}
        if wide := each.layout.wide:
            settings["columns"] = {"power": each.layout.header.names[min(wide.labels)].strip()}
    return advice


def _is_single_unnamed_series(file: MatchedFile) -> bool:
    if wide := file.layout.wide:
        return len(wide.labels) == 1
    return file.constants.get("time_series_id") == DEFAULT_SERIES


def _guess_pattern(names: list[str]) -> str | None:
    """The id runs from the first word in which the names differ to the next that all share."""
    if len(set(names)) < 2:
        return None
    words = [_WORD_WITH_SEPARATOR.findall(name)[:-1] for name in names]
    shared_start = takewhile(lambda column: len(set(column)) == 1, zip(*words, strict=False))
    prefix = [column[0] for column in shared_start]
    first, *_ = remainders = [each[len(prefix) :] for each in words]
    shared = [word for word in first[1:] if all(word in each[1:] for each in remainders)]
    if not shared:
        return None
    separator = first[0][0] if prefix else ""
    suffix = shared[0] if shared[0] == first[-1] else f"{shared[0]}*"
    return f"{''.join(prefix)}{separator}{{time_series_id}}{suffix}"
