"""Runs are taken only where they are exactly the points that grouping would give."""

import numpy as np
import pandas as pd
import pytest

from data_builder import HOUR, START
from gridscore.kernels import member_runs

KEYS = ["time_series_id", "power_fcst_init_time", "valid_time"]


@pytest.fixture
def rows():
    rng = np.random.default_rng(0)
    index = pd.MultiIndex.from_product([[1, 2, 3], range(4), range(5), range(7)])
    series, run, lead, member = (index.get_level_values(level) for level in range(4))
    origin = START.tz_localize("UTC").tz_convert("Asia/Tokyo") + run * 24 * HOUR
    values = np.where(rng.random(len(index)) < 0.1, np.nan, rng.random(len(index)))
    table = pd.DataFrame(dict(zip(KEYS, [series, origin, origin + lead * HOUR], strict=True)))
    table = table.assign(ensemble_member=member, power_fcst=values.astype(np.float32))
    return table[rng.random(len(table)) < 0.8]


@pytest.fixture
def collect(tmp_path, monkeypatch):
    monkeypatch.setattr(member_runs, "ROWS_PER_BATCH", 25)

    def run(*files, max_held_rows=1000, **partition):
        paths = [str(tmp_path / f"{number}.parquet") for number in range(len(files))]
        for path, table in zip(paths, files, strict=True):
            table.to_parquet(path, index=False, row_group_size=60)
        defaults = {"read_paths": paths, "time_series_ids": ["1", "2", "3"], "n_chunks": 1}
        return member_runs.collect_points(defaults | partition, max_held_rows)

    return run


def group_points(rows):
    return [
        (str(series), *(time.tz_convert(None) for time in times), sorted(own.dropna()), len(own))
        for (series, *times), own in rows.groupby(KEYS).power_fcst
    ]


def list_points(points):
    return [tuple(point.values()) for point in points.to_pylist()]


def test_runs_span_batches_and_row_groups(rows, collect):
    assert list_points(collect(rows)) == group_points(rows)


@pytest.mark.parametrize("id_type", [int, str])
def test_single_series_id_is_read_from_statistics(rows, collect, id_type):
    files = [own for _, own in rows.astype({"time_series_id": id_type}).groupby("time_series_id")]
    assert list_points(collect(*files)) == group_points(rows)


def test_rows_outside_partition_are_filtered(rows, collect):
    chunk = {"n_chunks": 2, "origins_from": "2025-01-07", "origins_until": "2025-01-09"}
    is_in_chunk = rows.power_fcst_init_time.dt.day.isin([7, 8])
    expected = group_points(rows[(rows.time_series_id == 2) & is_in_chunk])
    assert list_points(collect(rows, time_series_ids=["2"], **chunk)) == expected


@pytest.mark.parametrize("id_type", [int, str])
@pytest.mark.parametrize("first_key", ["power_fcst", "ensemble_member"])
def test_unordered_rows_are_sorted_within_row_limit(rows, collect, first_key, id_type):
    rows = rows.assign(ensemble_member=3 * rows.ensemble_member - 5)
    scattered = rows.astype({"time_series_id": id_type}).sort_values(first_key, kind="stable")
    assert sorted(list_points(collect(scattered))) == group_points(rows)
    assert collect(scattered, max_held_rows=len(rows) - 1) is None


@pytest.mark.parametrize(
    "rearrange",
    [
        lambda rows: [rows[rows.ensemble_member < 3], rows[rows.ensemble_member >= 3]],
        lambda rows: [pd.concat([rows, rows[-1:]])],
        lambda rows: [pd.concat([rows, rows[:1]])],
    ],
    ids=["split over files", "repeat beside", "repeat apart"],
)
def test_split_or_repeated_members_fall_back_to_sql(rows, collect, rearrange):
    assert collect(*rearrange(rows)) is None
