"""Apply the setting `row_filter`, and count the rows that it leaves out."""

from dataclasses import asdict

from duckdb import (
    DuckDBPyConnection,
    DuckDBPyRelation,
    Expression,
    coalesce,
    col,
    count_all,
    fn,
    lit,
)

from gridscore.ingest.database import Record
from gridscore.ingest.fields import NULL_TEXT, format_name, get_file_column
from gridscore.ingest.layout import Layout
from gridscore.ingest.problems import Issue


def select_kept_rows(layout: Layout, file_rows: DuckDBPyRelation) -> DuckDBPyRelation:
    return file_rows.filter(_is_kept(layout)) if layout.has_row_filter else file_rows


def count_filtered_rows(
    database: DuckDBPyConnection, layout: Layout, file_rows: DuckDBPyRelation
) -> list[Record]:
    """Return an issue for each file and series of which `row_filter` leaves rows out."""
    if not layout.has_row_filter:
        return []
    series_id = fn("json_extract_string", col("constants"), "time_series_id")
    series_field = NULL_TEXT
    if (index := layout.indices.get("time_series_id")) is not None:
        series_field = _get_text(layout, index)
    values = [
        fn("concat", f"`{layout.header.names[index].strip()}` is '", _get_text(layout, index), "'")
        for index in layout.kept_values
    ]
    example = fn("concat_ws", " and ", *values) if values else lit("Its path is filtered out")
    counts = (
        file_rows.filter(~_is_kept(layout))
        .group_by("file_index", series_field.alias("series_field"))
        .agg(count_all().alias("n_rows"), example.min().alias("example"))
        .join(database.table("files"), "file_index")
        .select("example", "n_rows", "file", coalesce(col("series_field"), series_id))
    )
    return [
        asdict(
            Issue("filtered_row", layout.table_name, f"{text} in {file}", count, None, file, id_)
        )
        for text, count, file, id_ in counts.fetchall()
    ]


def _get_text(layout: Layout, index: int) -> Expression:
    return format_name(get_file_column(index), layout.header.types[index])


def _is_kept(layout: Layout) -> Expression:
    is_kept = lit(not layout.is_filtered_out)
    for index, values in layout.kept_values.items():
        is_kept &= coalesce(_get_text(layout, index), "").isin(*values)
    # A malformed row has no reliable fields, so it is kept for its violation.
    return is_kept | col("shape_rule").is_not_null() if layout.header.text_format else is_kept
