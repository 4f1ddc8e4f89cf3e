"""Guess the settings that would read a file, from its names, and format them as gridscore.yml.

A guess is only ever printed: it is never applied without the user.
"""

import glob
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import PurePosixPath
from typing import Any

import yaml

from gridscore.ingest.layout import Layout
from gridscore.ingest.tables import ENERGY_UNITS, POWER_TABLES, WATTS_BY_UNIT

type FileSettings = dict[str, Any]

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_DATE_IN_NAME = re.compile(r"(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?:[T_]?[0-2]\d(?:[0-5]\d)?)?(?!\d)")
_UNIT_IN_HEADER = re.compile(r"(?<![a-z])[kmg]?wh?(?![a-z0-9])", re.IGNORECASE)
_DATE_WORDS = {"date", "day", "datum", "settlementdate"}
_TIME_WORDS = {*_DATE_WORDS, "time", "datetime", "timestamp", "stamp", "at", "utc", "mtu", "dt"}
_ORIGIN_WORDS = {
    *("issue", "issued", "base", "init", "origin", "run", "cutoff", "reference", "vintage"),
    *("publish", "published", "publication", "created", "creation"),
}
_VALID_WORDS = {"target", "valid", "delivery", "interval", "settlement"}
_LABEL_WORDS = {"start": {"start", "starting", "begin", "beginning"}, "end": {"end", "ending"}}
_SERIES_WORDS = {"series", "site", "location", "zone", "zoneid", "region", "regionid", "substation"}
# In order of precedence.
_VALUE_WORDS = {
    "power": [
        {"actual", "observed", "obs", "metered", "measured", "outturn"},
        {"value", "power", "quantity"},
        {"load", "netzlast", "demand", "totaldemand", "targetvar"},
    ],
    "power_fcst": [
        {"forecast", "fcst", "predicted", "prediction", "pred", "expected"},
        {"value", "power", "load", "demand", "quantity", "mw"},
    ],
}
# Optional columns of forecasts, with the names that hubverse and scoringutils give them.
_OPTIONAL_NAMES = {
    "quantile_level": ("output_type_id", "quantile", "level"),
    "ensemble_member": ("sample_id", "sample", "member", "scenario"),
    "experiment_name": ("model_id", "model"),
}
_ASSUMED_LEAD_HOURS = 24


def _split_words(header: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(header)}


def find_time_label(header: str) -> str | None:
    """Return the end of a period that `header` names, unless it names both or neither."""
    labels = [label for label, words in _LABEL_WORDS.items() if words & _split_words(header)]
    return labels[0] if len(labels) == 1 else None


class _Headers:
    """The unmatched headers of a file, each of which is given to at most one column."""

    def __init__(self, layout: Layout) -> None:
        headers = (layout.header.names[index].strip() for index in layout.unmatched)
        self.words = {name: _split_words(name) for name in headers}

    def find(self, *word_sets: set[str]) -> list[str]:
        """Return the headers that have a word of every set."""
        return [name for name, own in self.words.items() if all(own & each for each in word_sets)]

    def take(self, *candidates: list[str]) -> str | None:
        """Remove and return the header of the first list that has exactly one."""
        header = next((each[0] for each in candidates if len(each) == 1), None)
        self.words.pop(header or "", None)
        return header

    def find_similar(self, name: str) -> list[str]:
        lowered = {header.lower(): header for header in self.words}
        return [lowered[match] for match in get_close_matches(name, lowered)]


def has_time_header(layout: Layout, *, is_strict: bool = False) -> bool:
    """Return whether an unmatched header looks like the time, or `is_strict`ly the valid time."""
    headers = _Headers(layout)
    found = headers.find(_TIME_WORDS, _VALID_WORDS) if is_strict else headers.find(_TIME_WORDS)
    return bool(set(found) - set(headers.find(_ORIGIN_WORDS)))


def find_date_header(layout: Layout) -> str | None:
    headers = _Headers(layout)
    return headers.take(headers.find(_DATE_WORDS | {"tag"}))


def guess_settings(
    layout: Layout, missing: list[str], file_name: str, series_ids: Collection[str]
) -> tuple[FileSettings, list[str]]:
    """Return settings that supply the `missing` columns, and the columns that they do not."""
    if layout.table_name != "forecasts":
        # Every unknown header was taken for a series or a feature, the misnamed ones too.
        layout = replace(layout, wide=None)
    headers = _Headers(layout)
    settings: FileSettings = {}
    columns = _guess_times(layout, headers, missing, settings)
    if layout.table_name in POWER_TABLES:
        columns |= _guess_labels(layout, headers, settings)
        columns |= _guess_values(layout, headers, missing, "time_series_id" in columns, settings)
    if (
        "time_series_id" in columns
        and "power" not in layout.indices
        and layout.table_name == "observations"
    ):
        # With an id, the other columns are no longer series.
        missing = list(dict.fromkeys([*missing, "power"]))
    for name in missing:
        if not columns.get(name) and name not in ("power_fcst_init_time", "power_fcst"):
            columns[name] = headers.take(headers.find_similar(name))
    columns = {name: header for name, header in columns.items() if header}
    supplied = {*columns, *(["power_fcst"] if "model_columns" in settings else [])}
    supplied |= _guess_from_name(set(missing) - supplied, file_name, series_ids, settings)
    unsupplied = [name for name in missing if name not in supplied]
    return ({"columns": columns} if columns else {}) | settings, unsupplied


def _guess_times(
    layout: Layout, headers: _Headers, missing: list[str], settings: FileSettings
) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    origin = next((name for name in missing if name.endswith("init_time")), None)
    if layout.table_name == "forecasts" and "power_fcst_init_time" not in layout.types:
        origin = "power_fcst_init_time"
    if origin:
        named = [name for name in headers.find(_ORIGIN_WORDS) if len(headers.words[name]) == 1]
        columns[origin] = headers.take(headers.find(_ORIGIN_WORDS, _TIME_WORDS), named)
    if time := next((name for name in missing if name in ("time", "valid_time")), None):
        columns[time] = _guess_valid_time(headers, settings)
    if origin and not columns[origin]:
        columns[origin] = headers.take(headers.find({"forecast"}, _TIME_WORDS - {"day"}))
    return columns


def _guess_valid_time(headers: _Headers, settings: FileSettings) -> str | list[str] | None:
    # `day` is as often part of `day-ahead`.
    times = [name for name in headers.find(_TIME_WORDS) if "ahead" not in headers.words[name]]
    zones = headers.find({"time"}, {"zone"})
    times = [name for name in times if name not in zones]
    if len(times) == len(zones) == 1:
        return [header for each in (times, zones) if (header := headers.take(each))]
    bounds = headers.find(_TIME_WORDS, {"from", "von"}), headers.find(_TIME_WORDS, {"to", "bis"})
    if all(len(each) == 1 for each in bounds) and bounds[0] != bounds[1]:
        return [header for each in bounds if (header := headers.take(each))]
    dates = [name for name in times if headers.words[name] & _TIME_WORDS <= _DATE_WORDS]
    clocks = [name for name in headers.find({"period", "hour"}) if name not in times]
    clocks = clocks or [name for name in times if headers.words[name] == {"time"}]
    if len(dates) == len(clocks) == 1:
        if headers.words[clocks[0]] == {"settlement", "period"}:
            settings["input_timezone"] = "Europe/London"
        return [header for each in (dates, clocks) if (header := headers.take(each))]
    starts, ends = (
        [
            name
            for name in headers.find(_TIME_WORDS | {"interval"})
            if find_time_label(name) == label
        ]
        for label in _LABEL_WORDS
    )
    # Both ends give the period's length. Beside a date, they may be clock times alone.
    if len(starts) == len(ends) == 1 and set(dates) <= {*starts, *ends}:
        return [header for each in (starts, ends) if (header := headers.take(each))]
    periods = headers.find({"period", "interval"})
    header = headers.take(headers.find(_TIME_WORDS, _VALID_WORDS), ends, times, periods)
    if re.search(r"\bCES?T\b", header or ""):
        settings["input_timezone"] = "Europe/Brussels"
    if find_time_label(header or "") == "start":
        settings["time_label"] = "start"
    return header


def _guess_labels(layout: Layout, headers: _Headers, settings: FileSettings) -> dict[str, str]:
    columns = {}
    if "time_series_id" not in layout.types:
        keys = _SERIES_WORDS | {"id", "name"}
        named = [name for name, words in headers.words.items() if words and words <= keys]
        shortest = [name for name in named if "name" not in headers.words[name]]
        columns["time_series_id"] = headers.take(named, shortest)
    if layout.table_name == "forecasts" and not layout.wide:
        for name, own_names in _OPTIONAL_NAMES.items():
            if name not in layout.types:
                columns[name] = headers.take([h for h in headers.words if h.lower() in own_names])
        if columns.get("quantile_level") == "output_type_id" and headers.take(
            [name for name in headers.words if name == "output_type"]
        ):
            settings["row_filter"] = {"output_type": "quantile"}
    return {name: header for name, header in columns.items() if header}


def _guess_values(
    layout: Layout, headers: _Headers, missing: list[str], has_id: bool, settings: FileSettings
) -> dict[str, str | None]:
    name = "power" if layout.table_name == "observations" else "power_fcst"
    if name in layout.indices or (name == "power_fcst" and name not in missing):
        return {}
    candidates = [headers.find(words) for words in _VALUE_WORDS[name]]
    if name == "power_fcst" and len(candidates[0]) > 1:
        settings["model_columns"] = candidates[0]
        return {}
    is_required = name in missing or has_id
    header = headers.take(*candidates, list(headers.words) if is_required else [])
    # A second time cannot be a series, so the observations must name their one column of values.
    if not header and name == "power" and headers.find(_TIME_WORDS):
        header = headers.take(*(each[:1] for each in candidates))
    if header and (match := _UNIT_IN_HEADER.search(header)) and not layout.options.units:
        units = {unit.lower(): unit for unit in (*WATTS_BY_UNIT, *ENERGY_UNITS)}
        if (unit := units[match[0].lower()]) != "MW":
            settings["units"] = unit
    return {name: header}


def _guess_from_name(
    missing: set[str], file_name: str, series_ids: Collection[str], settings: FileSettings
) -> set[str]:
    """Supply what the file's name shows, or else assume a lead. Return the columns supplied."""
    pattern = name = PurePosixPath(file_name).name
    if "power_fcst_init_time" in missing:
        pattern = _DATE_IN_NAME.sub("{power_fcst_init_time}", pattern, count=1)
        if pattern == name:
            settings["assumed_lead_hours"] = _ASSUMED_LEAD_HOURS
    supplied = missing & {"power_fcst_init_time"}
    ids = [each for each in series_ids if each in name] if "time_series_id" in missing else []
    for series_id in sorted(ids, key=len, reverse=True)[:1]:
        word = rf"(?<![^\W_]){re.escape(series_id)}(?![^\W_])(?![^{{]*\}})"
        pattern, count = re.subn(word, "{time_series_id}", pattern, count=1)
        supplied |= {"time_series_id"} if count else set()
    if pattern != name:
        settings["filename_pattern"] = pattern
    return supplied


def format_advice(
    advice: dict[str, FileSettings], file_names: Iterable[str], overrides: dict[str, FileSettings]
) -> str:
    """Return the setting `file_overrides`: the present `overrides`, then each file's `advice`.

    A directory stands for its files where they all need the same settings.
    """
    distinct = defaultdict(set)
    for name in file_names:
        for directory in PurePosixPath(name).parents[:-1]:
            distinct[directory].add(repr(advice.get(name)))
    merged = dict(overrides)
    for name, settings in advice.items():
        path = PurePosixPath(name)
        uniform = [directory for directory in path.parents if len(distinct[directory]) == 1]
        pattern = f"{glob.escape(str(uniform[-1]))}/**" if uniform else glob.escape(name)
        present = merged.pop(pattern, {})
        merged[pattern] = present | settings
        if "columns" in settings:
            merged[pattern]["columns"] = present.get("columns", {}) | settings["columns"]
    # A copy through JSON shares no objects, which YAML would write as aliases.
    document = json.loads(json.dumps({"file_overrides": merged}))
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=1000)
