"""Reduce typed forecast rows to their minima and maxima, which stand for them in the checks."""

from duckdb import DuckDBPyRelation, Expression, col, count_all, fn, lit

from gridscore.ingest.fields import get_file_column
from gridscore.ingest.layout import Layout

INTEGER_TYPES = ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER")
_RANGE_KINDS = ("time", "integer", "number", "revision")


def is_decided_by_extremes(layout: Layout) -> bool:
    """Return whether a series' least and greatest times and members are valid only if all are.

    That holds where Parquet has typed them, since each rule is then a range.
    """
    # A time that a file's name gives is the same in all its rows.
    has_text_times = layout.needs_row_order or set(layout.text_times) - {*layout.constant_columns}
    has_text = layout.header.text_format or has_text_times or layout.text_numbers
    return (
        not (has_text or layout.has_stacked_forms)
        and layout.types["power_fcst"] in ("FLOAT", "DOUBLE")
        and layout.types.get("ensemble_member", "INTEGER") in INTEGER_TYPES
    )


def get_key_indices(layout: Layout) -> tuple[list[int], list[int]]:
    """Return the indices of the columns to group by, and of those that their range describes."""
    lead = layout.indices.get("lead_hours")
    kinds = {index: layout.table.columns[name].kind for name, index in layout.indices.items()}
    return (
        [index for index, kind in kinds.items() if kind in ("name", "level") or index == lead],
        [i for i, kind in kinds.items() if kind in _RANGE_KINDS and i != lead]
        + list(layout.wide.means.values() if layout.wide else ()),
    )


def _list_extreme_columns(
    layout: Layout, row_count: Expression, ranges: dict[int, list[Expression]]
) -> list[Expression]:
    """Return aggregates that give two file rows for a group: its minima and its maxima."""
    value_indices = layout.wide.labels if layout.wide else [layout.indices["power_fcst"]]
    no_value = lit(None).cast(layout.types["power_fcst"])
    return [
        lit(0).alias("row_number"),
        fn("unnest", fn("list_value", row_count, 0)).alias("n_rows"),
        *(fn("unnest", fn("list_value", *ends)).alias(f"c{i}") for i, ends in ranges.items()),
        *(no_value.alias(f"c{index}") for index in value_indices if index not in ranges),
    ]


def select_extremes(layout: Layout, file_rows: DuckDBPyRelation) -> DuckDBPyRelation:
    group_indices, range_indices = get_key_indices(layout)
    columns = {index: get_file_column(index) for index in range_indices}
    for index in columns:
        # NaN sorts above infinity, and would hide it.
        if layout.header.types[index] in ("FLOAT", "DOUBLE"):
            columns[index] = fn("nullif", columns[index], "nan")
    ranges = {index: [column.min(), column.max()] for index, column in columns.items()}
    return file_rows.group_by(
        col("file_index"),
        *map(get_file_column, group_indices),
        *(column.is_null().alias(f"c{index}_is_null") for index, column in columns.items()),
    ).agg(*_list_extreme_columns(layout, count_all(), ranges))


def select_statistics(layout: Layout, row_groups: DuckDBPyRelation) -> DuckDBPyRelation:
    ranges = {
        index: [
            col(statistic)
            .any_value()
            .where(col("header") == layout.header.names[index])
            .try_cast(layout.header.types[index])
            for statistic in ("min_value", "max_value")
        ]
        for indices in get_key_indices(layout)
        for index in indices
    }
    return row_groups.group_by("file_index", "row_group_id").agg(
        *_list_extreme_columns(layout, col("n_rows").any_value(), ranges)
    )
