"""Write the difference between the plan and a store. Values that others wrote are preserved."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mlflow import MlflowClient
from mlflow.entities import Experiment, Metric, Run, RunTag
from mlflow.utils.mlflow_tags import MLFLOW_PARENT_RUN_ID, MLFLOW_SOURCE_NAME
from mlflow.utils.validation import MAX_EXPERIMENT_TAG_VAL_LENGTH, MAX_TAG_VAL_LENGTH

from gridscore.errors import GridscoreError
from gridscore.tracking.ownership import (
    SIGNATURES_TAG,
    SOURCE_NAME,
    StoredValues,
    compute_tag_signature,
)
from gridscore.tracking.plan import DENOMINATOR_PREFIX, PlannedExperiment, PlannedRun
from gridscore.tracking.search import READ_ONLY_STATUSES, iterate_pages

_IDENTITY_TAGS = ("cv_role", "fold_id", "epoch_id", MLFLOW_PARENT_RUN_ID)


@dataclass
class SyncResult:
    # The number of runs that are new, updated and unchanged.
    run_counts: Counter[str] = field(default_factory=Counter)
    # By experiment, the keys that were not written because they hold someone else's value.
    conflicts: dict[str, set[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Diff:
    tags: dict[str, str]
    metrics: list[Metric]
    conflicts: set[str]
    # Covers old and new values. It is written first, so an interrupted write can be resumed.
    signatures: str


def _is_close(left: float, right: float) -> bool:
    # Two builds of the same data may round differently.
    are_nan = math.isnan(left) and math.isnan(right)
    return are_nan or math.isclose(left, right, rel_tol=1e-11, abs_tol=1e-14)


def _compute_diff(
    stored: StoredValues,
    tags: Mapping[str, str],
    metrics: Mapping[str, float],
    max_tag_length: int = MAX_TAG_VAL_LENGTH,
) -> _Diff:
    """MLflow cannot delete a metric, so an obsolete one becomes NaN, over 0 folds."""
    owned_tags, owned_metrics = stored.get_owned_tags(), stored.get_owned_metrics()
    changed_tags = {
        name: value[:max_tag_length]
        for name, value in {**dict.fromkeys(owned_tags, ""), **tags}.items()
        if stored.tags.get(name, "") != value[:max_tag_length]
    }
    obsolete = {key: 0 if key.startswith(DENOMINATOR_PREFIX) else math.nan for key in owned_metrics}
    changed_metrics = {
        key: value
        for key, value in {**obsolete, **metrics}.items()
        if key not in stored.metrics or not _is_close(value, stored.metrics[key].value)
    }
    tag_conflicts = {name for name in changed_tags if stored.tags.get(name)} - owned_tags.keys()
    metric_conflicts = (changed_metrics.keys() & stored.metrics.keys()) - owned_metrics.keys()

    new_tags = {name: value for name, value in changed_tags.items() if name not in tag_conflicts}
    timestamp = time.time_ns() // 1_000_000
    # MLflow shows the value with the highest step.
    new_metrics = [
        Metric(key, value, timestamp, stored.metrics[key].step + 1 if key in stored.metrics else 0)
        for key, value in changed_metrics.items()
        if key not in metric_conflicts
    ]
    signatures = {
        *owned_tags.values(),
        *owned_metrics.values(),
        *(compute_tag_signature(*tag) for tag in new_tags.items()),
        *(str(metric.timestamp) for metric in new_metrics),
    }
    conflicts = tag_conflicts | metric_conflicts
    return _Diff(new_tags, new_metrics, conflicts, ",".join(sorted(signatures)))


def _get_stored_values(run: Run) -> StoredValues:
    return StoredValues(run.data.tags, {item.key: item for item in run.data.to_proto().metrics})


def _list_writable_runs(client: MlflowClient, experiment_id: str, epoch_id: str) -> Iterator[Run]:
    """Yield the parent and fold runs of `epoch_id`, or of no epoch, that did not fail."""
    for role in ("parent", "fold"):
        for run in iterate_pages(client.search_runs, [experiment_id], f"tags.cv_role = '{role}'"):
            is_current = run.data.tags.get("epoch_id", epoch_id) == epoch_id
            if is_current and run.info.status not in READ_ONLY_STATUSES:
                yield run


def _get_role_and_fold(tags: Mapping[str, str]) -> tuple[str, str | None]:
    return tags["cv_role"], tags.get("fold_id") if tags["cv_role"] == "fold" else None


def _find_run(runs: Sequence[Run], planned: PlannedRun) -> Run | None:
    """Return gridscore's run for `planned`, or else another's run that has no conflicting key."""
    identity = _get_role_and_fold(planned.tags)
    matches = [run for run in runs if _get_role_and_fold(run.data.tags) == identity]
    for run in sorted(matches, key=lambda run: not _get_stored_values(run).is_managed):
        stored = _get_stored_values(run)
        if stored.is_managed or not _compute_diff(stored, planned.tags, planned.metrics).conflicts:
            return run
    return None


class _ExperimentWriter:
    def __init__(self, client: MlflowClient, experiment_id: str, run_counts: Counter[str]) -> None:
        self._client, self._experiment_id, self._run_counts = client, experiment_id, run_counts
        self.conflicts: set[str] = set()

    def write_tags(self, stored_tags: Mapping[str, str], tags: Mapping[str, str]) -> None:
        diff = _compute_diff(StoredValues(stored_tags), tags, {}, MAX_EXPERIMENT_TAG_VAL_LENGTH)
        self.conflicts |= diff.conflicts
        if diff.tags:
            for name, value in {SIGNATURES_TAG: diff.signatures, **diff.tags}.items():
                self._client.set_experiment_tag(self._experiment_id, name, value)

    def write_runs(self, planned: PlannedExperiment) -> None:
        epoch_id = planned.parent.tags["epoch_id"]
        runs = list(_list_writable_runs(self._client, self._experiment_id, epoch_id))
        parent_id = self._write_run(planned.parent, _find_run(runs, planned.parent))
        for fold in planned.folds:
            child = replace(fold, tags=fold.tags | {MLFLOW_PARENT_RUN_ID: parent_id})
            self._write_run(child, _find_run(runs, child))
        current = {_get_role_and_fold(run.tags) for run in (planned.parent, *planned.folds)}
        for run in runs:
            tags = run.data.tags
            if _get_stored_values(run).is_managed and _get_role_and_fold(tags) not in current:
                self._write_run(PlannedRun(run.info.run_name, _get_identity(tags), {}), run)

    def _create_run(self, planned: PlannedRun) -> Run:
        diff = _compute_diff(StoredValues({}), _get_identity(planned.tags), {})
        tags = diff.tags | {SIGNATURES_TAG: diff.signatures, MLFLOW_SOURCE_NAME: SOURCE_NAME}
        return self._client.create_run(self._experiment_id, run_name=planned.name, tags=tags)

    def _write_run(self, planned: PlannedRun, existing: Run | None) -> str:
        run = existing or self._create_run(planned)
        run_id: str = run.info.run_id
        diff = _compute_diff(_get_stored_values(run), planned.tags, planned.metrics)
        self.conflicts |= diff.conflicts
        if is_changed := bool(diff.tags or diff.metrics):
            self._client.set_tag(run_id, SIGNATURES_TAG, diff.signatures, synchronous=True)
            tags = [RunTag(*tag) for tag in diff.tags.items()]
            self._client.log_batch(run_id, metrics=diff.metrics, tags=tags, synchronous=True)
        if run.info.status == "RUNNING" and run.data.tags.get(MLFLOW_SOURCE_NAME) == SOURCE_NAME:
            self._client.set_terminated(run_id)
        self._run_counts["new" if not existing else "updated" if is_changed else "unchanged"] += 1
        return run_id


def _get_identity(tags: Mapping[str, str]) -> dict[str, str]:
    return {name: tags[name] for name in _IDENTITY_TAGS if name in tags}


def _find_experiment(client: MlflowClient, name: str) -> Experiment | None:
    experiment = client.get_experiment_by_name(name)
    if experiment and experiment.lifecycle_stage != "active":
        raise GridscoreError(
            f"The MLflow experiment {name} is deleted, and still holds its name. "
            f"Restore it with `mlflow experiments restore -x {experiment.experiment_id}`, or "
            "purge it with `mlflow gc`. Nothing was logged."
        )
    return experiment


def log_experiments(
    client: MlflowClient, plan: Sequence[PlannedExperiment], artifact_directory: Path | None
) -> SyncResult:
    existing = [_find_experiment(client, planned.name) for planned in plan]
    location = artifact_directory.as_uri() if artifact_directory else None
    result = SyncResult()
    for planned, experiment in zip(plan, existing, strict=True):
        experiment_id = (
            experiment.experiment_id
            if experiment
            else client.create_experiment(planned.name, location)
        )
        writer = _ExperimentWriter(client, experiment_id, result.run_counts)
        writer.write_tags(experiment.tags if experiment else {}, planned.tags)
        writer.write_runs(planned)
        if writer.conflicts:
            result.conflicts[planned.name] = writer.conflicts
    return result
