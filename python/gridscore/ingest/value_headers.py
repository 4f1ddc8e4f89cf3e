"""Parse the header of a forecast's value column, such as `p10`, `w7` or `Alpha-lo-80`."""

import re
from typing import NamedTuple

_NUMBER = r"(?P<number>\d+(?:[._]\d+)?)"
_PREFIX = r"(?:(?P<prefix>.+?)[_.])??"
_LEVEL_HEADERS = [
    re.compile(pattern)
    for pattern in (
        rf"{_PREFIX}(?P<marker>(?:quantile|percentile)(?:_?[pq])?|ql|[pq]|poe)_?{_NUMBER}%?",
        rf"(?P<prefix>.+)_(?P<marker>lo|hi)_{_NUMBER}",
        rf"{_PREFIX}(?P<marker>median)",
        r"(?:(?P<prefix>.+)_)?(?P<number>0?\.\d+)",
        r"(?:(?P<prefix>.+)_)?(?P<number>\d+(?:\.\d+)?)(?P<marker>%)",
    )
]
# Not any prefix, since `h1` to `h24` are hours and `zone1` to `zone9` are series.
_MEMBER_HEADER = re.compile(
    r"(member|ens|ensemble|ensemble_member|sample|scenario|draw|path|reali[sz]ation|[emw])"
    r"_?(\d{1,9})"
)


class LevelHeader(NamedTuple):
    # The model, series or variable that the header names before its level, or "".
    prefix: str
    marker: str
    number: float


def parse_level_header(name: str) -> LevelHeader | None:
    """`name` is a normalized header."""
    for pattern in _LEVEL_HEADERS:
        if match := pattern.fullmatch(name):
            parts = match.groupdict("")
            number = float(parts.get("number", "0").replace("_", "."))
            return LevelHeader(parts["prefix"], parts.get("marker", ""), number)
    return None


def parse_member_header(name: str) -> tuple[str, int] | None:
    """Return the prefix and number of a normalized header such as `w7`."""
    match = _MEMBER_HEADER.fullmatch(name)
    return (match[1], int(match[2])) if match else None


def compute_levels(headers: dict[int, LevelHeader]) -> dict[int, float]:
    """Return the level of each of one forecast's headers. Numbers all below 1 are fractions."""
    scale = 1 if max(header.number for header in headers.values()) < 1 else 100
    return {index: round(_compute_level(header, scale), 6) for index, header in headers.items()}


def _compute_level(header: LevelHeader, scale: int) -> float:
    match header.marker:
        case "median":
            return 0.5
        case "lo":
            return 0.5 - header.number / scale / 2
        case "hi":
            return 0.5 + header.number / scale / 2
        case "poe":
            # A probability of exceedance.
            return 1 - header.number / scale
        case "%":
            return header.number / 100
        case "":
            return header.number
        case _:
            return header.number / scale
