"""Cast fields to their declared types, and check each against its column's rules.

The casts themselves are in sql/macros.sql, and problems.py words each rule.
"""

from datetime import datetime

from duckdb import (
    DuckDBPyConnection,
    DuckDBPyRelation,
    Expression,
    coalesce,
    col,
    fn,
    lit,
    sql_expr,
    star,
    when,
)

from gridscore.ingest.database import replace_table
from gridscore.ingest.fields import (
    NULL_TEXT,
    alias_columns,
    get_experiment_name,
    get_field,
    parse_name,
)
from gridscore.ingest.forecast_values import expand_normal, get_forecast_columns
from gridscore.ingest.layout import Layout, is_zoned
from gridscore.ingest.tables import (
    ENERGY_UNITS,
    MAX_NAME_LENGTH,
    MAX_YEAR,
    MIN_YEAR,
    POWER_TABLES,
    Column,
)
from gridscore.ingest.time_lookup import create_time_tables, is_placeholder
from gridscore.ingest.units import convert_units, is_unconvertible


def check_fields(
    database: DuckDBPyConnection, layout: Layout, fields: DuckDBPyRelation
) -> DuckDBPyRelation:
    """Add NAME_value and NAME_rule, the first rule that it breaks, for each column present."""
    parsed = _join_lookups(database, layout, _clear_markers(layout, fields)).with_columns(
        **{f"{name}_value": _parse_field(layout, name) for name in layout.types}
    )
    parsed = _clear_numeric_markers(layout, parsed)
    rules = {f"{name}_rule": _get_broken_rule(layout, name) for name in layout.types}
    is_valid = coalesce(col("shape_rule"), *map(col, rules)).is_null() & ~col("is_blank")
    return parsed.select(star(), *alias_columns(rules), is_valid.alias("is_valid"))


def select_typed_rows(layout: Layout, checked: DuckDBPyRelation) -> DuckDBPyRelation:
    """Return every declared column under its own name, with `is_valid`."""
    columns = {name: _get_final_value(layout, name) for name in layout.table.columns}
    for name in layout.types.keys() & {"power", "power_fcst", "mean", "stdev"}:
        columns[name] = convert_units(layout.options, columns[name])
    if layout.table_name in POWER_TABLES:
        period = layout.table.period_column
        stated = col(f"{period}_stated_seconds") if period in layout.text_times else lit(None)
        columns["stated_seconds"] = stated.cast("INTEGER")
    if layout.table_name == "observations":
        columns["is_start_labelled"] = lit(layout.options.time_label == "start")
        columns["is_energy"] = lit(layout.options.units in ENERGY_UNITS)
    if layout.table_name != "forecasts":
        return checked.select(*alias_columns(columns), "file", "is_valid")
    columns |= get_forecast_columns(layout) | {"given_mean": columns.pop("mean")}
    rows = checked.select(*alias_columns(columns), "file_index", "n_rows", "is_valid", "is_blank")
    return expand_normal(rows) if layout.is_normal else rows


def select_invalid_rows(layout: Layout, checked: DuckDBPyRelation) -> DuckDBPyRelation:
    """Return the text of each invalid row, and the list of its `broken_rules`."""
    shape_rule = col("shape_rule")
    broken_rules = [fn("struct_pack", rule=shape_rule, column_name=NULL_TEXT, field=NULL_TEXT)]
    for name in layout.types:
        rule = when(shape_rule.is_null()).then(col(f"{name}_rule")).otherwise(None)
        field = get_field(name).cast("VARCHAR")
        broken_rules.append(fn("struct_pack", rule=rule, column_name=name, field=field))
    return checked.filter(~col("is_valid") & ~col("is_blank")).select(
        "file",
        fn("concat_ws", ", ", *map(get_field, layout.types)).alias("row_text"),
        fn("list_value", *broken_rules).alias("broken_rules"),
    )


def _clear_markers(layout: Layout, fields: DuckDBPyRelation) -> DuckDBPyRelation:
    """Apply `na_values` as text, before a marker such as `n.a.` can count as a decimal mark."""
    markers = [marker.strip().lower() for marker in layout.options.na_values]
    cleared = {
        f"{name}_field": when(fn("lower", fn("trim", get_field(name))).isin(*markers))
        .then(None)
        .otherwise(get_field(name))
        for name in layout.value_columns
        if markers and name in layout.text_numbers
    }
    return fields.with_columns(**cleared) if cleared else fields


def _clear_numeric_markers(layout: Layout, parsed: DuckDBPyRelation) -> DuckDBPyRelation:
    """Apply `na_values` as numbers, so that -9999 is also -9999.0 and a Parquet value."""
    cleared = {}
    for name in layout.value_columns if layout.options.na_numbers else ():
        value = col(f"{name}_value")
        type_name = "FLOAT" if layout.types[name] == "FLOAT" else "DOUBLE"
        markers = [lit(number).try_cast(type_name) for number in layout.options.na_numbers]
        cleared[f"{name}_value"] = (
            when(value.isin(*markers)).then(lit("nan").cast(type_name)).otherwise(value)
        )
    return parsed.with_columns(**cleared) if cleared else parsed


def _join_lookups(
    database: DuckDBPyConnection, layout: Layout, fields: DuckDBPyRelation
) -> DuckDBPyRelation:
    """Join what only a whole file shows: its decimal mark, and the instant of each time text."""
    if not (layout.text_times or layout.text_numbers):
        return fields
    time_texts = [_get_text(name).alias(f"{name}_text") for name in layout.text_times]
    rows = fields.select(star(), *time_texts)
    _create_profiles(database, layout, rows)
    if layout.text_times:
        create_time_tables(database, layout, rows)
    if layout.text_numbers:
        rows = rows.join(
            database.sql("select file_index, decimal_mark from profiles"), "file_index"
        )
    for name in layout.text_times:
        is_inclusive_end = layout.table.columns[name].kind == "until"
        times = database.table("times").filter(col("column_name") == name)
        lookup = times.select(
            "file_index",
            col("text").alias(f"{name}_text"),
            col("inclusive_end" if is_inclusive_end else "instant").alias(f"{name}_instant"),
            col("rule_if_null").alias(f"{name}_rule_if_null"),
            col("stated_seconds").alias(f"{name}_stated_seconds"),
        )
        rows = rows.join(lookup.set_alias(name), ["file_index", f"{name}_text"], "left")
    if layout.needs_row_order:
        instants = database.table("repeated_hour_instants")
        rows = rows.join(instants, ["file_index", "row_number"], "left")
        rows = rows.filter(~is_placeholder(layout))
    return rows


def _get_text(name: str) -> Expression:
    return get_field(name).cast("VARCHAR")


def _create_profiles(database: DuckDBPyConnection, layout: Layout, rows: DuckDBPyRelation) -> None:
    aggregates = {"decimal_mark": lit(layout.options.decimal_mark)}
    if layout.text_numbers and not layout.options.decimal_mark:
        text_format = layout.header.text_format
        has_semicolons = text_format is not None and text_format.delimiter == ";"
        votes = [
            fn("get_decimal_mark_vote", get_field(name), has_semicolons).sum()
            for name in layout.text_numbers
        ]
        aggregates["decimal_mark"] = fn("choose_decimal_mark", fn("list_value", *votes))
    if layout.text_times:
        texts = [sql_expr(f"list(distinct {name}_text)") for name in layout.text_times]
        aggregates["time_texts"] = fn("list_value", *texts)
    replace_table(database, "profiles", rows.group_by("file_index").agg(*alias_columns(aggregates)))


def _parse_field(layout: Layout, name: str) -> Expression:
    field, type_name = get_field(name), layout.types[name]
    if name == "revision":
        is_time = type_name.startswith(("TIMESTAMP", "DATE"))
        number = fn("epoch", field) if is_time else fn("nullif", field.try_cast("DOUBLE"), "nan")
        is_text = name in layout.text_times
        return coalesce(number, fn("epoch", col("revision_instant"))) if is_text else number
    if name in layout.text_numbers:
        return fn("parse_number", field, col("decimal_mark"))
    if name == layout.table.period_column and layout.needs_row_order:
        return coalesce(col("repeated_hour_instant"), col(f"{name}_instant"))
    if name in layout.text_times:
        return col(f"{name}_instant")
    match layout.table.columns[name].kind:
        case "name" if name == "experiment_name" and layout.table_name == "forecasts":
            return get_experiment_name(layout)
        case "name" if name == "time_series_id" and type_name in ("VARCHAR", "BLOB"):
            id_ = parse_name(layout, name)
            return fn("normalize_id", id_ if type_name == "BLOB" else field, id_)
        case "name":
            return parse_name(layout, name)
        case "text":
            return fn("parse_text", field, parse_name(layout, name))
        case "keyword":
            return fn("parse_keyword", field, parse_name(layout, name))
        case "boolean":
            return fn("parse_boolean", field)
        case "time" | "until":
            return fn("convert_to_utc", field) if is_zoned(type_name) else field.cast("TIMESTAMP")
        case "integer" if type_name == "VARCHAR":
            return fn("parse_integer", field)
        case "value" if type_name == "FLOAT":
            return field
        case _:
            return field.try_cast("DOUBLE")


def _get_broken_rule(layout: Layout, name: str) -> Expression:
    column, field, value = layout.table.columns[name], get_field(name), col(f"{name}_value")
    if name in layout.text_times:
        if_unparsed = coalesce(
            col(f"{name}_rule_if_null"), "bad_revision" if name == "revision" else "bad_time"
        )
    elif name in layout.text_numbers:
        if_unparsed = fn("get_number_rule", field, col("decimal_mark"))
    else:
        is_specific = column.kind in ("boolean", "integer", "time")
        if_unparsed = lit(f"bad_{column.kind}" if is_specific else "bad_number")
    if_missing = lit("missing_value") if column.is_filled else NULL_TEXT
    if_null = when(fn("is_missing", field)).then(if_missing).otherwise(if_unparsed)
    rule = when(field.is_null()).then(if_missing).when(value.is_null()).then(if_null)
    if column.kind in ("number", "level", "integer"):
        rule = rule.when(fn("isnan", value)).then(if_missing)
    for rule_name, is_broken in _list_value_rules(column, value):
        rule = rule.when(is_broken).then(rule_name)
    if name == "time_series_id" and layout.options.series_units:
        rule = rule.when(is_unconvertible(layout.options)).then("unconvertible_units")
    return rule.otherwise(None)


def _list_value_rules(column: Column, value: Expression) -> list[tuple[str, Expression]]:
    """Return the name of each rule with the condition that breaks it, in order of precedence."""
    rules = []
    match column.kind:
        case "number":
            rules.append(("infinite_value", fn("isinf", value)))
            rules.append(("huge_value", fn("abs", value) > column.max_magnitude))
        case "level":
            rules.append(("bad_level", ~value.between(0.000001, 0.999999)))
        case "integer":
            rules.append(("bad_integer", (value != fn("floor", value)) | (fn("abs", value) > 2e9)))
        case "name":
            rules.append(("long_name", fn("length", value) > MAX_NAME_LENGTH))
        case "time" | "until":
            start, end = datetime(MIN_YEAR, 1, 1), datetime(MAX_YEAR + 1, 1, 1)
            rules.append(("time_out_of_range", (value < start) | (value >= end)))
    if column.choices:
        rules.append(("bad_choice", ~value.isin(*column.choices)))
    if column.reserved:
        rules.append(("reserved_name", value.isin(*column.reserved)))
    if column.minimum is not None:
        rules.append(("out_of_range", value < column.minimum))
    if column.min_magnitude is not None:
        rules.append(("tiny_value", (value != 0) & (fn("abs", value) < column.min_magnitude)))
    if column.maximum is not None:
        rules.append(("out_of_range", value > column.maximum))
    return rules


def _get_final_value(layout: Layout, name: str) -> Expression:
    column, value = layout.table.columns[name], col(f"{name}_value")
    if name not in layout.types:
        return lit(None).cast(column.sql_type)
    match column.kind:
        case "number":
            return fn("nullif", value, "nan")
        case "level":
            return fn("round_level", value)
        case "integer":
            return value.try_cast("INTEGER")
        case _:
            return value
