"""Read the rows of a batch's files as they are stored, in columns named c0, c1 and so on."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation, Expression, coalesce, col, fn, lit, when

from gridscore.ingest.database import set_variables
from gridscore.ingest.fields import get_file_column
from gridscore.ingest.layout import Layout
from gridscore.ingest.problems import MAX_LINE_BYTES
from gridscore.ingest.time_styles import PART_SEPARATOR

_READ_TEXT = f"""
    select *, file_index
    from read_csv(
        getvariable('paths'), columns = getvariable('columns'), delim = getvariable('delimiter'),
        parallel = getvariable('is_parallel'), max_line_size = {MAX_LINE_BYTES},
        header = true, quote = '"', escape = '"', auto_detect = false, hive_partitioning = false,
        compression = 'none', strict_mode = false, null_padding = true
    )
"""


def read_file_rows(database: DuckDBPyConnection, layout: Layout) -> DuckDBPyRelation:
    """Return the rows of the files in the variable `paths`. See text_bodies.py for text files."""
    names = [f"c{index}" for index in range(len(layout.header.stored_names))]
    if layout.header.text_format:
        rows = _read_text_rows(database, layout, names)
    else:
        columns = ", ".join(names)
        rows = database.sql(
            f"select {columns}, file_index, file_row_number as row_number, 1 as n_rows "
            f"from read_parquet(getvariable('paths'), hive_partitioning = false) as _({columns})"
        )
    joined = {
        f"c{index}": fn("join_time_parts", *map(get_file_column, parts), PART_SEPARATOR)
        for index, parts in layout.header.joined_columns.items()
    }
    return rows.with_columns(**joined) if joined else rows


def _read_text_rows(
    database: DuckDBPyConnection, layout: Layout, names: list[str]
) -> DuckDBPyRelation:
    text = layout.header.text_format
    assert text
    set_variables(
        database,
        columns=dict.fromkeys([*names, "extra_field"], "VARCHAR"),
        delimiter=text.delimiter,
        # Only the serial reader takes line breaks inside quotes.
        is_parallel=text.is_large,
    )
    rows = database.sql(_READ_TEXT + ("with ordinality" if layout.needs_row_order else ""))
    row_text = fn("concat", *map(col, names), col("extra_field"))
    is_header = _is_header(layout)
    header_text = fn("squash_text", "".join(layout.header.stored_names))
    is_data_row = (
        when(is_header)
        .then(fn("squash_text", row_text) != header_text)
        .otherwise(fn("has_any_field", row_text, col(names[0])))
    )
    shape_rule = fn("get_shape_rule", row_text, col("extra_field"), text.delimiter, len(names))
    return rows.filter(is_data_row).with_columns(
        row_number=col("ordinality") if layout.needs_row_order else lit(None),
        n_rows=lit(1),
        shape_rule=when(is_header).then("different_header").otherwise(shape_rule),
    )


def _is_header(layout: Layout) -> Expression:
    """Joining files repeats their header, maybe in another order or after a byte-order mark.

    Every row is tested, so only by its first field. A header that starts with another name is left
    to fail as a time or a number.
    """
    names = [name.strip() for name in layout.header.stored_names]
    named = [index for index, name in enumerate(names) if name and not name.isdigit()] or [0]
    first, last, name = get_file_column(named[0]), get_file_column(named[-1]), names[named[0]]
    is_first_known = fn("trim", first, '\ufeff" ') == name
    # DuckDB turns a long IN list into a join, which every row would go through.
    is_last_known = coalesce(fn("list_contains", lit(names), fn("trim", last)), False)
    return when(fn("contains", first, name)).then(is_first_known & is_last_known).otherwise(False)
