from typing import Any

from gridscore.stats import savings


def model(dbt: Any, connection: Any) -> Any:
    return savings.compute_saving_intervals(dbt.ref("int_daily_costs"))
