from typing import Any

from gridscore.engine.session import get_session
from gridscore.stats.boosting import partitions


def model(dbt: Any, connection: Any) -> Any:
    session = get_session(connection)
    return session.capture_errors(partitions.write_forecasts)(
        manifest=dbt.ref("int_xgboost_partitions").to_arrow_table(),
        features=dbt.ref("int_xgboost_features"),
        cache=session.cache,
        report_progress=session.report_progress,
    )
