"""The layouts that have a column for each series, tag or feature, and what wide layouts share."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from gridscore.ingest.layout import Layout, WideColumns
from gridscore.ingest.problems import UnusableFileError

_NUMERIC_TYPE = re.compile(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)")


def match_series_columns(layout: Layout) -> Layout:
    """Observations with neither an id nor `power` have a column for each series.

    If `columns` names either, the file has one series, and a missing column is an error.
    """
    if {"time_series_id", "power"} & {*layout.types, *layout.options.headers}:
        return layout
    ids = {i: {"time_series_id": layout.header.names[i].strip()} for i in layout.unmatched}
    return add_wide_columns(layout, "power", ids)


def match_remaining_columns(layout: Layout, label_column: str, value_column: str) -> Layout:
    """Every undeclared column is a tag or a feature."""
    labels = {index: {label_column: name} for index, name in layout.unmatched.items()}
    return add_wide_columns(layout, value_column, labels)


def add_wide_columns(
    layout: Layout,
    value_column: str,
    labels: Mapping[int, Mapping[str, object]],
    means: dict[int, int] | None = None,
) -> Layout:
    """Return `layout` with these `WideColumns`, in the narrowest type that holds them all."""
    if not labels:
        return layout
    texts = {i: {name: str(label) for name, label in own.items()} for i, own in labels.items()}
    check_unique(", ".join(own.values()) for own in texts.values())
    long_indices = [layout.indices[value_column]] if value_column in layout.indices else []
    indices = [*labels, *long_indices, *(means or {}).values()]
    types = {layout.header.types[index] for index in indices}
    value_type = "VARCHAR"
    if layout.table.columns[value_column].sql_type == "DOUBLE" and all(
        map(_NUMERIC_TYPE.fullmatch, types)
    ):
        value_type = "FLOAT" if types == {"FLOAT"} else "DOUBLE"
    return replace(layout, wide=WideColumns(value_column, texts, value_type, means or {}))


def check_unique(names: Iterable[object]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise UnusableFileError(
                "repeated_column",
                f"{count} columns stand for `{name}`.",
                "Headers are compared without regard to case or padding.",
                "Remove or rename all but one.",
                str(name),
            )


def check_count(count: int, limit: int, noun: str, column_name: str) -> None:
    if count > limit:
        raise UnusableFileError(
            "too_many_columns",
            f"the header has {count:,} {noun}.",
            f"The limit is {limit:,}.",
            "Keep an evenly spaced subset.",
            column_name,
        )
