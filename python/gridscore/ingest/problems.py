"""What the reader tells the user: violations, which stop a build, and issues, which are counted."""

import errno
import re
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridscore.ingest.tables import MAX_NAME_LENGTH, MAX_YEAR, MIN_YEAR, TABLES, Column

MAX_LINE_BYTES = 2_000_000


@dataclass(frozen=True)
class Violation:
    table_name: str | None
    file: str
    rule: str
    problem: str
    example: str
    remedy: str
    column_name: str | None = None
    n_rows: int | None = None

    def format_message(self) -> str:
        return f"{self.file}: {self.problem}\n  {self.example}\n  {self.remedy}"


@dataclass(frozen=True)
class Issue:
    issue: str
    table_name: str | None
    example: str
    n_rows: int = 1
    experiment_name: str | None = None
    file: str | None = None
    time_series_id: str | None = None


NO_OBSERVATIONS = Violation(
    "observations",
    "observations",
    "no_readings",
    "the data directory has no observations.",
    "It needs a table with the columns time_series_id, time and power.",
    "Add observations.csv, observations.parquet or a directory observations/.",
    n_rows=0,
)


class UnusableFileError(Exception):
    """A file that cannot be read as its table. It is left out and reported as a violation."""

    def __init__(
        self,
        rule: str,
        problem: str,
        example: str,
        remedy: str,
        column_name: str | None = None,
        *,
        settings: dict[str, Any] | None = None,
    ) -> None:
        """`settings` are those of `file_overrides` that would read the file, if they are known."""
        super().__init__(problem)
        self.settings = settings or {}
        self._details = (rule, problem, example, remedy, column_name)

    def to_violation(self, table_name: str, file: str) -> Violation:
        return Violation(table_name, file, *self._details)


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


@contextmanager
def explain_read_errors(*library_errors: type[Exception]) -> Iterator[None]:
    """Raise UnusableFileError in place of an error that a damaged file causes."""
    errors: tuple[type[Exception], ...] = (OSError, EOFError, UnicodeError, zlib.error)
    try:
        yield
    except errors + library_errors as error:
        if is_disk_full(error):
            raise
        raise describe_read_error(error) from None


def find_page_error(path: Path | str) -> UnusableFileError | None:
    """Read every page of a Parquet file, and describe the failure if there is one."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as reader:
            deque(reader.iter_batches(), maxlen=0)
    except (pa.ArrowException, OSError) as error:
        return describe_read_error(error)
    return None


def describe_read_error(error: BaseException) -> UnusableFileError:
    """Describe what a reader raised."""
    if isinstance(error, UnusableFileError):
        return error
    reason = " ".join(str(error).split("Possible")[0].split())[:300]
    if isinstance(error, UnicodeError) or "Invalid unicode" in reason:
        # No other common codec starts a file with these bytes, which are UTF-16's byte-order mark.
        is_utf_16 = re.search("byte 0xf[ef] in position 0:", reason)
        return UnusableFileError(
            "wrong_encoding",
            "the text is not in the expected encoding.",
            reason,
            "Save it as UTF-8, or set `encoding` to its codec, such as cp1252 or utf-16.",
            settings={"encoding": "utf-16" if is_utf_16 else "cp1252"},
        )
    if "Maximum line size" in str(error):
        return describe_long_line()
    return UnusableFileError(
        "unreadable_file",
        "the file cannot be read.",
        reason,
        "Check that it is whole and is what its extension says, or export it again.",
    )


def describe_long_line() -> UnusableFileError:
    return UnusableFileError(
        "over_limit",
        f"a row is over the limit of {MAX_LINE_BYTES // 10**6} MB.",
        "One of its fields is very long, or opens a quote that is never closed.",
        "Shorten or remove that field.",
    )


# The rules of casts.py and sql/: what a row has, and what to do about it.
_ROW_RULES = {
    "missing_value": ("no `{column}`", "Fill it in, or remove the row."),
    "bad_time": (
        "a `{column}` that is not a time",
        "Write times like 2025-06-01 14:30, with an offset such as +01:00 if they are not UTC.",
    ),
    "time_out_of_range": (
        f"a `{{column}}` outside the years {MIN_YEAR} to {MAX_YEAR}",
        "Correct it. For a span with no end, write a date such as 2100-01-01.",
    ),
    "ambiguous_date": (
        "a date in `{column}` that can be read in more than one order",
        "Set `date_order` to day_first, month_first or year_first, or write dates as 2025-06-01.",
    ),
    "unknown_period_length": (
        "a period number in `{column}`, and the file does not show how long a period is",
        "Set `period_minutes`, which is 30 for GB's settlement periods.",
    ),
    "zone_in_header": (
        "a `{column}` with no offset, which would be read as UTC though its header says CET",
        "Set `input_timezone` to Europe/Brussels, or to UTC+1 if the clock never changes.",
    ),
    "settlement_zone": (
        "a settlement period in `{column}` during British Summer Time, and `input_timezone` is UTC",
        "Set `input_timezone` to Europe/London, or to Etc/UTC if periods count from midnight UTC.",
    ),
    "bad_period": (
        "a period in `{column}` that its day does not have",
        "Periods count from 1 at midnight in `input_timezone`. Check that, and `period_minutes`.",
    ),
    "skipped_local_time": (
        "a `{column}` that the clocks skipped",
        "Check `input_timezone`: times on a clock that never changes need UTC or a fixed zone.",
    ),
    "repeated_local_time": (
        "a `{column}` in the hour that the clocks repeated, and the file does not show which pass",
        "Give those times an offset, or list both passes of the hour in the order they happened.",
    ),
    "bad_number": (
        "a `{column}` that is not a number",
        "Write plain numbers with one decimal mark throughout, and leave missing ones empty "
        "or list their markers in `na_values`.",
    ),
    "ambiguous_decimal": (
        "a `{column}` whose mark could be a decimal point or a thousands separator",
        "Set `decimal_mark` to '.' or ','.",
    ),
    "infinite_value": ("an infinite `{column}`", "Leave the field empty if the value is missing."),
    "huge_value": (
        "a `{column}` whose magnitude is over the limit of {max_magnitude:g}",
        "If it stands for a missing value, leave the field empty. Otherwise check its units.",
    ),
    "tiny_value": (
        "a `{column}` that is not 0 but under the limit of {min_magnitude:g}",
        "Write 0 if the series has no capacity. Otherwise check its units.",
    ),
    "bad_integer": ("a `{column}` that is not a whole number", "Number them 0, 1, 2 and so on."),
    "bad_level": (
        "a `{column}` that is not strictly between 0 and 1",
        "Write levels as fractions: 0.9 for the 90th percentile.",
    ),
    "bad_revision": (
        "a `{column}` that is neither a number nor a time",
        "Give `revision_column` a column whose greatest value marks the latest row.",
    ),
    "unconvertible_units": (
        "a `{column}` whose `units` in the table `series` are not a unit of power",
        "Remove the setting `units` for this file, or give the series units such as kW or MVA.",
    ),
    "bad_boolean": ("a `{column}` that is neither true nor false", "Write true or false."),
    "bad_choice": ("an unknown `{column}`", "Use one of {choices}."),
    "reserved_name": ("a `{column}` that gridscore keeps for its own use", "Choose another name."),
    "out_of_range": ("a `{column}` out of range", "It must be {bounds}. Check its sign and units."),
    "long_name": (f"a `{{column}}` of over {MAX_NAME_LENGTH} characters", "Shorten it."),
    "extra_cells": (
        "more fields than the header",
        "Put quotes around any value that holds the delimiter, as a decimal comma does.",
    ),
    "different_header": (
        "the names of a second header, which differs from the first",
        "Split the file there, and put both parts in the table's directory.",
    ),
    "open_quote": ("a quote that swallows the rows after it", "Close the quote, or remove it."),
}


def _format_bounds(column: Column) -> str:
    if column.maximum is None:
        return f"at least {column.minimum}"
    return f"from {column.minimum} to {column.maximum}"


def describe_invalid_rows(
    table_name: str, headers: dict[str, str], group: dict[str, Any]
) -> Violation:
    """Word a row of sql/row_violations.sql. `headers` has the file's own name for each column."""
    name, row_count = group["column_name"], group["n_rows"]
    column = TABLES[table_name].columns.get(name, Column("text"))
    header = headers.get(name, name)
    problem, remedy = (
        text.format(
            column=header,
            choices=", ".join(column.choices),
            bounds=_format_bounds(column),
            min_magnitude=column.min_magnitude,
            max_magnitude=column.max_magnitude,
        )
        for text in _ROW_RULES[group["rule"]]
    )
    if table_name == "observations" and name == "power" and name not in headers:
        remedy += " With no `power` column, each column is a series: name yours with `columns`."
    example = f"The row: {group['row_text']}"
    if group["field"] and group["field"].strip():
        example = f"'{group['field']}' in the row: {group['row_text']}"
    count = "1 row has" if row_count == 1 else f"{row_count:,} rows have"
    return Violation(
        table_name,
        group["file"],
        group["rule"],
        f"{count} {problem}.",
        "".join(char if char.isprintable() else " " for char in example),
        remedy,
        header,
        row_count,
    )
