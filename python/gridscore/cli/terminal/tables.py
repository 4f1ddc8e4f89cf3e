"""Format rows as an aligned table, Markdown, CSV or JSON, with users' text escaped."""

import csv
import io
import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.box import Box
from rich.console import Console
from rich.table import Table

from gridscore.api.marts import Row
from gridscore.cli.terminal.escaping import CONTROL_CHARACTER, escape_controls

_NULL_TEXT = "-"
_FORMULA_PREFIXES = ("=", "+", "-", "@", "\t", "\r")
_HEADER_RULE = Box("    \n    \n -  \n" + "    \n" * 5, ascii=True)


@dataclass(frozen=True)
class Column:
    heading: str
    key: str
    # A format specification. Columns that have one are aligned right.
    number_format: str | None = None

    def format_value(self, row: Row) -> str:
        value = row[self.key]
        if value is None:
            return _NULL_TEXT
        return escape_controls(format(value, self.number_format or ""))


def escape_markdown(text: str) -> str:
    # An underscore between letters is never emphasis.
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def escape_markdown_text(text: str) -> str:
    """Escape both control characters and Markdown."""
    return escape_markdown(escape_controls(text))


def format_table(rows: Sequence[Row], columns: Sequence[Column]) -> str:
    table = Table(box=_HEADER_RULE, show_edge=False, padding=(0, 1, 0, 0))
    for column in columns:
        table.add_column(column.heading, justify="right" if column.number_format else "left")
    for row in rows:
        table.add_row(*(column.format_value(row) for column in columns))
    text = io.StringIO()
    # Names are neither wrapped nor interpreted.
    Console(file=text, width=1_000_000, color_system=None, markup=False, emoji=False).print(table)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def format_markdown(rows: Sequence[Row], columns: Sequence[Column]) -> str:
    lines = [
        [column.heading for column in columns],
        ["---:" if column.number_format else "---" for column in columns],
        *([escape_markdown(column.format_value(row)) for column in columns] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escape_csv_value(value: Any) -> Any:
    """Escape control characters, and stop a spreadsheet from evaluating a name as a formula."""
    if not isinstance(value, str):
        return value
    return escape_controls(f"'{value}" if value.startswith(_FORMULA_PREFIXES) else value)


def _format_csv(rows: Sequence[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([*rows[:1], *(map(_escape_csv_value, row.values()) for row in rows)])
    return text.getvalue().removesuffix("\n")


def _format_json(rows: Sequence[Row]) -> str:
    lines = json.dumps(rows, indent=2, default=str, ensure_ascii=False).split("\n")
    # json.dumps escapes only the C0 controls.
    return "\n".join(
        CONTROL_CHARACTER.sub(lambda match: f"\\u{ord(match[0]):04x}", line) for line in lines
    )


def format_data(rows: Sequence[Row], notes: Sequence[str], output_format: str) -> str:
    """Return `rows` as CSV or JSON, and print `notes` to standard error."""
    for note in notes:
        print(escape_controls(note), file=sys.stderr)
    return _format_csv(rows) if output_format == "csv" else _format_json(rows)


def format_report(
    heading: str,
    rows: Sequence[Row],
    columns: Sequence[Column],
    notes: Sequence[str],
    output_format: str,
) -> str:
    """Return a table between `heading` and `notes`, as Markdown or plain text."""
    is_markdown = output_format == "markdown"
    escape = escape_markdown_text if is_markdown else escape_controls
    footer = "\n".join(map(escape, notes))
    if not rows:
        return footer
    table = (format_markdown if is_markdown else format_table)(rows, columns)
    return f"{escape(heading)}\n\n{table}\n\n{footer}"
