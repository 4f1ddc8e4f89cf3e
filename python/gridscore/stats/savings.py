"""The 95% interval of a saving on the manual method. docs/decisions.md gives its coverage."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation
from scipy.special import gammaincinv, stdtrit

from gridscore.engine.sql import convert_to_rows
from gridscore.settings import get_definition
from gridscore.stats.resampling import Interval, Values, merge_intervals
from gridscore.stats.significance import LEVEL, ROUNDING, compare_losses

_KEYS = ["experiment_name", "fold_id", "kind"]
_SCHEMA = pa.schema(
    dict.fromkeys(_KEYS, pa.string()) | dict.fromkeys(["ci_low", "ci_high"], pa.float64())
)
# A fold can lack a spell that other years have. That spell is taken to be this many times the
# largest week of a year, and proportionally more in a shorter fold, which has seen less.
_UNSEEN_SPELL_WEEKS = 3
_YEAR_WEEKS = 52


def _compute_gamma_bound(amounts: Values) -> Values:
    """Return by how much the mean of a sum of rare, non-negative `amounts` may exceed the sum.

    This is the upper end of a gamma interval, with one unseen spell added to the sum.
    """
    multiple = _UNSEEN_SPELL_WEEKS * max(1, _YEAR_WEEKS / amounts.shape[-1])
    spell = multiple * amounts.max(axis=-1) + ROUNDING
    total = amounts.sum(axis=-1)
    scale = (np.square(amounts).sum(axis=-1) + spell**2) / (total + spell)
    bound = scale * gammaincinv((total + spell) / scale, (1 + LEVEL) / 2)
    return np.where(total > 0, bound - total, 0)


def compute_saving_interval(costs: Values, manual_costs: Values) -> Interval:
    """Return the interval of sum(manual_costs) - sum(costs), with weeks on the last axis.

    It holds that of the costs' ratio, Student's, which also lets the amount of need vary, and the
    gamma bounds of the gains and of the losses, which allow for skew. It is NaN if fewer than
    `min_blocks` weeks have a cost.
    """
    ratio = compare_losses(manual_costs, costs)
    savings = manual_costs - costs
    week_count, total = savings.shape[-1], savings.sum(axis=-1)
    freedom = np.maximum(np.count_nonzero(savings, axis=-1) - 1, 1)
    error = week_count * savings.std(axis=-1) / np.sqrt(max(week_count - 1, 1))
    half_width = stdtrit(freedom, (1 + LEVEL) / 2) * error
    below, above = (
        np.maximum(half_width, _compute_gamma_bound(np.maximum(sign * savings, 0)))
        for sign in (-1, 1)
    )
    merged = merge_intervals(
        Interval(ratio.ci_low, ratio.ci_high), Interval(total - below, total + above)
    )
    is_thin = np.count_nonzero(costs + manual_costs, axis=-1) < get_definition("min_blocks")
    return Interval(*np.where(is_thin, np.nan, merged))


def compute_saving_intervals(daily_costs: DuckDBPyRelation) -> pa.Table:
    """Return the interval of each experiment, fold and kind of int_daily_costs."""
    days = "list((week_index, total_cost_gbp, manual_total_cost_gbp) order by priced_day) as days"
    rows = convert_to_rows(daily_costs.aggregate(f"{', '.join(_KEYS)}, n_weeks, {days}"))
    for row in rows:
        indexes, *costs = zip(*row["days"], strict=True)
        weekly_costs = (np.bincount(indexes, each, row["n_weeks"]) for each in costs)
        bounds = compute_saving_interval(*weekly_costs)
        row["ci_low"], row["ci_high"] = (None if np.isnan(end) else float(end) for end in bounds)
    return pa.Table.from_pylist(rows, _SCHEMA)
