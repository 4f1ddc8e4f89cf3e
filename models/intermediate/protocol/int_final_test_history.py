from typing import Any

from gridscore.engine.delivery import load_final_test_history


def model(dbt: Any, connection: Any) -> Any:
    return load_final_test_history(
        connection, summary=dbt.ref("int_final_test_summary"), days=dbt.ref("int_reserved_days")
    )
