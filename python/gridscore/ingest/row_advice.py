"""Guess the settings that would read a file's invalid rows. See advice.py."""

import re

from gridscore.ingest.advice import FileSettings, find_date_header
from gridscore.ingest.database import Record
from gridscore.ingest.layout import Layout

_CLOCK = re.compile(r"\s*\d\d?:\d\d")
_MARKER = re.compile(r"\D{1,12}")
_MAX_MARKERS = 5


def guess_row_settings(layout: Layout, group: Record) -> FileSettings:
    """`group` is a row of sql/row_violations.sql."""
    name, field, options = group["column_name"], group["field"] or "", layout.options
    match group["rule"]:
        case "ambiguous_date":
            return {"date_order": "day_first"}
        case "ambiguous_decimal":
            return {"decimal_mark": "." if "," in field else ","}
        case "zone_in_header":
            return {"input_timezone": "Europe/Brussels"}
        case "settlement_zone":
            return {"input_timezone": "Europe/London"}
        case "unknown_period_length":
            highest = group["highest_period"] or 0
            return {"period_minutes": next((m for m in (30, 15, 5) if highest * m <= 1500), 1)}
        case "bad_period" if options.input_timezone == "UTC" and group["highest_period"] == 50:
            return {"input_timezone": "Europe/London"}
        case "bad_time" if _CLOCK.match(field) and name in layout.indices:
            if date := find_date_header(layout):
                return {
                    "columns": {name: [date, layout.header.names[layout.indices[name]].strip()]}
                }
        # A column of text among the series of wide observations is no series at all.
        case "bad_number" if name in layout.indices or layout.table_name != "observations":
            markers = sorted({marker.strip() for marker in group["fields"]})
            if len(markers) <= _MAX_MARKERS and all(map(_MARKER.fullmatch, markers)):
                return {"na_values": [*options.na_values, *markers]}
    return {}
