from typing import Any

from gridscore.stats import isotonic


def model(dbt: Any, connection: Any) -> Any:
    return isotonic.fit_every_curve(dbt.ref("int_board_counts").filter("n_events is not null"))
