"""The month-bootstrap intervals of the adoption protocol. SQL decides what they mean."""

import numpy as np
import pandas as pd
import pyarrow as pa

from gridscore.stats.resampling import (
    Interval,
    Values,
    compute_interval,
    get_two_sided_level,
    limit_to_one_thread,
    make_ratio_statistic,
)

_ENDS = [
    *("adoption_low", "adoption_high", "ci_low", "ci_high", "upper_95", "lower_90"),
    *("arm_ci_low", "arm_ci_high", "other_ci_low", "other_ci_high"),
]
# Enough rows to amortise a matrix product, and few enough that their resamples stay small.
_BATCH_ROWS = 250


def _resample(batch: pd.DataFrame, adoption_level: float, is_benchmark: bool) -> pd.DataFrame:
    arm, other, n_points = (np.stack(batch[f"monthly_{of}"]) for of in ("arm", "other", "points"))

    def compute_level_interval(level: float, sums: Values = arm - other) -> Interval:
        return compute_interval(make_ratio_statistic(sums, n_points), sums.shape[1], level)

    unread = np.full((2, len(batch)), np.nan)
    ends = [
        *(unread if np.isnan(adoption_level) else compute_level_interval(adoption_level)),
        *compute_level_interval(0.95),
        compute_level_interval(get_two_sided_level(0.95)).high,
        compute_level_interval(get_two_sided_level(0.90)).low,
        *(compute_level_interval(0.95, arm) if is_benchmark else unread),
        *(compute_level_interval(0.95, other) if is_benchmark else unread),
    ]
    return pd.DataFrame(np.column_stack(ends), batch.index, _ENDS)


def resample_months(differences: pa.Table) -> pa.Table:
    """Return each difference's intervals and one-sided bounds, null if it has only one month."""
    rows = differences.to_pandas()
    ends = pd.DataFrame(np.nan, rows.index, _ENDS)
    kinds = ["n_months", "adoption_level", rows["role"] == "benchmark"]
    alike = rows[rows["n_months"] > 1].groupby(kinds, dropna=False)
    with limit_to_one_thread():
        for (_, adoption_level, is_benchmark), group in alike:
            for start in range(0, len(group), _BATCH_ROWS):
                batch = group.iloc[start : start + _BATCH_ROWS]
                ends.loc[batch.index] = _resample(batch, adoption_level, is_benchmark)
    return pa.Table.from_pandas(rows[["difference_id"]].join(ends), preserve_index=False)
