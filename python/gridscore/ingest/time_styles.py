"""Decide what a time column's texts mean, where one text alone does not show it.

`01:00-02:00` is an interval or a time with an offset. The 24 of a date and a number is the last
hour of the day, or the half-hour before noon.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import Literal

from gridscore.ingest.tables import MAX_YEAR, MIN_YEAR
from gridscore.ingest.time_spellings import normalize_text, parse_wall_times

# What joins the two columns of a time.
PART_SEPARATOR = "\x1f"
HYPHENATED_CLOCKS = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::00)? ?-(\d\d?):(\d\d)(?::00)?\s*$")

_NUMBER = re.compile(r"(?:HE|H|SP|P)? ?(\d{1,4})(?:\.0+)?", re.ASCII)
# What a spreadsheet or a timestamp type adds to a date.
_MIDNIGHT = re.compile(r"[T ]0?0:00(:00(\.0+)?)?(Z|\+00(:00)?)?$")
_SETTLEMENT_HEADER = re.compile(r"settlement|\bsp\b|half.?hour")
_HOUR_HEADER = re.compile(r"hour|\b(hr|he)\b")
_HOUR_ENDING_HEADER = re.compile(r"hour.?end|\bhe\b")
_PERIOD_MINUTES = (60, 30, 15, 10, 5)
_MAX_OFFSET_MINUTES = 12 * 60


@dataclass(frozen=True)
class TimeStyle:
    # Whether `01:00-02:00` is an interval.
    has_hyphenated_intervals: bool = False
    # What a number in the second column is: a clock time as 14 or as 1430, the clock hour that
    # ends a period, or a count of periods from midnight.
    numbering: Literal["hour", "hhmm", "hour_ending", "period"] = "hour"
    # None if the file does not show it.
    period_minutes: int | None = None
    # Whether the numbers are GB's settlement periods, which count from midnight in London.
    is_settlement: bool = False


def split_parts(text: str) -> tuple[str, str | int]:
    """Return the date and the second part of a normalized two-column time."""
    date, _, second = (part.strip() for part in text.partition(PART_SEPARATOR))
    if number := _NUMBER.fullmatch(second):
        return _MIDNIGHT.sub("", date), int(number[1])
    # The second column may instead hold the zone of a complete time.
    return _MIDNIGHT.sub("", date) if second[:1].isdigit() else date, second


def has_hyphenated_intervals(texts: Collection[str]) -> bool:
    """An offset stays while the time advances. The end of an interval advances with it."""
    matches = filter(None, map(HYPHENATED_CLOCKS.search, {text[-24:] for text in texts}))
    pairs = {(int(m[1]) * 60 + int(m[2]), int(m[3]) * 60 + int(m[4])) for m in matches}
    ends, lengths = {end for _, end in pairs}, {(end - start) % 1440 for start, end in pairs}
    return len(lengths) < len(ends) or any(end > _MAX_OFFSET_MINUTES for end in ends)


def infer_style(
    texts: Collection[str],
    header: str,
    zone: tzinfo,
    date_order: str | None,
    period_minutes: int | None,
    *,
    is_start_labelled: bool,
) -> TimeStyle:
    """Return the style of one file's texts. `header` is that of the second column, if any."""
    numbers_by_date = defaultdict(set)
    for text in texts if header else ():
        date, second = split_parts(normalize_text(text))
        if isinstance(second, int):
            numbers_by_date[date].add(second)
    numbers = set[int]().union(*numbers_by_date.values())
    if not numbers:
        return TimeStyle(has_hyphenated_intervals(texts))
    highest = max(numbers)
    if period_minutes is None and 0 in numbers and highest < 24:
        return TimeStyle(numbering="hour")
    if period_minutes is None and highest > 300 and all(n % 100 < 60 for n in numbers):
        return TimeStyle(numbering="hhmm")

    days = [
        (_get_day_minutes(wall.time, zone), day_numbers)
        for date, day_numbers in numbers_by_date.items()
        for wall in parse_wall_times(date, zone, date_order)
        if MIN_YEAR <= wall.time.year <= MAX_YEAR
    ]
    header = header.lower().replace("_", " ")
    if period_minutes is None:
        day_lengths = {1440, 1500} | {length for length, each in days if highest in each}
        candidates = {minutes for minutes in _PERIOD_MINUTES if highest * minutes in day_lengths}
        if _SETTLEMENT_HEADER.search(header) and highest <= 50:
            candidates.add(30)
        # With start labels, part of a day's hours could as well count from 0.
        elif _HOUR_HEADER.search(header) and highest <= 25 and not is_start_labelled:
            candidates.add(60)
        period_minutes = candidates.pop() if len(candidates) == 1 else None
    if period_minutes == 60 and _follows_clock(days, header):
        return TimeStyle(numbering="hour_ending")
    is_settlement = period_minutes == 30 and "settlement" in header
    return TimeStyle(numbering="period", period_minutes=period_minutes, is_settlement=is_settlement)


def _get_day_minutes(midnight: datetime, zone: tzinfo) -> int:
    start, end = ((midnight + timedelta(days)).replace(tzinfo=zone).timestamp() for days in (0, 1))
    return round((end - start) / 60)


def _follows_clock(days: list[tuple[int, set[int]]], header: str) -> bool:
    """Return whether the hours skip and repeat with the clock, rather than run to 23 and 25."""
    changes = [(minutes, numbers) for minutes, numbers in days if minutes != 1440]
    if any(max(numbers) == 25 for _, numbers in changes):
        return False
    return any(max(numbers) == 24 for _, numbers in changes) or (
        bool(_HOUR_ENDING_HEADER.search(header))
        and not any(minutes < 1440 and numbers >= {1, 2, 3} for minutes, numbers in changes)
    )
