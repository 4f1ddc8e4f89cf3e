"""Convert times that are text to instants, once for each distinct text.

A text may have two instants or none where the clocks change. sql/repeated_hour.sql chooses.
"""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pyarrow as pa

from gridscore.ingest.tables import MAX_YEAR, MIN_YEAR
from gridscore.ingest.time_spellings import WallTime, normalize_text, parse_wall_times
from gridscore.ingest.time_styles import (
    HYPHENATED_CLOCKS,
    PART_SEPARATOR,
    TimeStyle,
    split_parts,
)

_INTERVAL_SEPARATOR = re.compile(
    r" - | TO |\s*[\u2013\u2014]\s*|(?:(?<=:\d\d)|(?<=Z))[-/](?=\d+[-/.]\d+[-/.]\d)"
)
_START_AND_END = re.compile(
    rf"{PART_SEPARATOR}\s*\d+[-/]\w+[-/]\d|{PART_SEPARATOR}[\d.]+\.\d{{4}} "
)
_CLOCK = re.compile(r"\d\d?:\d\d")
# Rows this close to a clock change show by their order which pass of a repeated hour they are in.
_CHANGE_WINDOW = timedelta(hours=3)
_DAY = timedelta(days=1)
_HOUR = timedelta(hours=1)
_MAX_INTERVAL = timedelta(days=3660)
_ZERO = timedelta()
_SETTLEMENT_ZONE = ZoneInfo("Europe/London")


class ParsedTime(NamedTuple):
    """One way to read a text. Instants are in UTC."""

    text: str
    # None if the date is the same in every order.
    date_order: str | None
    wall_time: datetime | None = None
    # They differ in the hour that the clocks repeat, and are None in a skipped one.
    earlier: datetime | None = None
    later: datetime | None = None
    # The same, if a period's end is written on the clock that ran during the period.
    earlier_if_ending: datetime | None = None
    later_if_ending: datetime | None = None
    # The last instant of the day, if the text has no time of day.
    day_end: datetime | None = None
    is_near_change: bool = False
    # The rule of problems.py that the text breaks.
    rule: str | None = None
    # The length of the period, if the text gives it. A day of 23 or 25 hours has 86,400.
    stated_seconds: int | None = None


_SCHEMA = pa.schema(
    dict.fromkeys(ParsedTime._fields, pa.timestamp("us"))
    | {"text": pa.string(), "date_order": pa.string(), "rule": pa.string()}
    | {"is_near_change": pa.bool_(), "stated_seconds": pa.int32()}
)


@dataclass(frozen=True)
class TimeParser:
    timezone: str
    date_order: str | None = None
    # Which end of its period a time marks. None for a column of instants, such as an origin.
    time_label: str | None = None
    style: TimeStyle = field(default_factory=TimeStyle)
    # Whether the header contradicts `timezone`, so that only a text with its own zone is safe.
    requires_zone: bool = False

    @cached_property
    def zone(self) -> tzinfo:
        return UTC if self.timezone == "UTC" else ZoneInfo(self.timezone)

    def parse_texts(self, texts: Iterable[str]) -> pa.Table:
        """Return a row for each text and each date order that fits it, and none for other texts.

        An interval or a period number gives the end of its period that `time_label` names.
        """
        rows = [row for text in texts for row in self.parse_text(text)]
        if not rows:
            return _SCHEMA.empty_table()
        return pa.Table.from_arrays(list(zip(*rows, strict=True)), schema=_SCHEMA)

    def parse_text(self, text: str) -> Iterator[ParsedTime]:
        normalized, number, end_text = normalize_text(text), None, None
        if _START_AND_END.search(normalized):
            normalized = normalized.replace(PART_SEPARATOR, " - ")
        elif PART_SEPARATOR in normalized:
            date, second = split_parts(normalized)
            if isinstance(second, int):
                normalized, number = date, second
            else:
                normalized = f"{date} {second}"
        if self.time_label and number is None:
            normalized, end_text = self._split_interval(normalized)
        for wall in parse_wall_times(normalized, self.zone, self.date_order):
            if not MIN_YEAR <= wall.time.year <= MAX_YEAR:
                yield ParsedTime(text, wall.date_order, rule="time_out_of_range")
            elif self.requires_zone and not wall.zone:
                yield ParsedTime(text, wall.date_order, rule="zone_in_header")
            elif number is not None:
                yield self._convert_number(text, wall, number)
            elif end_text is not None:
                yield from self._convert_interval(text, wall, end_text)
            else:
                yield self._convert_time(text, wall)

    def _split_interval(self, text: str) -> tuple[str, str | None]:
        if self.style.has_hyphenated_intervals and HYPHENATED_CLOCKS.search(text):
            start, _, end = text.rpartition("-")
            return start.strip(), end
        separator = _INTERVAL_SEPARATOR.search(text)
        if separator and _CLOCK.search(text, endpos=separator.start()):
            return text[: separator.start()].strip(), text[separator.end() :].strip()
        return text, None

    def _convert_time(self, text: str, wall: WallTime) -> ParsedTime:
        zone, time, day_end = wall.zone or self.zone, wall.time, None
        if not wall.has_clock:
            day_end = _convert_to_utc(time + _DAY, zone) - timedelta.resolution
        if not _is_near_change(time, zone):
            instant = _convert_to_utc(time, zone)
            return ParsedTime(text, wall.date_order, time, instant, instant, day_end=day_end)
        instants = _list_instants(time, zone)
        endings = _list_ending_instants(time, zone) if self.time_label == "end" else instants
        bounds = (*_get_bounds(instants), *_get_bounds(endings))
        return ParsedTime(text, wall.date_order, time, *bounds, day_end, is_near_change=True)

    def _convert_number(self, text: str, date: WallTime, number: int) -> ParsedTime:
        numbering, minutes = self.style.numbering, self.style.period_minutes
        preceding = number - 1 if self.time_label == "start" else number
        if date.has_clock:
            return ParsedTime(text, date.date_order, rule="bad_time")
        if numbering != "period":
            clock = timedelta(hours=preceding if numbering == "hour_ending" else number)
            if numbering == "hhmm":
                clock = timedelta(hours=number // 100, minutes=number % 100)
            if not _ZERO <= clock <= _DAY:
                return ParsedTime(text, date.date_order, rule="bad_time")
            time = self._convert_time(text, date._replace(time=date.time + clock, has_clock=True))
            return time._replace(stated_seconds=3600) if numbering == "hour_ending" else time
        if minutes is None:
            return ParsedTime(text, date.date_order, rule="unknown_period_length")
        zone, length = date.zone or self.zone, timedelta(minutes=minutes)
        midnight = _convert_to_utc(date.time, zone)
        if self.style.is_settlement and zone is UTC and _SETTLEMENT_ZONE.dst(date.time):
            return ParsedTime(text, date.date_order, rule="settlement_zone")
        if number < 1 or midnight + (number - 1) * length >= _convert_to_utc(
            date.time + _DAY, zone
        ):
            return ParsedTime(text, date.date_order, rule="bad_period")
        instant = midnight + preceding * length
        return ParsedTime(
            text, date.date_order, instant, instant, instant, stated_seconds=minutes * 60
        )

    def _convert_interval(self, text: str, start: WallTime, end_text: str) -> Iterator[ParsedTime]:
        """Each instant of the start is paired with the first instant of the end after it."""
        days = [start.time, start.time + _DAY]
        end_texts = [f"{day:%Y-%m-%d} {end_text}" for day in days]
        for each in end_texts if _CLOCK.match(end_text) else [end_text]:
            ends = parse_wall_times(each, self.zone, start.date_order or self.date_order)
            # Of the date orders that fit the end, the one that is nearest to the start.
            end = min(ends, key=lambda wall: abs(wall.time - start.time), default=None)
            if end is None or not MIN_YEAR <= end.time.year <= MAX_YEAR:
                continue
            # An end such as 00:59 or 00:59:59 is inclusive.
            wall_length = end.time - start.time
            for unit in (timedelta(seconds=1), timedelta(minutes=1)):
                if wall_length > _ZERO and not (wall_length + unit) % timedelta(minutes=15):
                    end = end._replace(time=end.time + unit)
            start_zone = start.zone or end.zone or self.zone
            end_zone = end.zone or start_zone
            starts = _list_instants(start.time, start_zone)
            end_instants = _list_instants(end.time, end_zone)
            if len(starts) > 1 or not end_instants:
                end_instants = sorted(end_instants + _list_ending_instants(end.time, end_zone))
            pairs = [
                (instant, later_ends[0])
                for instant in starts
                if (later_ends := [other for other in end_instants if other > instant])
            ]
            if pairs or not starts:
                bounds = _get_bounds([pair[self.time_label == "end"] for pair in pairs])
                yield ParsedTime(text, start.date_order, start.time, *bounds, *bounds)._replace(
                    is_near_change=_is_near_change(start.time, start_zone),
                    stated_seconds=_get_stated_seconds(pairs, end.time - start.time),
                )
                return


def _get_stated_seconds(
    pairs: list[tuple[datetime, datetime]], wall_length: timedelta
) -> int | None:
    """A period of over an hour follows the clock, so a clock change leaves it its usual length."""
    if not pairs:
        return None
    length = min(end - start for start, end in pairs)
    length = wall_length if min(length, wall_length) > _HOUR else length
    return math.ceil(min(length, _MAX_INTERVAL).total_seconds())


def _convert_to_utc(time: datetime, zone: tzinfo) -> datetime:
    return time - (zone.utcoffset(time) or _ZERO)


def _is_near_change(time: datetime, zone: tzinfo) -> bool:
    return isinstance(zone, ZoneInfo) and (
        zone.utcoffset(time - _CHANGE_WINDOW)
        != zone.utcoffset((time + _CHANGE_WINDOW).replace(fold=1))
    )


def _list_instants(time: datetime, zone: tzinfo) -> list[datetime]:
    earlier, later = _convert_to_utc(time, zone), _convert_to_utc(time.replace(fold=1), zone)
    # In a skipped hour, the two folds give instants in reverse order.
    return sorted({earlier, later}) if earlier <= later else []


def _list_ending_instants(time: datetime, zone: tzinfo) -> list[datetime]:
    """Use the offset in force just before `time`. This differs only at the change itself."""
    before = _list_instants(time - timedelta.resolution, zone)
    return [instant + timedelta.resolution for instant in before]


def _get_bounds(instants: list[datetime]) -> tuple[datetime | None, datetime | None]:
    return (instants[0], instants[-1]) if instants else (None, None)
