from typing import Any

from gridscore.engine.session import get_session
from gridscore.stats import rank_eligibility


def model(dbt: Any, connection: Any) -> Any:
    settings = get_session(connection).settings
    return rank_eligibility.compute_rank_eligibility(
        patterns=dbt.ref("int_patterns").to_arrow_table(),
        units=dbt.ref("int_units").to_arrow_table(),
        experiments=dbt.ref("int_experiments").to_arrow_table(),
        min_coverage=settings["min_coverage"],
        board_reference=settings["board_reference"],
    )
