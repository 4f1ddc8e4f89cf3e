"""Dates that SQL cannot compute: a region's bank holidays, weekends and Easter."""

from datetime import date, timedelta
from itertools import product
from typing import TYPE_CHECKING

from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter

from gridscore.errors import UsageError

if TYPE_CHECKING:
    from holidays import HolidayBase

# Good Friday, Easter Sunday and Easter Monday.
_EASTER_OFFSETS = [timedelta(days) for days in (-2, 0, 1)]


def _load_calendar(region: str, *years: int) -> HolidayBase:
    import holidays

    country, _, subdivision = region.partition("-")
    try:
        return holidays.country_holidays(country, subdivision or None, years=years)
    except NotImplementedError:
        raise UsageError(_describe_unknown_region(region, country)) from None


def list_bank_holidays(region: str, year: int) -> list[date]:
    """Return a year's public holidays in a country (`FR`) or one of its parts (`GB-ENG`)."""
    return sorted(_load_calendar(region, year))


def list_weekend_days(region: str, year: int) -> list[date]:
    """Return dates, not weekdays, as a country may have moved its weekend during the year."""
    ordinals = range(date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal() + 1)
    return list(filter(_load_calendar(region, year).is_weekend, map(date.fromordinal, ordinals)))


def get_easter_sunday(region: str, year: int) -> date | None:
    """Return the Western or Orthodox Easter for which the region takes a holiday, if any."""
    calendar = _load_calendar(region)
    # Another holiday may fall on an Easter in one year, but not in four consecutive years.
    spans = (range(year - 3, year + 1), range(year, year + 4))
    for method, offset, span in product((EASTER_WESTERN, EASTER_ORTHODOX), _EASTER_OFFSETS, spans):
        if all(easter(each, method) + offset in calendar for each in span):
            sunday: date = easter(year, method)
            return sunday
    return None


def _describe_unknown_region(region: str, country: str) -> str:
    import holidays

    problem = f"The setting `holiday_region` is `{region}`, which has no holiday calendar."
    subdivisions = holidays.list_supported_countries().get(country)
    if subdivisions is None:
        return f"{problem} Give an ISO 3166 code, such as FR, US-CA or GB-SCT."
    choices = [country, *(f"{country}-{subdivision}" for subdivision in subdivisions)]
    return f"{problem} Choose from {', '.join(choices)}."
