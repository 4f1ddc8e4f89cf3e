"""Forecasts are averaged to the observations' periods, or else refused or counted."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from ingest_harness import ingest, write_files

START = pd.Timestamp("2025-06-01")
MINUTE = pd.Timedelta(minutes=1)
HOURLY_ENDS = range(60, 1441, 60)


def make_observations(minutes, series_id="a"):
    times = START + np.asarray(minutes) * MINUTE
    return pd.DataFrame({"time_series_id": series_id, "time": times, "power": 1}).to_csv(
        index=False
    )


def make_run(minutes, power=1.0, **columns):
    keys = {"time_series_id": "a", "power_fcst_init_time": START}
    times = START + np.asarray(minutes) * MINUTE
    return pd.DataFrame(keys | {"valid_time": times, "power_fcst": power} | columns)


def ingest_runs(directory, runs, observed_minutes=HOURLY_ENDS, **settings):
    files = {f"forecasts/{name}.csv": run.to_csv(index=False) for name, run in runs.items()}
    files["observations.csv"] = make_observations(observed_minutes)
    return ingest(write_files(directory / "data", files), directory / "out", **settings)


def get_values(raw, experiment, time_column="valid_time"):
    rows = raw.read_forecast_rows(experiment, [time_column, "power_fcst"])
    return [((time - START) / MINUTE, power) for time, power in rows]


def get_issue_counts(raw, experiment):
    query = "select issue, sum(n_rows) from raw.issues where experiment_name = $1 group by all"
    return dict(raw.query(query, experiment))


def test_finer_rows_are_averaged_or_counted(tmp_path):
    runs = {
        "step_grows_with_lead": make_run([15, 30, 45, 60, 120, 180], [1, 2, 3, 6, 7, 8]),
        "step_shrinks": make_run([60, 120, 180, 210, 240], [1, 2, 3, 4, 6]),
        "lacks_a_quarter": make_run([15, 30, 45, 60, 75, 90, 120]),
        "repeats_a_row": make_run([30, 30, 60], [1, 1, 4]),
        "has_fill_values": make_run([20, 40, 60], [1e36, -9e35, -1e35]),
        "member_lacks_a_part": make_run([30, 60, 60], [1, 3, 5], ensemble_member=[0, 0, 1]),
        "is_sparse": make_run([60, 240, 420]),
    }
    raw = ingest_runs(tmp_path, runs)
    assert raw.query("select problem from raw.violations") == []
    assert {name: get_values(raw, name) for name in runs if "member" not in name} == {
        "step_grows_with_lead": [(60, 3), (120, 7), (180, 8)],
        "step_shrinks": [(60, 1), (120, 2), (180, 3), (240, 5)],
        "lacks_a_quarter": [(60, 1)],
        "repeats_a_row": [(60, 2.5)],
        "has_fill_values": [(60, 1e36)],
        "is_sparse": [(60, 1), (240, 1), (420, 1)],
    }
    members = raw.read_forecast_rows("member_lacks_a_part", ["ensemble_member", "power_fcst"])
    assert members == [(0, 2), (1, None)]
    assert get_issue_counts(raw, "lacks_a_quarter") == {
        "averaged_forecast": 4,
        "incomplete_period": 3,
    }
    assert get_issue_counts(raw, "repeats_a_row")["repeated_row"] == 1


def test_rows_that_cannot_be_averaged_are_errors(tmp_path):
    runs = {
        "conflict": make_run([30, 30, 60], [1, 2, 4]),
        "indivisible": make_run(range(45, 600, 45)),
        "quantiles": make_run([15, 30, 45, 60]).rename(columns={"power_fcst": "p50"}),
    }
    raw = ingest_runs(tmp_path, runs, range(15, 1441, 15), step_minutes=60)
    assert dict(raw.query("select file, rule from raw.violations")) == {
        "forecasts/conflict.csv": "conflicting_rows",
        "forecasts/indivisible.csv": "no_period_matches",
        "forecasts/quantiles.csv": "finer_quantiles",
    }
    [(problem, remedy)] = raw.query(
        "select problem, remedy from raw.violations where rule = 'finer_quantiles'"
    )
    assert "quantiles cannot be averaged" in problem
    assert "step_minutes: 15" in remedy
    advised = ingest(
        tmp_path / "data", step_minutes=15, exclude_experiments=["conflict", "indivisible"]
    )
    assert advised.query("from raw.violations") == []
    assert advised.score_medians() == {"quantiles": (4, 0)}


def test_start_labels_and_assumed_origins_follow_a_change_of_step(tmp_path):
    starts = [*range(0, 1440, 60), *range(1440, 2880, 15)]
    runs = {
        name: make_run(minutes).drop(columns="power_fcst_init_time")
        for name, minutes in {
            "follows": starts,
            "hourly": range(0, 2880, 60),
            "quarterly": range(0, 2880, 15),
        }.items()
    }
    settings = {"time_label": "start", "assumed_lead_hours": 2}
    raw = ingest_runs(tmp_path, runs, starts, **settings)
    ends = [*starts[1:], 2880]
    for name, expected in {"follows": ends, "quarterly": ends, "hourly": ends[:24]}.items():
        assert get_values(raw, name) == [(end, 1) for end in expected]
        assert get_values(raw, name, "power_fcst_init_time") == [(end - 120, 1) for end in expected]
    assert get_issue_counts(raw, "follows") == {}
    assert get_issue_counts(raw, "hourly") == {"period_mismatch": 24}
    [(example,)] = raw.query("select example from raw.issues where issue = 'period_mismatch'")
    assert "step_minutes: 60" in example
    advised = ingest(tmp_path / "data", step_minutes=60, **settings)
    assert advised.score_medians() == dict.fromkeys(runs, (48, 0))


def test_energy_is_divided_by_each_forecasts_own_length(tmp_path):
    runs = {"mixed": make_run([15, 30, 45, 60, 120, 180], [1, 2, 3, 6, 7, 8])}
    raw = ingest_runs(tmp_path, runs, units={"forecasts": "MWh"})
    assert get_values(raw, "mixed") == [(60, 12), (120, 7), (180, 8)]


def test_hours_are_averaged_to_a_local_day_of_25_hours(tmp_path):
    times = pd.date_range("2025-10-24 23:00", periods=73, freq="h", tz="UTC")
    run = make_run(range(73), range(73)).assign(valid_time=times)
    files = {
        "observations.csv": "time_series_id,time,power\n"
        "a,2025-10-25,11.5\na,2025-10-26,36\na,2025-10-27,60.5\n",
        "forecasts.csv": run.to_csv(index=False),
    }
    data = write_files(tmp_path / "data", files)
    raw = ingest(data, time_label="start", input_timezone="Europe/London")
    # The means of 0 to 23, of 24 to 48 and of 49 to 72.
    assert raw.score_medians() == {"forecasts": (3, pytest.approx(0, abs=1e-12))}


def test_finer_row_amid_large_file_in_place_is_averaged(tmp_path, monkeypatch):
    monkeypatch.setattr("gridscore.ingest.reader._SMALL_TABLE_BYTES", 0)
    hours = np.arange(1, 50_000) * 60
    finer = np.insert(hours, 25_000, hours[25_000] - 30)
    runs = {"aligned": make_run(HOURLY_ENDS), "finer": make_run(finer)}
    files = {f"forecasts/{name}.parquet": pa.table(run) for name, run in runs.items()}
    data = write_files(tmp_path / "data", files)
    write_files(data, {"observations.csv": make_observations(HOURLY_ENDS)})
    raw = ingest(data, tmp_path / "out")
    assert get_issue_counts(raw, "finer") == {"averaged_forecast": 2}
    paths = dict(raw.query("select experiment_name, read_path from raw.forecast_files"))
    assert paths["aligned"] == str(data / "forecasts/aligned.parquet")

    # A new observation leaves the rewritten file cached.
    write_files(data, {"observations.csv": make_observations([*HOURLY_ENDS, 1500])})
    query = "select experiment_name, read_path from raw.forecast_files"
    assert dict(ingest(data, tmp_path / "out").query(query)) == paths


def test_damaged_values_of_a_finer_file_are_a_violation(tmp_path):
    files = {
        "observations.csv": make_observations(HOURLY_ENDS),
        "forecasts.parquet": pa.table(make_run([30, 60])),
    }
    path = write_files(tmp_path / "data", files) / "forecasts.parquet"
    values = pq.read_metadata(path).row_group(0).column(3)
    with path.open("r+b") as file:
        file.seek(values.dictionary_page_offset)
        file.write(bytes(values.total_compressed_size))
    violations = ingest(path.parent).query("select file, rule from raw.violations")
    assert violations == [("forecasts.parquet", "unreadable_file")]


@pytest.mark.parametrize(("seed", "time_label"), [(1, "end"), (2, "start")])
def test_member_means_match_pandas(tmp_path, seed, time_label):
    generator = np.random.default_rng(seed)
    runs = []
    for series_id, step in {"a": 10, "b": 15, "c": 20, "d": 60}.items():
        for origin_minute in (0, 20, 120):
            starts = origin_minute + np.arange(600 // step) * step
            starts -= origin_minute % step
            starts = np.delete(starts, generator.integers(3, len(starts) - 3))
            for member in range(3):
                power = generator.normal(10, 3, len(starts))
                power[generator.random(len(starts)) < 0.03] = np.nan
                run = make_run(
                    starts + (time_label == "end") * step,
                    power,
                    time_series_id=series_id,
                    power_fcst_init_time=START + origin_minute * MINUTE,
                    ensemble_member=member,
                )
                runs.append(
                    run.assign(hour_end=START + (starts // 60 + 1) * 60 * MINUTE, step=step)
                )
    rows = pd.concat(runs, ignore_index=True).sample(frac=1, random_state=seed)
    keys = ["time_series_id", "power_fcst_init_time", "hour_end", "ensemble_member"]
    groups = rows.groupby(keys)
    is_complete = groups["step"].sum() == 60
    expected = groups["power_fcst"].mean(skipna=False)[is_complete]

    # Rows are dealt at random, so a period's parts lie in both files, and in both formats.
    stored = rows.drop(columns=["hour_end", "step"]).assign(experiment_name="model")
    files = {
        "forecasts/first.csv": stored[::2].to_csv(index=False),
        "forecasts/second.parquet": pa.table(stored[1::2].reset_index(drop=True)),
        **{f"observations/{name}.csv": make_observations(HOURLY_ENDS, name) for name in "abcd"},
    }
    raw = ingest(write_files(tmp_path / "data", files), time_label={"forecasts": time_label})
    assert raw.query("select problem from raw.violations") == []
    actual = raw.read_forecast_rows("model", [*keys[:2], "valid_time", keys[3], "power_fcst"])
    assert [row[:4] for row in actual] == list(expected.index)
    np.testing.assert_allclose(np.array([row[4] for row in actual], float), expected)
    assert get_issue_counts(raw, "model")["incomplete_period"] == groups.size()[~is_complete].sum()
    assert raw.query("select sum(n_rows) from raw.forecast_files") == [(len(expected),)]
