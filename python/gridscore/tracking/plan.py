"""Read the expected tags and metrics of each experiment's runs from the marts."""

import hashlib
import json
import re
from collections import defaultdict
from dataclasses import dataclass

from gridscore.api.marts import Marts, Row

# On a parent run, a key with this prefix holds the number of folds that the key averages.
DENOMINATOR_PREFIX = "n_folds/"

_PARENT_FOLD = "all"
_EXPERIMENT_COLUMNS = [
    "power_fcst_model_name",
    "representation",
    "is_baseline",
    "is_leakage_suspected",
]
_RESERVED_TAGS = {
    *_EXPERIMENT_COLUMNS,
    *("cv_role", "fold_id", "fold_role", "n_leaderboard_folds"),
    *("epoch_id", "is_simulated", "data_credit", "coverage", "board_status"),
}
_VALID_TAG_NAME = re.compile(r"(?!mlflow\.|gridscore\.)\w[\w.\- ]{0,199}")


@dataclass(frozen=True)
class PlannedRun:
    name: str
    tags: dict[str, str]
    metrics: dict[str, float]


@dataclass(frozen=True)
class PlannedExperiment:
    name: str
    tags: dict[str, str]
    parent: PlannedRun
    folds: list[PlannedRun]


def _get_tag_key(name: str) -> str:
    """Return `name`, or a substitute if it is reserved or MLflow would reject it."""
    if _VALID_TAG_NAME.fullmatch(name) and name not in _RESERVED_TAGS:
        return name
    digest = hashlib.md5(name.encode(), usedforsecurity=False).hexdigest()[:8]
    return "_".join([*re.findall(r"\w+", name[:100]), digest])


def _format_tags(row: Row) -> dict[str, str]:
    return {
        name: value if isinstance(value, str) else json.dumps(value)
        for name, value in row.items()
        if value is not None
    }


def _read_run_metrics(marts: Marts) -> dict[str, dict[str, dict[str, float]]]:
    metrics: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    columns = "experiment_name, fold_id, metric_key, metric_value, n_folds"
    for row in marts.read_rows("mlflow_metrics", columns):
        run_metrics = metrics[row["experiment_name"]][row["fold_id"]]
        run_metrics[row["metric_key"]] = row["metric_value"]
        if row["fold_id"] == _PARENT_FOLD:
            run_metrics[DENOMINATOR_PREFIX + row["metric_key"]] = row["n_folds"]
    return metrics


def _read_board_statuses(marts: Marts) -> dict[tuple[str, str], Row]:
    columns = "experiment_name, fold_id, coverage, status as board_status"
    rows = marts.read_rows(
        "leaderboard", columns, board="all", horizon_slice="all", population="all"
    )
    return {(row.pop("experiment_name"), row.pop("fold_id")): row for row in rows}


def read_plan(marts: Marts) -> list[PlannedExperiment]:
    metrics, statuses = _read_run_metrics(marts), _read_board_statuses(marts)
    [build] = marts.read_rows("build_info", "epoch_id, is_simulated, data_credit")
    roles = {fold["fold_id"]: fold["role"] for fold in marts.read_rows("folds", "fold_id, role")}
    fold_count = list(roles.values()).count("leaderboard")

    def plan_experiment(experiment: Row) -> PlannedExperiment:
        name = experiment["experiment_name"]
        tags = {_get_tag_key(tag): value for tag, value in json.loads(experiment["tags"]).items()}
        shared = tags | build | {column: experiment[column] for column in _EXPERIMENT_COLUMNS}

        def plan_run(run_name: str, fold: str, **run_tags: object) -> PlannedRun:
            status = statuses.get((name, fold), {})
            return PlannedRun(
                run_name, _format_tags(shared | status | run_tags), metrics[name][fold]
            )

        parent = plan_run(name, _PARENT_FOLD, cv_role="parent", n_leaderboard_folds=fold_count)
        folds = [
            plan_run(fold, fold, cv_role="fold", fold_id=fold, fold_role=role)
            for fold, role in roles.items()
            if fold in metrics[name]
        ]
        return PlannedExperiment(name, tags, parent, folds)

    return [plan_experiment(experiment) for experiment in marts.read_rows("experiments")]
