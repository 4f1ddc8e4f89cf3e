"""Match the value columns of a forecast file: members, levels, models, series, mean and stdev."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from unicodedata import normalize

from gridscore.ingest.layout import Layout
from gridscore.ingest.problems import UnusableFileError
from gridscore.ingest.tables import MAX_LEVELS, QUANTILE_COLUMN, normalise_name
from gridscore.ingest.value_headers import (
    LevelHeader,
    compute_levels,
    parse_level_header,
    parse_member_header,
)
from gridscore.ingest.wide_layouts import add_wide_columns, check_count
from gridscore.settings import get_definition

# What libraries call a point forecast.
_POINT_NAMES = ("forecast", "yhat")
_NIXTLA_NON_MODELS = ("y", "index", "cutoff")

# The level headers of each prefix, by column index.
type LevelGroups = dict[str, dict[int, LevelHeader]]


def match_value_columns(layout: Layout, series_ids: Collection[str]) -> Layout:
    """Return `layout` with a `power_fcst`, if its header has one in any form."""
    groups: LevelGroups = defaultdict(dict)
    for index, name in layout.unmatched.items():
        if header := parse_level_header(name):
            groups[header.prefix][index] = header
    if models := _find_models(layout, groups):
        return _match_named_forecasts(layout, "experiment_name", models, groups)
    if series := _find_series(layout, groups, series_ids):
        return _match_named_forecasts(layout, "time_series_id", series, groups)
    layout = _match_levels(_match_members(layout, groups), groups)
    return layout if layout.wide else _match_single_column(layout)


def is_nixtla_frame(layout: Layout) -> bool:
    return {"unique_id", "ds"} <= set(map(normalise_name, layout.header.names))


def _find_models(layout: Layout, groups: LevelGroups) -> dict[str, str]:
    """Return each model's name by its normalized name, which is a header or a prefix of levels."""
    present = {*layout.unmatched.values(), *groups}
    listed = {normalise_name(name): name for name in layout.options.model_columns}
    if listed.keys() & present:
        return {key: name for key, name in listed.items() if key in present}
    if not is_nixtla_frame(layout) or "power_fcst" in layout.types or "" in groups:
        return {}
    prefixes = {index: prefix for prefix, group in groups.items() for index in group}
    return {
        prefixes.get(index, name): get_prefix_text(layout, index, prefixes.get(index, name))
        for index, name in layout.unmatched.items()
        if name not in _NIXTLA_NON_MODELS
    }


def get_prefix_text(layout: Layout, index: int, prefix: str) -> str:
    """Return the start of a column's header, as the file spells it, that normalizes to `prefix`."""
    header = layout.header.names[index].strip()
    starts = (header[:length] for length in range(len(prefix), len(header) + 1))
    return next((start for start in starts if normalise_name(start) == prefix), prefix)


def _find_series(
    layout: Layout, groups: LevelGroups, series_ids: Collection[str]
) -> dict[str, str]:
    """Return the ids that are a header or a prefix of levels, unless a level names no series."""
    if {"time_series_id", "power_fcst"} & layout.types.keys():
        return {}
    ids = {normalise_name(series_id): series_id for series_id in series_ids}
    # An id that is spelt exactly as the header wins over one that differs in case.
    headers = (normalize("NFC", layout.header.names[index].strip()) for index in layout.unmatched)
    ids |= {normalise_name(header): header for header in headers if header in series_ids}
    if any(normalize("NFC", layout.names[index]) not in ids for index in groups.get("", ())):
        return {}
    names = (*layout.unmatched.values(), *groups)
    return {name: ids[key] for name in names if (key := normalize("NFC", name)) in ids}


def _match_named_forecasts(
    layout: Layout, label_column: str, names: dict[str, str], groups: LevelGroups
) -> Layout:
    """Each of `names` is a forecast, with a point column, columns of levels or both."""
    has_label = label_column in layout.types
    if has_label and len(names) > 1:
        raise UnusableFileError(
            "repeated_column",
            f"both a column or directory and the headers give the `{label_column}`.",
            f"The headers name {', '.join(list(names.values())[:5])}.",
            f"Remove the `{label_column}`, or keep one of those columns with `model_columns`.",
            label_column,
        )
    labels: list[tuple[int, dict[str, object]]] = []
    means = {}
    points = defaultdict(list)
    for index, name in layout.unmatched.items():
        points[name].append(index)
    for key, name in names.items():
        owner: dict[str, object] = {} if has_label else {label_column: name}
        headers = {
            i: each for i, each in groups.get(key, {}).items() if layout.names[i] not in names
        }
        if not headers:
            labels += [(index, owner) for index in points[key]]
            continue
        point_index = next(iter(points[key]), None)
        levels = _get_levels(layout, headers, point_index)
        labels += [(index, owner | {"quantile_level": level}) for index, level in levels.items()]
        if point_index is not None:
            means[next(iter(levels))] = point_index
    layout = layout.drop_columns("power_fcst", "mean", "stdev")
    return add_wide_columns(layout, "power_fcst", dict(labels), means)


def _match_members(layout: Layout, groups: LevelGroups) -> Layout:
    """`member_0`, `member_1` and so on, or `w1` to `w50` in a file that has no other values."""
    numbered: dict[str, dict[int, int]] = defaultdict(dict)
    for index, name in layout.unmatched.items():
        if member := parse_member_header(name):
            numbered[member[0]][index] = member[1]
    members = numbered.get("member", {})
    if not members and not groups and _find_point_column(layout) is None and len(numbered) == 1:
        members = next((each for each in numbered.values() if len(each) > 1), {})
    if not members:
        return layout
    _check_single_form(layout, min(members), ["ensemble_member", "quantile_level"])
    check_count(len(members), get_definition("max_members"), "members", "ensemble_member")
    labels = {index: {"ensemble_member": number} for index, number in members.items()}
    return add_wide_columns(layout.drop_columns("mean", "stdev"), "power_fcst", labels)


def _match_levels(layout: Layout, groups: LevelGroups) -> Layout:
    """`p10`, `0.1`, `quantile_P10`, `load_q0.1` and so on."""
    is_standard = any(QUANTILE_COLUMN.fullmatch(layout.names[i]) for i in groups.get("", ()))
    if not is_standard and (layout.wide or "quantile_level" in layout.types):
        return layout
    point_index = None if is_standard else _find_point_column(layout)
    prefix = _choose_prefix(layout, groups, point_index)
    if prefix is None:
        return layout
    headers = groups[prefix]
    if is_standard:
        # A `median` beside `p50` is a duplicate, not a conflict.
        headers = {i: h for i, h in headers.items() if QUANTILE_COLUMN.fullmatch(layout.names[i])}
        if 0.5 not in compute_levels(headers).values():
            headers = groups[prefix]
    _check_single_form(layout, min(headers), ["quantile_level"])
    if not is_standard:
        named = (index for index, name in layout.unmatched.items() if name == prefix)
        point_index = next(named, point_index)
        layout = layout.drop_columns("power_fcst")
    levels = _get_levels(layout, headers, point_index)
    mean_index = layout.indices.get("mean", point_index)
    return add_wide_columns(
        layout.drop_columns("mean", "stdev"),
        "power_fcst",
        {index: {"quantile_level": level} for index, level in levels.items()},
        {} if mean_index is None else {next(iter(levels)): mean_index},
    )


def _choose_prefix(layout: Layout, groups: LevelGroups, point_index: int | None) -> str | None:
    """Return the prefix of the levels that are the forecast's, since others may be a feature's."""
    has_levels = {
        prefix: len(group) > 1 or (not prefix and next(iter(group.values())).marker != "median")
        for prefix, group in groups.items()
    }
    prefixes = [prefix for prefix in groups if has_levels[prefix]]
    if point_index is not None:
        own_prefixes = ("", normalise_name(layout.header.names[point_index]), "power_fcst")
        prefixes = [prefix for prefix in prefixes if prefix in own_prefixes]
    if "" in prefixes:
        return ""
    if len(prefixes) > 1:
        names = [get_prefix_text(layout, min(groups[prefix]), prefix) for prefix in prefixes]
        raise UnusableFileError(
            "several_forecasts",
            f"the header has the quantiles of {len(names)} forecasts.",
            f"Their prefixes are {', '.join(names[:12])}, and none is the id of a series.",
            "List those to score in `model_columns`.",
            settings={"model_columns": names},
        )
    return next(iter(prefixes), None)


def _get_levels(
    layout: Layout, headers: dict[int, LevelHeader], point_index: int | None
) -> dict[int, float]:
    """Return the level of each column. The point forecast is the median, if no header is."""
    check_count(len(headers), MAX_LEVELS, "quantile levels", "quantile_level")
    levels = compute_levels(headers)
    for index, level in levels.items():
        if not 0 < level < 1:
            name = layout.names[index]
            raise UnusableFileError(
                "bad_level",
                f"the column `{name}` is not a percentile strictly between 0 and 100.",
                "The 2.5th percentile is `p2.5`.",
                "Rename the column, or remove it.",
                name,
            )
    if point_index is not None and 0.5 not in levels.values():
        levels[point_index] = 0.5
    return levels


def _find_point_column(layout: Layout) -> int | None:
    named = (index for index, name in layout.unmatched.items() if name in _POINT_NAMES)
    return layout.indices.get("power_fcst", next(named, None))


def _match_single_column(layout: Layout) -> Layout:
    """A file in long form has one value column, which a `stdev` makes the mean of a normal."""
    index = _find_point_column(layout)
    if "quantile_level" in layout.types:
        layout = layout.drop_columns("stdev")
    elif "ensemble_member" in layout.types:
        layout = layout.drop_columns("stdev", "mean")
    else:
        if index is None or layout.is_normal:
            index = layout.indices.get("mean", index)
        layout = layout.drop_columns("mean")
        if index is None and not layout.is_normal:
            index = next((i for i, name in layout.unmatched.items() if name == "median"), None)
    if index is None:
        return layout
    return replace(layout, indices=layout.indices | {"power_fcst": index})


def _check_single_form(layout: Layout, index: int, conflicting_columns: list[str]) -> None:
    conflicts = [layout.names[min(layout.wide.labels)]] if layout.wide else []
    conflicts += [name for name in conflicting_columns if name in layout.types]
    if conflicts:
        raise UnusableFileError(
            "mixed_forms",
            "the header has the columns of two forecast forms.",
            f"It has both `{layout.names[index]}` and `{conflicts[0]}`.",
            "Put each form in a file of its own.",
        )
