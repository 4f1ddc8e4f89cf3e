"""A layout: how the columns of a file map to those of its table."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from gridscore.ingest.headers import ZONED_TIMESTAMP, Header
from gridscore.ingest.options import ReadOptions
from gridscore.ingest.tables import TABLES, Table

# Blank, or the row numbers that pandas and R write.
UNNAMED = re.compile(r"|unnamed:_\d+|__index_level_\d+__|\.\.\.\d+")


@dataclass(frozen=True)
class WideColumns:
    """Columns that each hold `value_column` for one member, level, series, model or tag."""

    value_column: str
    # By column index, the declared columns that its header gives, with their values.
    labels: dict[int, dict[str, str]]
    value_type: str
    # By the index of a forecast's first level, the index of its mean.
    means: dict[int, int]

    @cached_property
    def label_columns(self) -> list[str]:
        return sorted({name for labels in self.labels.values() for name in labels})


@dataclass(frozen=True)
class Layout:
    """Files with equal layouts are read by the same queries. Its `repr` is part of a cache key."""

    table_name: str
    header: Header
    options: ReadOptions
    # Each of the file's columns, normalized and renamed by the setting `columns`.
    names: tuple[str, ...]
    # The index of each declared column that the file has.
    indices: dict[str, int]
    # The declared columns that have one value for the whole file.
    constant_columns: tuple[str, ...]
    wide: WideColumns | None = None
    # From the setting `row_filter`: the values to keep by column index, and whether a directory or
    # the file's name has a value that is not kept.
    kept_values: dict[int, list[str]] = field(default_factory=dict)
    is_filtered_out: bool = False

    def drop_columns(self, *names: str) -> Layout:
        """Return the layout in which these declared columns are not read."""
        return replace(
            self,
            indices={name: index for name, index in self.indices.items() if name not in names},
            constant_columns=tuple(name for name in self.constant_columns if name not in names),
        )

    @property
    def table(self) -> Table:
        return TABLES[self.table_name]

    @cached_property
    def unmatched(self) -> dict[int, str]:
        """The named columns that stand for nothing in the table, by index."""
        matched = {*self.indices.values(), *self.kept_values, *self.header.joined_indices}
        if self.wide:
            matched |= {*self.wide.labels, *self.wide.means.values()}
        return {
            index: name
            for index, name in enumerate(self.names)
            if index not in matched and not UNNAMED.fullmatch(name)
        }

    @cached_property
    def types(self) -> dict[str, str]:
        """The DuckDB type of each declared column that is present, before it is parsed."""
        types = dict.fromkeys(self.constant_columns, "VARCHAR")
        types |= {name: self.header.types[index] for name, index in self.indices.items()}
        if wide := self.wide:
            types |= {name: self.table.columns[name].sql_type for name in wide.label_columns}
            types |= {"mean": wide.value_type} if wide.means else {}
            types[wide.value_column] = wide.value_type
        return {name: types[name] for name in self.table.columns if name in types}

    @cached_property
    def text_times(self) -> list[str]:
        """The time columns that are parsed as text, which is all but those that hold instants."""
        is_utc = self.options.input_timezone == "UTC"
        return [
            name
            for name, type_name in self.types.items()
            if (name, type_name) == ("revision", "VARCHAR")
            or (
                self.table.columns[name].sql_type == "TIMESTAMP"
                and not (is_zoned(type_name) or (is_utc and type_name.startswith("TIMESTAMP")))
            )
        ]

    @cached_property
    def text_numbers(self) -> list[str]:
        return [
            name
            for name, type_name in self.types.items()
            if type_name == "VARCHAR"
            and self.table.columns[name].sql_type == "DOUBLE"
            and name != "revision"
        ]

    @property
    def value_columns(self) -> list[str]:
        """The columns that hold a measured or forecast quantity."""
        return [
            name
            for name in self.types
            if self.table.columns[name].kind in ("number", "value")
            and name not in ("lead_hours", "revision")
        ]

    @property
    def experiment_columns(self) -> list[str]:
        """The columns that may name a forecast's experiment, in order of precedence."""
        return [name for name in ("experiment_name", "power_fcst_model_name") if name in self.types]

    @property
    def has_row_filter(self) -> bool:
        return bool(self.kept_values) or self.is_filtered_out

    @property
    def is_normal(self) -> bool:
        """Whether each row is a normal distribution, whose mean is `power_fcst`."""
        return "stdev" in self.types

    @property
    def has_stacked_forms(self) -> bool:
        """Whether the file has the value column as well as wide columns."""
        return self.wide is not None and self.wide.value_column in self.indices

    @property
    def needs_row_order(self) -> bool:
        """Whether a local time may be in a repeated hour, which only row order can resolve."""
        return self.table.period_column in self.text_times and self.options.input_timezone != "UTC"


def is_zoned(type_name: str) -> bool:
    return type_name.startswith(("TIMESTAMPTZ", ZONED_TIMESTAMP))
