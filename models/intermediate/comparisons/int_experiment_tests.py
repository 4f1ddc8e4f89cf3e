from typing import Any

from gridscore.stats import comparisons


def model(dbt: Any, connection: Any) -> Any:
    baselines = (
        dbt.ref("int_experiments").filter("is_baseline").project("experiment_number").fetchall()
    )
    return comparisons.compute_experiment_uncertainty(
        dbt.ref("int_board_blocks"), [number for (number,) in baselines]
    )
