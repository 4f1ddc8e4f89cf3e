"""Calibration statistics of a forecast's quantiles, with block-bootstrap intervals.

Errors are correlated in time, between runs that cover the same time, and between series. So the
bootstrap draws whole blocks of valid time, each with every run and series in it.
"""

from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation
from scipy.special import ndtr, ndtri, stdtrit

from gridscore.settings import get_definition
from gridscore.stats.resampling import Values, divide, draw_block_counts, get_full_sample_counts

_PARAMETERS = get_definition("diagnostics")
_PERCENTS = get_definition("delivery_percents")
_LEVELS = np.array(_PERCENTS) / 100
_KEYS = ["experiment_name", "fold_id", "board", "horizon_slice"]
_TIMING = ["error_before", "error_if_earlier", "error_here", "error_if_later"]
# The rows of a matrix of sums, whose columns are weeks, blocks or resamples.
SUMS = [*(f"below_p{percent}" for percent in _PERCENTS), "n_untied", *_TIMING]
_UNTIED = SUMS.index("n_untied")

_MEASURES = ["bias", "width_ratio", "share_in_tails", "tail_ratio", "late_gain", "early_gain"]
_NEVER_NEGATIVE = {"width_ratio", "share_in_tails", "tail_ratio"}
_CURVES = ["share_below", "share_low", "share_high", "worm", "worm_low", "worm_high"]
_SCHEMA = pa.schema(
    [("n_weeks", pa.int64())]
    + [(name + end, pa.float64()) for name in _MEASURES for end in ("", "_low", "_high")]
    + [(name, pa.list_(pa.float64())) for name in ["normal_quantile", *_CURVES]]
)

# The resamples give only a standard error, which needs far fewer than a percentile.
_N_RESAMPLES = 400
# Blocks grow to a month while at least this many remain.
_TARGET_BLOCK_COUNT = 24
_MAX_BLOCK_WEEKS = 4
# A share of 0 or 1 is read as this far from it, so that its normal quantile is finite.
_SMALLEST_SHARE = 0.001
# With fewer observations than this on one side of the median, the width cannot be estimated.
_MIN_SHARE_EACH_SIDE = 0.03


def _sum_into_blocks(weeks: Values, sums: Values) -> Values:
    weeks_per_block = np.clip(len(weeks) // _TARGET_BLOCK_COUNT, 1, _MAX_BLOCK_WEEKS)
    starts = np.unique((weeks - weeks[0]) // weeks_per_block, return_index=True)[1]
    return np.add.reduceat(sums, starts, axis=1)


def _compute_shares_below(totals: Values) -> Values:
    # Summing shared ties can round a share just past 1.
    return np.minimum(divide(totals[:_UNTIED], totals[_UNTIED]), 1)


def _compute_measures(totals: Values) -> Values:
    """Return a row for each of _MEASURES.

    If errors are normal, the normal quantile of the share below a level is a straight line in that
    of the level. Its height is the bias, and its slope the forecast's width over the true one, so
    neither fault is mistaken for the other. The tails are judged by how far they leave that line.
    """
    share = dict(zip(_PERCENTS, _compute_shares_below(totals), strict=True))
    low, bias, high = ndtri(
        np.clip([share[20], share[50], share[80]], _SMALLEST_SHARE, 1 - _SMALLEST_SHARE)
    )
    width = (high - low) / (2 * ndtri(0.8))
    width[np.abs(bias) > -ndtri(_MIN_SHARE_EACH_SIDE)] = np.nan
    outside_by_line = ndtr(bias + width * ndtri(0.02)) + ndtr(-bias + width * ndtri(0.02))
    share_in_tails = share[2] + 1 - share[98]
    tail_ratio = share_in_tails / np.maximum(outside_by_line, 2 * 0.02)
    before, if_earlier, here, if_later = totals[-len(_TIMING) :]
    gains = [1 - divide(if_earlier, before), 1 - divide(if_later, here)]
    return np.array([bias, width, share_in_tails, tail_ratio, *gains])


def _compute_standard_errors(draws: Values, n_blocks: int) -> Values:
    """Return each row's standard deviation over the resamples in which it is defined."""
    n_defined = np.isfinite(draws).sum(axis=1)
    means = divide(np.nansum(draws, axis=1), n_defined)
    variances = divide(np.nansum(np.square(draws - means[:, None]), axis=1), n_defined)
    return np.asarray(np.sqrt(variances * n_blocks / (n_blocks - 1)))


def _compute_consistency_errors(shares: Values, errors: Values, n_points: float) -> Values:
    """Return the standard error that a calibrated forecast would have with the same correlation."""
    design_effects = divide(np.square(errors) * n_points, shares * (1 - shares))
    # A tail with few observations underestimates its correlation, so the median's bounds it.
    lower_bound = np.fmax(design_effects[_PERCENTS.index(50)] / 2, 1)
    return np.asarray(
        np.sqrt(np.fmax(design_effects, lower_bound) * _LEVELS * (1 - _LEVELS) / n_points)
    )


def _compute_worm(shares: Values) -> Values:
    return np.asarray(ndtri(_LEVELS) - ndtri(np.where((shares > 0) & (shares < 1), shares, np.nan)))


def compute_calibration_statistics(weeks: Values, sums: Values) -> dict[str, Any]:
    """Return one board's evidence, from a row of each of SUMS with a column for each week."""
    is_informative = sums[_UNTIED] > 0
    weeks, sums = weeks[is_informative], sums[:, is_informative]
    totals = sums @ get_full_sample_counts(len(weeks)).T
    shares, measures = _compute_shares_below(totals)[:, 0], _compute_measures(totals)[:, 0]
    share_margin, measure_margin = np.full_like(shares, np.nan), np.full_like(measures, np.nan)

    if len(weeks) >= _PARAMETERS["min_weeks"]:
        blocks = _sum_into_blocks(weeks, sums)
        sizes = blocks[_UNTIED]
        draws = blocks @ draw_block_counts(len(sizes), _N_RESAMPLES).T
        # Kish's effective number, since a block with few points adds little.
        degrees_of_freedom = max(sizes.sum() ** 2 / np.square(sizes).sum() - 1, 1)
        levels = np.array([_PARAMETERS["consistency_level"], _PARAMETERS["evidence_level"]])
        t_consistency, t_evidence = stdtrit(degrees_of_freedom, (1 + levels) / 2)
        share_errors = _compute_standard_errors(_compute_shares_below(draws), len(sizes))
        share_margin = t_consistency * _compute_consistency_errors(
            shares, share_errors, sizes.sum()
        )
        measure_margin = t_evidence * _compute_standard_errors(_compute_measures(draws), len(sizes))

    low, high = np.maximum(_LEVELS - share_margin, 0), np.minimum(_LEVELS + share_margin, 1)
    curves = [shares, low, high, _compute_worm(shares), _compute_worm(high), _compute_worm(low)]
    evidence = {"n_weeks": len(weeks), "normal_quantile": ndtri(_LEVELS)}
    for name, value, margin in zip(_MEASURES, measures, measure_margin, strict=True):
        lowest = np.maximum(value - margin, 0 if name in _NEVER_NEGATIVE else -np.inf)
        evidence |= {name: value, f"{name}_low": lowest, f"{name}_high": value + margin}
    return evidence | dict(zip(_CURVES, curves, strict=True))


def compute_board_statistics(board_weeks: DuckDBPyRelation) -> pa.Table:
    """Return a row of evidence for each experiment, fold, board and horizon slice."""
    keys = ", ".join(_KEYS)
    boards = board_weeks.aggregate(
        f"""{keys},
        sum(n_points) as n_points,
        coalesce(sum(n_untied), 0) as n_untied,
        min(lowest_level) as lowest_level,
        max(highest_level) as highest_level,
        list([week, {", ".join(SUMS)}]) as weeks""",
        keys,
    ).to_arrow_table()
    statistics = []
    for board in boards["weeks"]:
        rows = board.values.flatten().to_numpy(zero_copy_only=False).reshape(-1, 1 + len(SUMS))
        in_order = np.nan_to_num(rows[rows[:, 0].argsort()]).T
        statistics.append(compute_calibration_statistics(in_order[0], in_order[1:]))

    evidence = boards.drop_columns("weeks")
    for field in _SCHEMA:
        # from_pandas turns NaN into null.
        values = pa.array([each[field.name] for each in statistics], field.type, from_pandas=True)
        evidence = evidence.append_column(field, values)
    return evidence
