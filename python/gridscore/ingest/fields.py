"""Read a batch's files as untyped fields in long form, as NAME_field for each declared column."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation, Expression, coalesce, col, fn, lit, star

from gridscore.ingest.layout import Layout, WideColumns

NULL_TEXT = lit(None).cast("VARCHAR")


def get_file_column(index: int) -> Expression:
    return col(f"c{index}")


def get_field(name: str) -> Expression:
    return col(f"{name}_field")


def select_fields(
    database: DuckDBPyConnection, layout: Layout, file_rows: DuckDBPyRelation
) -> DuckDBPyRelation:
    """Name and unpivot the columns of `file_rows`, and drop the rows of excluded experiments."""
    constants = []
    for name in layout.constant_columns:
        text = fn("json_extract_string", col("constants"), name)
        # A name is trimmed here, once for its whole file.
        is_name = layout.table.columns[name].kind == "name"
        constants.append((fn("trim_text", text) if is_name else text).alias(name))
    files = database.table("files").select("file_index", "file", "stem", *constants)

    columns = {
        **{name: col(name) for name in ("file_index", "file", "stem", "row_number", "n_rows")},
        "shape_rule": col("shape_rule") if layout.header.text_format else NULL_TEXT,
        "is_blank": lit(False),
        "is_first_value": lit(True),
        **{f"{name}_field": get_file_column(index) for name, index in layout.indices.items()},
        **{f"{name}_field": col(name) for name in layout.constant_columns},
        **(_unpivot(layout, layout.wide) if layout.wide else {}),
    }
    fields = file_rows.join(files, "file_index").select(*alias_columns(columns))
    if layout.has_stacked_forms:
        fields = fields.filter(col("is_used") | col("is_blank")).select(star(exclude="is_used"))
    if excluded := layout.options.exclude_experiments:
        fields = fields.filter(~get_experiment_name(layout).isin(*excluded))
    return fields


def alias_columns(columns: dict[str, Expression]) -> list[Expression]:
    return [expression.alias(name) for name, expression in columns.items()]


def _unpivot(layout: Layout, wide: WideColumns) -> dict[str, Expression]:
    """Give one row for each wide column.

    A file of several experiments may have the long value column as well. Then each row gives the
    fields of the form that it fills, or else one field that `is_blank`.
    """

    def get_value(index: int) -> Expression:
        field = get_file_column(index)
        is_list = layout.header.types[index].endswith("[]")
        return (fn("array_to_string", field, ",") if is_list else field).cast(wide.value_type)

    labels = list(wide.labels.values())
    values = [get_value(index) for index in wide.labels]
    lists = {}
    if layout.has_stacked_forms:
        long_value = get_value(layout.indices[wide.value_column])
        is_wide, is_long = (
            fn("has_any_value", fn("list_value", *values)),
            ~fn("is_missing", long_value),
        )
        for name, wide_flag, long_flag in [
            ("is_used", is_wide, is_long),
            ("is_blank", lit(False), ~is_long & ~is_wide),
        ]:
            wide_flags = fn("repeat", fn("list_value", wide_flag), len(labels))
            lists[name] = fn("list_append", wide_flags, long_flag)
        labels.append({})
        values.append(long_value)
    for name in wide.label_columns:
        texts = [each.get(name) for each in labels]
        lists[f"{name}_field"] = lit(texts).cast(f"{layout.types[name]}[]")
    if wide.means:
        no_mean = lit(None).cast(wide.value_type)
        means = [get_value(wide.means[i]) if i in wide.means else no_mean for i in wide.labels]
        lists["mean_field"] = fn("list_value", *means)
    if layout.table_name == "forecasts":
        lists["is_first_value"] = lit(_flag_first_values(labels))
    lists[f"{wide.value_column}_field"] = fn("list_value", *values)
    return {name: fn("unnest", items) for name, items in lists.items()}


def _flag_first_values(labels: list[dict[str, str]]) -> list[bool]:
    """Flag one value of a row for each experiment and series, so that the row is counted once."""
    keys = [(each.get("experiment_name"), each.get("time_series_id"), not each) for each in labels]
    first_indices = {key: index for index, key in reversed(list(enumerate(keys)))}
    return [first_indices[key] == index for index, key in enumerate(keys)]


def parse_name(layout: Layout, name: str) -> Expression:
    field, type_name = get_field(name), layout.types[name]
    if name in layout.constant_columns and layout.table.columns[name].kind == "name":
        return field
    # A header was trimmed when it was matched.
    if layout.wide and name in layout.wide.label_columns:
        return field
    return format_name(field, type_name)


def format_name(field: Expression, type_name: str) -> Expression:
    """Return a value as text, in which a whole number has no decimal places."""
    if type_name == "BLOB":
        return fn("trim_text", fn("decode", field))
    if type_name.startswith("DECIMAL"):
        return fn("format_decimal_name", field)
    if type_name in ("FLOAT", "DOUBLE"):
        return fn("format_float_name", field)
    return field.cast("VARCHAR") if "INT" in type_name else fn("trim_text", field)


def get_experiment_name(layout: Layout) -> Expression:
    """Return a forecast row's own experiment name, or else its model's, or else its file's."""
    return coalesce(*(parse_name(layout, name) for name in layout.experiment_columns), col("stem"))
