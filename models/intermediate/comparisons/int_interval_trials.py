from typing import Any

from gridscore.stats import interval_simulations


def model(dbt: Any, connection: Any) -> Any:
    return interval_simulations.simulate_intervals()
