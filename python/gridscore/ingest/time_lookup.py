"""Create the tables in which rows look up the instants of their time texts."""

import re
from collections import defaultdict
from dataclasses import asdict, replace

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation, Expression, coalesce, col, fn, lit, when

from gridscore.ingest.database import Record, run_script
from gridscore.ingest.fields import get_field
from gridscore.ingest.layout import Layout
from gridscore.ingest.problems import Issue
from gridscore.ingest.time_styles import HYPHENATED_CLOCKS, PART_SEPARATOR, infer_style
from gridscore.ingest.times import TimeParser

# The times that label a period. The others are instants.
_LABEL_COLUMNS = ("time", "valid_time")
# As in ENTSO-E's `MTU (CET/CEST)`.
_LOCAL_TIME_HEADER = re.compile(r"(?<![a-z])CES?T(?![a-z])", re.IGNORECASE)


def create_time_tables(
    database: DuckDBPyConnection, layout: Layout, rows: DuckDBPyRelation
) -> None:
    """Create `times`, and `repeated_hour_instants` if the layout needs row order.

    The table `profiles` has the distinct `time_texts` of each file, as a list for each column.
    """
    parsed, parser_files = list[pa.Table](), []
    for column_index, name in enumerate(layout.text_times):
        for parser, (file_indices, texts) in _assign_parsers(database, layout, name).items():
            table, parser_index = parser.parse_texts(texts), len(parsed)
            parsed.append(table.append_column("parser_index", pa.repeat(parser_index, len(table))))
            parser_files.append(
                {
                    "parser_index": parser_index,
                    "column_index": column_index,
                    "column_name": name,
                    "file_indices": file_indices,
                }
            )
    database.register("parsed_times", pa.concat_tables(parsed))
    database.register("parser_files", pa.Table.from_pylist(parser_files))
    run_script(database, "file_times")
    if layout.needs_row_order:
        _resolve_repeated_hours(database, layout, rows)


def is_placeholder(layout: Layout) -> Expression:
    """Whether a row is an empty one in the hour that the clocks skipped."""
    is_skipped = col(f"{layout.table.period_column}_rule_if_null") == "skipped_local_time"
    return when(is_skipped).then(fn("is_missing", _get_first_value(layout))).otherwise(False)


def count_placeholders(database: DuckDBPyConnection, layout: Layout) -> list[Record]:
    """Return an issue for each file of the batch that has rows for which `is_placeholder`."""
    if not layout.needs_row_order:
        return []
    query = "select example, n_rows, file from skipped_hour_rows join files using (file_index)"
    issues = []
    for text, count, file in database.execute(query).fetchall():
        example = f"{text.replace(PART_SEPARATOR, ' ')} in {file}"
        issues.append(Issue("skipped_hour_row", layout.table_name, example, count, file=file))
    return list(map(asdict, issues))


def _get_first_value(layout: Layout) -> Expression:
    return coalesce(*(get_field(name).cast("VARCHAR") for name in layout.value_columns), lit(None))


def _assign_parsers(
    database: DuckDBPyConnection, layout: Layout, name: str
) -> dict[TimeParser, tuple[list[int], set[str]]]:
    """Return each parser that the column needs, with its files and their texts."""
    options, header = layout.options, layout.header
    time_label = options.time_label if name in _LABEL_COLUMNS else None
    parser = TimeParser(options.input_timezone, options.date_order, time_label)
    if options.input_timezone == "UTC" and name in layout.indices:
        is_local = _LOCAL_TIME_HEADER.search(header.names[layout.indices[name]])
        parser = replace(parser, requires_zone=bool(is_local))
    profiles = database.table("profiles").select(
        "file_index", col("time_texts")[layout.text_times.index(name) + 1].alias("texts")
    )
    distinct = profiles.select(fn("unnest", col("texts"))).distinct().to_arrow_table()
    texts = set(distinct[0].drop_null().to_pylist())
    parts = header.joined_columns.get(layout.indices.get(name, -1))
    if not (time_label and texts and (parts or any(map(HYPHENATED_CLOCKS.search, texts)))):
        file_indices = [
            index for (index,) in database.sql("select file_index from files").fetchall()
        ]
        return {parser: (file_indices, texts)}

    assigned: dict[TimeParser, tuple[list[int], set[str]]] = defaultdict(lambda: ([], set()))
    profiles.create_view("column_texts")
    for group in run_script(database, "distinct_text_sets"):
        style = infer_style(
            group["texts"],
            header.names[parts[1]] or "?" if parts else "",
            parser.zone,
            options.date_order,
            options.period_minutes,
            is_start_labelled=time_label == "start",
        )
        file_indices, texts = assigned[replace(parser, style=style)]
        file_indices += group["file_indices"]
        texts.update(group["texts"])
    return assigned


def _resolve_repeated_hours(
    database: DuckDBPyConnection, layout: Layout, rows: DuckDBPyRelation
) -> None:
    period = layout.table.period_column
    keys = [
        get_field(name)
        for name in layout.types
        if name != period
        and (
            layout.table.columns[name].kind in ("name", "time", "integer", "level")
            or name == "lead_hours"
        )
    ]
    period_texts = rows.select(
        "file_index",
        "row_number",
        fn("row", 0, *keys).alias("sequence_key"),
        lit(period).alias("column_name"),
        col(f"{period}_text").alias("text"),
        _get_first_value(layout).alias("first_value"),
    )
    # Most files have no time near a clock change, and are spared this pass.
    is_needed = database.sql("from times where is_near_change limit 1").fetchall()
    (period_texts if is_needed else period_texts.limit(0)).create_view("period_texts")
    run_script(database, "repeated_hour")
