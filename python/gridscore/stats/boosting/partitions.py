"""Fit and predict one feature file at a time. A file's name is the cache key of its results."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyRelation

from gridscore.engine.cache import Cache
from gridscore.engine.fingerprints import compute_digest

# Rows of int_generated_partitions, and what each was predicted with.
_SCHEMA = pa.schema(
    {
        "experiment_name": pa.string(),
        "producer": pa.string(),
        "representation": pa.string(),
        "batch_id": pa.uint64(),
        "given_fold_id": pa.string(),
        "time_series_ids": pa.list_(pa.string()),
        "first_series_number": pa.int32(),
        "last_series_number": pa.int32(),
        "first_origin": pa.timestamp("us"),
        "last_origin": pa.timestamp("us"),
        "last_valid_time": pa.timestamp("us"),
        "read_paths": pa.list_(pa.string()),
        "file_digests": pa.list_(pa.string()),
        "partition_label": pa.string(),
        "model_digest": pa.string(),
        "n_without_weather": pa.int64(),
    }
)
_POINT_KEYS = ["power_fcst_init_time", "valid_time"]


class _Forecaster:
    def __init__(self, features: DuckDBPyRelation, cache: Cache) -> None:
        # XGBoost is an extra, and slow to import.
        from gridscore.stats.boosting import trees

        self._trees = trees
        self._cache = cache
        self._no_features = features.limit(0).to_arrow_table()
        files = features.select("partition_id", "partition_file").distinct().fetchall()
        self._paths = {partition_id: Path(path) for partition_id, path in files}

    def fit(self, partition: dict[str, Any]) -> Path:
        """Return the directory of the models that are fitted on a training partition."""
        directory = self._cache.reserve_entry("xgboost_models", self._get_key(partition))
        if not directory.exists():
            temp_directory = self._cache.get_temp_path(directory)
            temp_directory.mkdir()
            self._trees.fit(self._read_features(partition), temp_directory)
            self._cache.commit_entry(directory)
        return directory

    def predict(self, partition: dict[str, Any], models: Path) -> Path:
        name = compute_digest(models.name, self._get_key(partition))
        path = self._cache.reserve_entry("xgboost_forecasts", f"{name}.parquet")
        if not path.exists():
            rows = self._trees.predict(self._read_features(partition), models)
            series = pa.repeat(partition["time_series_id"], len(rows))
            pq.write_table(
                rows.append_column("time_series_id", series), self._cache.get_temp_path(path)
            )
            self._cache.commit_entry(path)
        return path

    def _get_key(self, partition: dict[str, Any]) -> str:
        path = self._paths.get(partition["partition_id"])
        return path.stem if path else "empty"

    def _read_features(self, partition: dict[str, Any]) -> pa.Table:
        path = self._paths.get(partition["partition_id"])
        rows = pq.read_table(path, partitioning=None) if path else self._no_features
        order = ("origin", "valid_time", "ensemble_member")
        return rows.sort_by([(name, "ascending") for name in order])


def _describe_forecasts(partition: dict[str, Any], models: Path, path: Path) -> dict[str, Any]:
    points = pq.read_table(path, columns=[*_POINT_KEYS, "lacks_weather"], partitioning=None)
    without_weather = points.filter(points["lacks_weather"]).group_by(_POINT_KEYS).aggregate([])
    fitted = b"".join(file.read_bytes() for file in sorted(models.iterdir()))
    return partition | {
        "producer": partition["experiment_name"],
        "time_series_ids": [partition["time_series_id"]],
        "first_series_number": partition["series_number"],
        "last_series_number": partition["series_number"],
        "read_paths": [str(path)],
        "file_digests": [path.stem],
        "partition_label": partition["experiment_name"],
        "model_digest": hashlib.sha256(fitted).hexdigest(),
        "n_without_weather": len(without_weather),
    }


def write_forecasts(
    manifest: pa.Table,
    features: DuckDBPyRelation,
    cache: Cache,
    report_progress: Callable[[str, int, int], None],
) -> pa.Table:
    """Write the forecasts of each prediction row of `manifest`, and return where they are."""
    if not len(manifest):
        return _SCHEMA.empty_table()
    forecaster = _Forecaster(features, cache)
    partitions = manifest.to_pylist()
    training = {_get_fit_key(each): each for each in partitions if each["is_training"]}
    predictions = sorted((each for each in partitions if not each["is_training"]), key=_get_fit_key)
    rows = []
    for index, partition in enumerate(predictions):
        report_progress(
            f"Fitting XGBoost to {partition['time_series_id']}", index, len(predictions)
        )
        models = forecaster.fit(training[_get_fit_key(partition)])
        rows.append(_describe_forecasts(partition, models, forecaster.predict(partition, models)))
    return pa.Table.from_pylist(rows, _SCHEMA)


def _get_fit_key(partition: dict[str, Any]) -> tuple[str, str]:
    return partition["given_fold_id"], partition["time_series_id"]
