from typing import Any

from gridscore.stats import calibration_evidence


def model(dbt: Any, connection: Any) -> Any:
    return calibration_evidence.compute_board_statistics(dbt.ref("int_board_weeks"))
