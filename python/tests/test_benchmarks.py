"""The benchmark's agreement check, which rejects incorrect results."""

import pandas as pd
import pytest

from run import check_agreement

KEYS = {"experiment_name": "a", "time_series_id": "1", "horizon_slice": "all"}


def compare_scores(directory, metric_name, value):
    expected, actual = directory / "expected.parquet", directory / "actual.parquet"
    pd.DataFrame([KEYS | {"metric": "crps:all", "metric_value": 2.0}]).to_parquet(expected)
    row = {"metric_name": metric_name, "metric_param": "all", "metric_value": value}
    pd.DataFrame([KEYS | row]).to_parquet(actual)
    check_agreement(expected, actual)


@pytest.mark.parametrize(
    ("metric_name", "value"), [("crps", 2.000001), ("crps", float("nan")), ("mae", 2.0)]
)
def test_wrong_or_missing_score_fails_benchmark(tmp_path, metric_name, value):
    compare_scores(tmp_path, "crps", 2.0 + 1e-12)
    with pytest.raises(SystemExit, match="1 scores differ"):
        compare_scores(tmp_path, metric_name, value)
