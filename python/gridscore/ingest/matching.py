"""Match a file's header to its table."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gridscore.errors import find_closest_match
from gridscore.ingest.advice import find_time_label, guess_settings, has_time_header
from gridscore.ingest.forecast_columns import match_value_columns
from gridscore.ingest.headers import Header
from gridscore.ingest.layout import UNNAMED, Layout
from gridscore.ingest.limits import check_column_count
from gridscore.ingest.listing import Partition
from gridscore.ingest.options import ReadOptions
from gridscore.ingest.problems import UnusableFileError
from gridscore.ingest.tables import ALIASES, DEFAULT_SERIES, POWER_TABLES, TABLES, normalise_name
from gridscore.ingest.wide_layouts import (
    check_unique,
    match_remaining_columns,
    match_series_columns,
)

_FORECAST_TIMES = ("power_fcst_init_time", "valid_time")


@dataclass(frozen=True)
class Match:
    layout: Layout
    # The values of the layout's `constant_columns`.
    constants: Partition
    # The headers that are not used, each with the absent column that it looks like, if any.
    unused_headers: dict[str, str | None]


def match_header(
    table_name: str,
    header: Header,
    partition: Partition,
    options: ReadOptions,
    series_ids: Collection[str] = (),
    file_name: str = "",
) -> Match:
    """Raise UnusableFileError unless the header and `partition` give every required column.

    `series_ids` are those that have observations. If there is only one, a file need not name it.
    """
    check_column_count(len(header.names))
    table = TABLES[table_name]
    declared = table.list_named_columns()
    names = _get_column_names(header, options)
    check_unique(name for name in names if name in declared)
    indices = {name: names.index(name) for name in declared if name in names}
    constants = {
        name: value
        for key, value in partition.items()
        if (name := options.get_column_name(key)) in declared and name not in indices
    }
    layout = Layout(table_name, header, options, names, indices, tuple(sorted(constants)))
    layout = _match_blank_header(_match_aliases(_match_settings(layout, partition)))
    if table_name == "forecasts":
        if layout.types.keys() >= set(_FORECAST_TIMES):
            layout = layout.drop_columns("lead_hours")
        layout = match_value_columns(layout, series_ids)
    elif table_name == "observations":
        layout = match_series_columns(layout)
    elif table.unpivot_into:
        layout = match_remaining_columns(layout, *table.unpivot_into)

    if missing := _list_missing_columns(layout, len(series_ids)):
        raise _describe_missing_columns(layout, missing, file_name, series_ids)
    if table_name in POWER_TABLES:
        _check_time_label(layout)
    constants = {name: constants[name] for name in layout.constant_columns}
    if _lacks_series_id(layout):
        constants["time_series_id"] = next(iter(series_ids), DEFAULT_SERIES)
    unused_headers = _list_unused_headers(layout)
    layout = replace(
        layout, constant_columns=tuple(sorted(constants)), options=_drop_unused_options(layout)
    )
    return Match(layout, constants, unused_headers)


def _get_column_names(header: Header, options: ReadOptions) -> tuple[str, ...]:
    """A column that the setting `columns` chose displaces one that has gridscore's name."""
    names = [(normalise_name(name), options.get_column_name(name)) for name in header.names]
    chosen = {name for original, name in names if original != name}
    return tuple("" if original == name and name in chosen else name for original, name in names)


def _match_settings(layout: Layout, partition: Partition) -> Layout:
    """Find the columns of `revision_column` and `row_filter`, by the file's name or gridscore's."""
    options = layout.options
    indices = {name: index for index, name in enumerate(layout.names)}
    indices |= {normalise_name(name): index for index, name in enumerate(layout.header.names)}
    constants = {normalise_name(key): value for key, value in partition.items()}
    filters = {normalise_name(name): values for name, values in options.row_filter.items()}
    if options.revision_column and (name := normalise_name(options.revision_column)) in indices:
        layout = replace(layout, indices=layout.indices | {"revision": indices[name]})
    return replace(
        layout,
        kept_values={indices[name]: values for name, values in filters.items() if name in indices},
        is_filtered_out=any(
            (constants[name] or "") not in values
            for name, values in filters.items()
            if name in constants.keys() - indices.keys()
        ),
    )


def _match_aliases(layout: Layout) -> Layout:
    for alias, name in ALIASES.get(layout.table_name, {}).items():
        is_uncertain = (name == "power" and "time_series_id" not in layout.types) or (
            alias == "timestamp" and has_time_header(layout, is_strict=True)
        )
        if alias in layout.names and name not in layout.types and not is_uncertain:
            layout = replace(layout, indices=layout.indices | {name: layout.names.index(alias)})
    return layout


def _match_blank_header(layout: Layout) -> Layout:
    """pandas leaves the header of an index blank, and the index may be the times."""
    name = layout.table.period_column
    if name is None or name in layout.types or has_time_header(layout):
        return layout
    for index, header in enumerate(layout.header.names):
        type_name = layout.header.types[index]
        is_time = type_name.startswith(("TIMESTAMP", "DATE")) or (index, type_name) == (
            0,
            "VARCHAR",
        )
        if is_time and UNNAMED.fullmatch(normalise_name(header)):
            # With an origin and a lead, the index is more likely the row number.
            is_derivable = {"power_fcst_init_time", "lead_hours"} <= layout.types.keys()
            return (
                layout if is_derivable else replace(layout, indices=layout.indices | {name: index})
            )
    return layout


def _check_time_label(layout: Layout) -> None:
    """A header such as `startTime`, read as an end, would move every value by one period."""
    index = layout.indices.get(layout.table.period_column or "")
    if index is None or index in layout.header.joined_columns:
        return
    header, setting = layout.header.names[index].strip(), layout.options.time_label
    if (label := find_time_label(header)) not in (None, setting):
        raise UnusableFileError(
            "label_in_header",
            f"the times would be read as each period's {setting}, but their header says {label}.",
            f"The header is `{header}`.",
            f"Set `time_label: {label}` for this file, or else rename the column.",
            layout.table.period_column,
            settings={"time_label": label},
        )


def _lacks_series_id(layout: Layout) -> bool:
    column = layout.table.columns.get("time_series_id")
    return column is not None and column.is_filled and "time_series_id" not in layout.types


def _list_missing_columns(layout: Layout, series_count: int) -> list[str]:
    columns = layout.table.columns
    missing = [name for name in columns if columns[name].is_required and name not in layout.types]
    times = [name for name in _FORECAST_TIMES if name in missing]
    if times and "lead_hours" in layout.types:
        missing.remove(times[0])
    elif "power_fcst_init_time" in times and layout.options.assumed_lead_hours is not None:
        missing.remove("power_fcst_init_time")
    return (
        ["time_series_id", *missing] if _lacks_series_id(layout) and series_count > 1 else missing
    )


def _list_unused_headers(layout: Layout) -> dict[str, str | None]:
    displaced = [
        index
        for index, header in enumerate(layout.header.names)
        if normalise_name(header)
        and not layout.names[index]
        and index not in layout.header.joined_indices
    ]
    absent = [name for name in layout.table.list_named_columns() if name not in layout.names]
    absent = [name for name in absent if name not in layout.types]
    return {
        layout.header.names[index].strip(): (
            find_closest_match(layout.names[index], absent, min_similarity=0.8)
        )
        for index in sorted({*layout.unmatched, *displaced} - layout.kept_values.keys())
    }


def _drop_unused_options(layout: Layout) -> ReadOptions:
    """Keep only the options that bear on the file, since a change to one reads it again."""
    options = replace(
        layout.options,
        headers={},
        row_filter={},
        model_columns=[],
        filename_pattern=None,
        revision_column=None,
    )
    if {"power_fcst_init_time", "lead_hours"} & layout.types.keys():
        options = replace(options, assumed_lead_hours=None)
    if not layout.experiment_columns:
        options = replace(options, exclude_experiments=())
    return options


def _describe_missing_columns(
    layout: Layout, missing: list[str], file_name: str, series_ids: Collection[str]
) -> UnusableFileError:
    headers = layout.header.names
    shown = ", ".join(name.strip()[:40] for name in headers[:12])
    example = f"The header has: {shown}{', ...' if len(headers) > 12 else '.'}"
    settings, unsupplied = guess_settings(layout, missing, file_name, series_ids)
    columns = settings.get("columns", {})
    for name in missing:
        if isinstance(header := columns.get(name), str):
            example += f" Did you mean `{header}` as `{name}`?"
    pairs = [f"{name}: YOUR_NAME" for name in unsupplied]
    remedies = []
    if columns or pairs:
        remedies.append(
            f"Rename yours, or set `columns: {{{layout.table_name}: {{{', '.join(pairs)}}}}}`."
            if pairs
            else "Rename yours, or map them with `columns`."
        )
    if "power_fcst_init_time" in missing and "power_fcst_init_time" not in columns:
        remedies.append(
            "The origin may also come from a column `lead_hours`, or from the file's name with "
            "`filename_pattern`. If each time is forecast once, set `assumed_lead_hours`."
        )
    if "time_series_id" in missing and "time_series_id" not in columns:
        remedies.append("If the file's name holds the id, set `filename_pattern`.")
    if "power_fcst" in missing and "power_fcst" not in columns:
        remedies.append(
            "Columns such as `p10` or `member_0` also serve, as do those named for a series or "
            "listed in `model_columns`."
        )
    return UnusableFileError(
        "missing_column",
        f"there is no column {' or '.join(f'`{name}`' for name in missing)}.",
        example,
        " ".join(remedies),
        missing[0],
        settings={} if unsupplied else settings,
    )
