"""Observations are flagged in cached batches of series, and neither fact changes a flag."""

import numpy as np
import pandas as pd

from harness import write_tables

TIMES = pd.date_range("2024-01-01", periods=30_000, freq="30min")
SERIES = ["own_weather", "shared_weather", "unlocated"]


def generate_changes():
    """Yield each table once, so that every step has only one reason to flag again."""
    rng = np.random.default_rng(0)
    shared = pd.DataFrame({"time": TIMES, "temperature_c": rng.normal(5, 5, len(TIMES))})
    shared.insert(0, "time_series_id", pd.Series(None, dtype="string"))
    own = shared.assign(time_series_id=SERIES[0], temperature_c=0.0)
    first = {"time_series_id": SERIES[:1]}
    yield {"series": {"time_series_id": SERIES[:2], "latitude": 52.0, "longitude": -1.0}}
    yield {"weather": shared}
    yield {"weather": pd.concat([shared, own])}
    span = {"start_time": TIMES[10], "end_time": TIMES[99]}
    yield {"events": first | span | {"event_type": "switching"}}
    yield {"effective_capacity": first | {"time": TIMES[:1], "effective_capacity_mw": 50.0}}


def test_batches_track_all_inputs_and_match_single_batch(build, tmp_path):
    observations = pd.MultiIndex.from_product([SERIES, TIMES], names=["time_series_id", "time"])
    observations = observations.to_frame(index=False).assign(power=lambda rows: rows.index % 97)
    data = write_tables(tmp_path / "data", observations=observations)
    settings = {"memory_limit_gb": 0.25}

    def build_flags(out_dir, **given):
        built = build(data, "+int_observations_flagged", out_dir, **given).assert_success()
        rows = built.query("from int_observations_flagged order by time_series_id, time")
        return rows.pop("partition_file").nunique(), rows

    _, last = build_flags(tmp_path / "out", **settings)
    for change in [*generate_changes(), None]:
        if change:
            write_tables(data, **change)
        else:
            settings["holiday_region"] = "GB-SCT"
        n_batches, rebuilt = build_flags(tmp_path / "out", **settings)
        assert not rebuilt.equals(last), change
        last = rebuilt

    n_whole, whole = build_flags(tmp_path / "whole", holiday_region="GB-SCT")
    assert n_batches > n_whole == 1
    pd.testing.assert_frame_equal(last, whole)
