"""Parse the text of one time into its wall time and time zone.

A cast would not do: it reads 01-02-03 as the year 1 and BST as Bangladesh's time.
"""

import calendar
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?", re.ASCII)
_TIME = re.compile(
    r"""
    (?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,?\ +)?
    (?P<date>\d{8}|\d\d?[A-Z]{3}\d{4}|\w{1,9}[-/.\ ]+\w{1,9}[-/.,\ ]+\d{1,4}+)
    (?:(?:[T_,:\ ]*|\ -\ )(?P<hour>\d\d?)
        (?:[:.]?(?P<minute>\d\d)(?:[:.]?(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?)?
        \s*(?P<meridiem>[AP]M(?![A-Z]*/))?
    )?
    # Publishers flag either pass of a repeated hour with these, so row order has to decide.
    (?:\s*(?:DST|\*))?
    \s*(?:\(?(?P<abbreviation>Z|UTC|[A-Z]{1,3}T)(?![A-Z]*/)\)?)?
    (?(hour)(?:(?P<sign>[-+])(?P<offset_hour>[01]?\d):?(?P<offset_minute>[0-5]\d)?)?)
    \s*(?:\[(?P<bracketed_zone>.+)\]|(?P<zone>[A-Z]+/[\w/+-]+))?
    """,
    re.VERBOSE | re.ASCII,
)
# Unix seconds or milliseconds from 2001 to 2030, which no compact date resembles.
_UNIX_TIME = re.compile(r"1[0-8]\d{8}(\d{3})?", re.ASCII)
_UNIX_EPOCH = datetime(1970, 1, 1)
# A spreadsheet's count of days, from 1990 to 2049.
_SERIAL_TIME = re.compile(r"(\d{5})(?:[.,](\d+))?", re.ASCII)
_SERIAL_DAYS = range(32_874, 54_789)
_SERIAL_EPOCH = datetime(1899, 12, 30)
# CST and IST each have several meanings, so they are known only through `input_timezone`.
_HOURS_BY_ABBREVIATION = {
    **{"Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2},
    **{"EET": 2, "EEST": 3, "AEST": 10, "AEDT": 11},
    **{"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8},
}
_MONTHS = {month.name[:3]: month.value for month in calendar.Month}
_DATE_FORMATS = {"day_first": "%d %m %Y", "month_first": "%m %d %Y", "year_first": "%Y %m %d"}


class WallTime(NamedTuple):
    # None if the date is the same in every order.
    date_order: str | None
    time: datetime
    # None if the text names no zone or offset.
    zone: tzinfo | None
    has_clock: bool


def normalize_text(text: str) -> str:
    """Full-width digits and no-break spaces become ASCII."""
    return unicodedata.normalize("NFKC", text).strip().upper()


def parse_wall_times(text: str, local_zone: tzinfo, date_order: str | None) -> list[WallTime]:
    """Return one result for each date order that fits `text`, which must be normalized."""
    if _ISO_TIME.fullmatch(text):
        with suppress(ValueError):
            time = datetime.fromisoformat(text)
            return [WallTime(None, time.replace(tzinfo=None), time.tzinfo, True)]
    if _UNIX_TIME.fullmatch(text):
        time = _UNIX_EPOCH + timedelta(milliseconds=int(text.ljust(13, "0")))
        return [WallTime(None, time, UTC, True)]
    if (serial := _SERIAL_TIME.fullmatch(text)) and int(serial[1]) in _SERIAL_DAYS:
        seconds = round(float(f"0.{serial[2] or 0}") * 86_400)
        time = _SERIAL_EPOCH + timedelta(days=int(serial[1]), seconds=seconds)
        return [WallTime(None, time, None, seconds > 0)]
    if not (match := _TIME.fullmatch(text)):
        return []
    time_of_day = _parse_time_of_day(*match.groups()[1:6])
    if time_of_day is None:
        return []
    try:
        return [
            WallTime(
                order,
                date + min(time_of_day, datetime.max - date),
                _parse_zone(local_zone, date.year, *match.groups()[6:]),
                match["hour"] is not None,
            )
            for order, date in _parse_date(match["date"], date_order)
        ]
    except KeyError:  # An unknown zone.
        return []


@lru_cache(maxsize=1 << 14)
def _parse_date(text: str, date_order: str | None) -> list[tuple[str | None, datetime]]:
    """Return each order that fits with its date, or None and the date if all orders agree."""
    text = re.sub(r"[-/., ]+|(?<=\d)(?:ST|ND|RD|TH)\b[, ]*", " ", text)
    text = re.sub(r"(?<=\d)([A-Z]{3})(?=\d)", r" \1 ", text)
    orders = [date_order] if date_order else _DATE_FORMATS
    dates = {order: _parse_ordered_date(text, _DATE_FORMATS[order]) for order in orders}
    if len(set(dates.values())) == 1:
        return [(None, date) for date in set(dates.values()) if date]
    return [(order, date) for order, date in dates.items() if date]


def _parse_ordered_date(text: str, ordered_format: str) -> datetime | None:
    """`ordered_format` gives the order of day, month and year if the text does not."""
    year_format = "%Y" if re.search(r"\d{4}", text) else "%y"
    # A month is replaced by its number, since strptime's names depend on the locale.
    numeric = re.sub("[A-Z]+", lambda name: str(_MONTHS.get(name[0][:3], "?")), text)
    if re.fullmatch(r"\d{8}", text):
        date_format = "%Y%m%d"
    elif re.match(r"\d{4} ", text):
        date_format = "%Y %m %d"
    elif re.fullmatch(r"[A-Z]+ \d+ \d+", text):
        date_format = f"%m %d {year_format}"
    elif re.fullmatch(r"\d+ [A-Z]+ \d+", text):
        date_format = f"%d %m {year_format}"
    elif re.fullmatch(r"\d+ \d+ \d\d+", text):
        date_format = ordered_format.replace("%Y", year_format)
    else:
        return None
    try:
        return datetime.strptime(numeric, date_format)
    except ValueError:
        return None


@lru_cache(maxsize=1 << 14)
def _parse_time_of_day(
    hour: str | None,
    minute: str | None,
    second: str | None,
    fraction: str | None,
    meridiem: str | None,
) -> timedelta | None:
    """Return the time since midnight, up to 24:00, or None if no clock shows it."""
    hours = int(hour or 0)
    if meridiem:
        if hours > 12:
            return None
        hours = hours % 12 + (12 if meridiem == "PM" else 0)
    try:
        time = datetime.fromisoformat(f"1970-01-01T{hours:02}:{minute or '00'}:{second or '00'}")
    except ValueError:
        return None
    return time - _UNIX_EPOCH + timedelta(seconds=float(f"0.{fraction or 0}"))


@lru_cache
def _parse_zone(
    local_zone: tzinfo,
    year: int,
    abbreviation: str | None,
    sign: str | None,
    hour: str | None,
    minute: str | None,
    bracketed_name: str | None,
    name: str | None,
) -> tzinfo | None:
    """A numeric offset is from UTC, whichever zone's name comes with it."""
    if sign:
        return timezone(int(f"{sign}1") * timedelta(hours=int(hour or 0), minutes=int(minute or 0)))
    if abbreviation:
        for month in (1, 7):
            season = datetime(year, month, 15, tzinfo=local_zone)
            if season.tzname() == abbreviation:
                return timezone(season.utcoffset() or timedelta())
        return timezone(timedelta(hours=_HOURS_BY_ABBREVIATION[abbreviation]))
    name = name or bracketed_name
    return ZoneInfo(_get_zone_keys()[name]) if name else None


@cache
def _get_zone_keys() -> dict[str, str]:
    return {key.upper(): key for key in available_timezones()}
