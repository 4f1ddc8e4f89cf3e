from typing import Any

from gridscore.engine.session import get_session
from gridscore.stats.screening import batches


def model(dbt: Any, connection: Any) -> Any:
    return batches.list_faulty_observations(
        connection,
        observations=dbt.ref("int_screening_inputs"),
        series=dbt.ref("int_reported_series"),
        events=dbt.ref("stg_events"),
        settings=get_session(connection).settings,
    )
