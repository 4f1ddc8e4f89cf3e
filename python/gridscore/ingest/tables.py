"""The input tables. To add one, declare it here and in models/staging/sources.yml."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

Kind = Literal[
    "name",  # text in which only a blank is missing, so that a series may be called NA
    "text",
    "keyword",  # text in lower case, with underscores for spaces
    "time",
    "until",  # a time whose bare date means the end of that day
    "number",
    "value",  # a number that keeps its precision, NaNs and infinities, for the scorer to judge
    "level",  # a probability strictly between 0 and 1
    "integer",
    "boolean",
    "revision",  # a number or a time, of which only the order matters
]
_SQL_TYPES = {
    **dict.fromkeys(["name", "text", "keyword"], "VARCHAR"),
    **dict.fromkeys(["time", "until"], "TIMESTAMP"),
    **dict.fromkeys(["number", "value", "level", "revision"], "DOUBLE"),
    "integer": "INTEGER",
    "boolean": "BOOLEAN",
}

# The id of the one series in a data directory that gives no ids.
DEFAULT_SERIES = "default"

MAX_NAME_LENGTH = 200
MAX_LEVELS = 1000
MIN_YEAR, MAX_YEAR = 1900, 2262

# The tables whose values are power.
POWER_TABLES = ("observations", "forecasts")
WATTS_BY_UNIT = {"W": 1, "kW": 10**3, "MW": 10**6, "GW": 10**9}
ENERGY_UNITS = tuple(f"{unit}h" for unit in WATTS_BY_UNIT)

MEMBER_COLUMN = re.compile(r"member_?(\d{1,9})")
QUANTILE_COLUMN = re.compile(r"[pq]_?(\d+(?:[._]\d+)?)")


@dataclass(frozen=True)
class Column:
    kind: Kind
    # Whether the header must have it, and whether every row must fill it when the header does.
    is_required: bool = False
    is_filled: bool = False
    choices: tuple[str, ...] = ()
    reserved: tuple[str, ...] = ()
    minimum: float | None = None
    maximum: float | None = None
    # Of a number. The default is the limit of forecasts, which baselines make from observations.
    max_magnitude: float = 1e13
    # Of a number that is not zero, and by which scores are divided.
    min_magnitude: float | None = None

    @property
    def sql_type(self) -> str:
        return _SQL_TYPES[self.kind]


@dataclass(frozen=True)
class Table:
    columns: dict[str, Column]
    # Rows that share these columns must agree on the others.
    key: tuple[str, ...] = ()
    # Pairs of columns of which the second may not come before the first.
    spans: tuple[tuple[str, str], ...] = ()
    # Undeclared columns become rows: their names go in the first of these, values in the second.
    unpivot_into: tuple[str, str] | None = None
    # The time that runs down the file, so that row order resolves a repeated local hour.
    period_column: str | None = None

    def list_named_columns(self) -> list[str]:
        """Return the columns that a header or a directory may name."""
        return [
            name for name in self.columns if name not in ("revision", *(self.unpivot_into or ()))
        ]


_NAME = Column("name", is_required=True, is_filled=True)
_TIME = Column("time", is_required=True, is_filled=True)
# A file may leave it out when there is only one series.
_SERIES = Column("name", is_filled=True)
_TEXT = Column("text")
_NUMBER = Column("number")
_FLAG = Column("boolean")
# The column that the setting `revision_column` names.
_REVISION = Column("revision")

TABLES = {
    "observations": Table(
        {
            "time_series_id": _SERIES,
            "time": _TIME,
            "power": Column("number", is_required=True),
            "revision": _REVISION,
        },
        period_column="time",
    ),
    "forecasts": Table(
        {
            "experiment_name": Column("name"),
            "fold_id": Column("name", reserved=("all",)),
            "power_fcst_model_name": Column("name"),
            "time_series_id": _SERIES,
            "power_fcst_init_time": _TIME,
            "valid_time": _TIME,
            "ensemble_member": Column("integer"),
            "quantile_level": Column("level"),
            "power_fcst": Column("value", is_required=True),
            # In place of either time.
            "lead_hours": Column("number", is_filled=True, minimum=0, maximum=10 * 366 * 24),
            "mean": _NUMBER,
            "stdev": Column("number", minimum=0),
            "revision": _REVISION,
        },
        period_column="valid_time",
    ),
    "series": Table(
        {
            "time_series_id": _SERIES,
            "time_series_name": _TEXT,
            "time_series_type": Column("text", reserved=("all",)),
            "units": _TEXT,
            "substation_type": _TEXT,
            "series_group": Column("keyword", choices=("signed_mw", "mva_only", "short_history")),
            "is_exception": _FLAG,
            "constraint_direction": Column("keyword", choices=("high", "low")),
            "is_generator": _FLAG,
            "latitude": Column("number", minimum=-90, maximum=90),
            "longitude": Column("number", minimum=-180, maximum=360),
            "firm_rating_mw": Column("number", minimum=0),
        },
        key=("time_series_id",),
    ),
    "folds": Table(
        {
            "fold_id": Column("name", is_required=True, is_filled=True, reserved=("all", "live")),
            "role": Column("keyword", choices=("leaderboard", "dev", "replicate", "final_test")),
            "val_start": _TIME,
            "val_end": Column("until", is_required=True, is_filled=True),
            "train_start": Column("time"),
            "train_end": Column("until"),
        },
        key=("fold_id",),
        spans=(("val_start", "val_end"), ("train_start", "train_end")),
    ),
    "experiments": Table(
        {"experiment_name": _NAME, "tag_name": Column("name"), "tag_value": _TEXT},
        key=("experiment_name", "tag_name"),
        unpivot_into=("tag_name", "tag_value"),
    ),
    "effective_capacity": Table(
        {
            "time_series_id": _SERIES,
            "time": Column("time"),
            "effective_capacity_mw": Column(
                "number", is_required=True, is_filled=True, minimum=0, min_magnitude=1e-13
            ),
        },
        key=("time_series_id", "time"),
    ),
    "events": Table(
        {
            "time_series_id": _SERIES,
            "event_type": Column("keyword", is_required=True, is_filled=True),
            "start_time": _TIME,
            "end_time": _TIME,
        },
        key=("time_series_id", "event_type", "start_time", "end_time"),
        spans=(("start_time", "end_time"),),
    ),
    "weather": Table(
        {
            "time_series_id": Column("name"),
            "time": _TIME,
            "temperature_c": Column("number", minimum=-100, maximum=100),
            "ghi_wm2": _NUMBER,
            "pv_unit_shape": _NUMBER,
        },
        key=("time_series_id", "time"),
        period_column="time",
    ),
    "contrasts": Table(
        {
            **dict.fromkeys(["contrast_name", "treatment", "reference"], _NAME),
            "tier": Column(
                "keyword",
                is_required=True,
                is_filled=True,
                choices=("setting", "fitted_step", "head"),
            ),
            # A blank attestation is allowed, and is never taken for a yes.
            **dict.fromkeys(["controls_passed", "serving_ok"], Column("boolean", is_required=True)),
            # Past 100 arms, too few resamples lie in the interval's tails.
            "n_arms": Column("integer", minimum=1, maximum=100),
            "target_slice": Column("keyword", choices=("cold_nights", "economy_7", "sunny")),
            **dict.fromkeys(["study_name", "first_version", "benchmark"], Column("name")),
            **dict.fromkeys(["target_series", "placebo_series"], _TEXT),
            **dict.fromkeys(["constituents", "leave_one_out_arms"], _TEXT),
            **dict.fromkeys(["is_post_hoc", "is_screening", "is_ablation"], _FLAG),
            **dict.fromkeys(["selection_rule_fixed", "harm_overruled"], _FLAG),
            **dict.fromkeys(["acts_in_winter", "winter_confirmed", "needs_serving_change"], _FLAG),
        },
        key=("contrast_name",),
    ),
    "weather_forecasts": Table(
        {
            "time_series_id": Column("name"),
            "init_time": _TIME,
            "valid_time": _TIME,
            "ensemble_member": Column("integer", is_filled=True),
            "feature_name": Column("name"),
            # XGBoost holds features in single precision.
            "feature_value": Column("number", is_required=True, max_magnitude=1e38),
        },
        key=("time_series_id", "init_time", "valid_time", "ensemble_member", "feature_name"),
        spans=(("init_time", "valid_time"),),
        unpivot_into=("feature_name", "feature_value"),
    ),
}

# The names that AutoGluon and Nixtla give to columns. They serve where gridscore's is absent.
_SERIES_ALIASES = dict.fromkeys(["item_id", "unique_id"], "time_series_id")
ALIASES = {
    "observations": _SERIES_ALIASES
    | dict.fromkeys(["timestamp", "ds"], "time")
    | dict.fromkeys(["target", "y"], "power"),
    "forecasts": _SERIES_ALIASES
    | dict.fromkeys(["timestamp", "ds"], "valid_time")
    | {"cutoff": "power_fcst_init_time"},
}

# Every name that a data directory and the per-table settings may use.
TABLE_NAMES = sorted(TABLES)


@cache
def normalise_name(header: str) -> str:
    """Return a header in lower case with underscores, free of padding."""
    return re.sub(r"[\s-]+", "_", header.strip("\ufeff#").strip().lower())


def is_wide_forecast_column(name: str) -> bool:
    return bool(MEMBER_COLUMN.fullmatch(name) or QUANTILE_COLUMN.fullmatch(name))
