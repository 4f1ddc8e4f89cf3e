from typing import Any

from gridscore.stats import comparisons


def model(dbt: Any, connection: Any) -> Any:
    return comparisons.compare_every_pair(dbt.ref("int_board_blocks").filter("has_pairs"))
