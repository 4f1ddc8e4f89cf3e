"""Reduce a text file to its header and data rows in UTF-8, which is what DuckDB is given.

Rows that are not data are recognised only directly under the header and at the end of the file.
Anywhere else, a row with no time is an error.
"""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from gridscore.ingest.layout import Layout
from gridscore.ingest.listing import InputFile
from gridscore.ingest.problems import Issue
from gridscore.ingest.text_files import open_text, split_row
from gridscore.ingest.times import TimeParser

_MAX_NOTE_LINES = 50
_TIME_PARSER = TimeParser("UTC", time_label="end")
_TAIL_BYTES = 1 << 16
_FENCE = re.compile(r"\s*(```|~~~)\s*")
_BLANK = re.compile(r'[\s,;|"\x1a]*')
_NUMBER = re.compile(r"[-+\u2212]?[.,]?\d[\d.,\s]*([eE][-+]?\d+)?")
_WORD = re.compile(r"[^\W\d_]{3}")
# FTR and END OF REPORT close the files of Elexon and AEMO, with a count of rows.
_SUMMARY_LABEL = re.compile(
    r"(grand |sub-?)?(totals?|sum|summe|gesamt|average|avg|mean|min(imum)?|max(imum)?"
    r"|count|rows|ftr|end of)\b",
    re.IGNORECASE,
)


def extract_body(file: InputFile, layout: Layout, target: Path) -> tuple[Path, Issue | None]:
    """Return the file's own path if it is all body, or else write the body to `target`.

    The issue counts the rows that were left out.
    """
    text_format = layout.header.text_format
    assert text_format
    path = file.path
    with open_text(file, layout.options.encoding) as text:
        for _ in range(text_format.title_line_count):
            text.read_line()
        header = [text.read_line() for _ in range(text_format.header_line_count)]
        lines = [text.read_line()]
        while lines[-1] and len(lines) <= _MAX_NOTE_LINES and _is_skippable(lines[-1], layout):
            lines.append(text.read_line())
        skipped_count = _count_skippable(lines, layout)
        notes = _drop_blank(lines[:skipped_count])
        if notes or text_format.title_line_count or not text.is_plain:
            with (path := target).open("w", encoding="utf-8", newline="") as copy:
                copy.writelines(header + lines[skipped_count:])
                text.copy_rest(copy)

    tail = _read_last_lines(path, len(header))
    texts = [line.decode(errors="replace") for line in tail]
    skipped_count = _count_skippable(texts, layout)
    if footer := _drop_blank(texts[:skipped_count]):
        if path != target:
            path = shutil.copyfile(path, target)
        os.truncate(path, path.stat().st_size - sum(map(len, tail[:skipped_count])))

    if not (skipped := notes + footer[::-1]):
        return path, None
    shown = "".join(char if char.isprintable() else " " for char in skipped[0].strip()[:80])
    example = f"'{shown}' in {file.name}"
    return path, Issue("non_data_row", layout.table_name, example, len(skipped), file=file.name)


def _read_last_lines(path: Path, header_line_count: int) -> list[bytes]:
    """Return the last lines below the header, last first."""
    with path.open("rb") as file:
        start = file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        lines = file.read().splitlines(keepends=True)
    # After a seek, the first line is incomplete.
    return lines[1 if start else header_line_count :][::-1][: _MAX_NOTE_LINES + 1]


def _count_skippable(lines: list[str], layout: Layout) -> int:
    """Count the leading lines that are not data, or return 0 if no data row follows them."""
    count = quote_count = 0
    for index, line in enumerate(lines):
        # With an odd count of quotes, the line is part of a field that spans lines.
        if quote_count % 2 == 0:
            count = index
        if not line:
            break
        if not _is_skippable(line, layout):
            return count
        quote_count += line.count('"')
    return 0


def _drop_blank(lines: Iterable[str]) -> list[str]:
    return [line for line in lines if not _BLANK.fullmatch(line)]


def _is_skippable(line: str, layout: Layout) -> bool:
    """Return whether the line is blank, or has no time and either no number or a total."""
    if _BLANK.fullmatch(line) or _FENCE.fullmatch(line):
        return True
    header = layout.header
    time_index = layout.indices.get(layout.table.period_column or "")
    if time_index is None or not header.text_format:
        return False
    time_index = header.joined_columns.get(time_index, (time_index,))[0]
    fields = [field.strip() for field in split_row([line], header.text_format.delimiter)[0]]
    time = fields[time_index] if time_index < len(fields) else ""
    # A second header may order the columns differently, which the rows' check reports.
    is_header = len({name.strip() for name in header.names}.intersection(fields) - {""}) > 1
    if is_header or any(_TIME_PARSER.parse_text(time)):
        return False
    is_damaged_time = re.search(r"\d", time) and not _WORD.search(time)
    return any(map(_SUMMARY_LABEL.match, fields)) or not (
        is_damaged_time or any(map(_NUMBER.fullmatch, fields))
    )
