from typing import Any

from gridscore.stats.contrast_intervals import resample_months


def model(dbt: Any, connection: Any) -> Any:
    return resample_months(dbt.ref("int_contrast_months").to_arrow_table())
