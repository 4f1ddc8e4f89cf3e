"""Faulty observations and users' events in a build."""

import json

import numpy as np
import pandas as pd
import pytest

from harness import Build, run_command, write_tables

# Each half hour has the value of its hour, plus or minus noise that cancels in the hour's mean.
HOURS = pd.date_range("2024-01-01 01:00", periods=90 * 24, freq="h")
HALF_HOURS = pd.date_range("2024-01-01 00:30", periods=2 * len(HOURS), freq="30min")
HOLDOUT_START = pd.Timestamp("2024-03-20 00:30")
FORECAST_HOURS = HOURS[(HOURS > "2024-02-01") & (HOURS <= "2024-03-25")]
# 1 February to 19 March.
SCORED_COUNT = 48 * 24
STUCK = ("2024-02-10 00:30", "2024-02-12 00:00")


def write_data(directory, event_types=("bad_data", "Storm")):
    generator = np.random.default_rng(0)
    truth = 20 + 5 * np.cos(2 * np.pi * HOURS.hour / 24) + generator.normal(0, 1, len(HOURS))
    noise = np.outer(generator.normal(0, 0.3, len(HOURS)), [1, -1]).ravel()
    names = ["clean", "faulty", "flipped", "dead"]
    power = pd.DataFrame(dict.fromkeys(names, np.repeat(truth, 2) + noise), index=HALF_HOURS)
    # Its hour's mean would pass for a real value.
    power.loc["2024-02-05 18:00", "faulty"] = 0
    power.loc[slice(*STUCK), "faulty"] = 17.3
    power.loc["2024-01-02 00:30":"2024-01-05 00:00", "faulty"] = -9999
    power.loc["2024-03-22 12:00", "faulty"] = -9999
    power.loc["2024-02-20 00:30":, "flipped"] *= -1
    power["dead"] = generator.normal(0, 1e-4, len(HALF_HOURS))
    forecast = {
        "experiment_name": "high",
        "power_fcst_init_time": FORECAST_HOURS - pd.Timedelta("24h"),
        "valid_time": FORECAST_HOURS,
        "power_fcst": truth[HOURS.isin(FORECAST_HOURS)] + 1,
    }
    starts = pd.date_range("2024-03-01 00:30", periods=len(event_types), freq="D")
    return write_tables(
        directory,
        observations=power.rename_axis("time")
        .reset_index()
        .melt("time", var_name="time_series_id", value_name="power"),
        forecasts=pd.concat(pd.DataFrame(forecast).assign(time_series_id=name) for name in names),
        events={
            "time_series_id": "faulty",
            "event_type": event_types,
            "start_time": starts,
            "end_time": starts + pd.Timedelta("6h"),
        },
    )


SETTINGS = {"step_minutes": 60, "holdout_start": str(HOLDOUT_START), "baselines": []}


@pytest.fixture(scope="module")
def result(parsed, tmp_path_factory):
    """The output directory and the printed summary."""
    data, out = write_data(tmp_path_factory.mktemp("data")), tmp_path_factory.mktemp("out")
    marts = "observation_faults data_issues series series_eligibility population_metrics"
    selection = [f"+{name}" for name in [*marts.split(), "int_priced_series"]]
    options = ["--out", out, "--vars", json.dumps(SETTINGS), "--select", *selection]
    command = run_command("build", data, *options)
    assert command.status == 0, command.err
    return out, command.out


@pytest.fixture
def built(result):
    return Build(result[0], [])


def test_unreserved_faults_are_listed_at_finest_step(built):
    faults = built.query("""
        select * replace (
            strftime(start_time, '%m-%d %H:%M') as start_time,
            strftime(end_time, '%m-%d %H:%M') as end_time
        )
        from observation_faults
    """)
    assert faults.to_numpy().tolist() == [
        ["dead", "dead_meter", "01-01 00:30", "03-20 00:00", 79 * 48, True],
        ["faulty", "sentinel", "01-02 00:30", "01-05 00:00", 3 * 48, True],
        ["faulty", "false_zero", "02-05 18:00", "02-05 18:00", 1, True],
        ["faulty", "stuck", "02-10 00:30", "02-12 00:00", 2 * 48, True],
        ["faulty", "bad_data", "03-01 00:30", "03-01 06:00", 12, True],
        ["flipped", "sign_flip", "02-20 00:30", "03-20 00:00", 29 * 48, True],
    ]


def test_excluded_observations_are_missing_everywhere(built):
    series = built.query("from series").set_index("time_series_id")
    assert series.constraint_direction["faulty"] == "high"
    capacities = series.effective_capacity_mw
    assert capacities["faulty"] == pytest.approx(capacities["clean"], rel=0.01)
    assert series.n_readings["faulty"] == 79 * 24 - 72 - 1 - 48 - 6
    scores = built.query("""
        select sum(n_points) as n_points, sum(sum_absolute_error) as error
        from int_score_aggregates
        where time_series_id = 'faulty'
    """).iloc[0]
    assert scores.n_points == SCORED_COUNT - 1 - 48 - 6
    assert scores.error == pytest.approx(scores.n_points)


def test_excluded_rows_are_counted(built, result):
    counts = built.query(
        "select table_name, sum(n_rows) from data_issues where issue = 'faulty_observation'"
        " group by all order by all"
    )
    observation_count = (79 + 3 + 2 + 29) * 48 + 1 + 12
    assert counts.to_numpy().tolist() == [
        ["forecasts", SCORED_COUNT + 55 + 29 * 24],
        ["observations", observation_count],
    ]
    _, summary = result
    assert f"Excluded {observation_count:,} observations as faulty" in summary
    assert "out of the costs: dead (dead_meter), flipped (sign_flip)." in summary


def test_lasting_faults_leave_boards_and_costs(built):
    statuses = built.query("select time_series_id, status from series_eligibility")
    expected = {"clean": "ok", "dead": "dead_meter", "faulty": "ok", "flipped": "sign_flip"}
    assert dict(statuses.to_numpy()) == expected
    assert set(built.query("from int_priced_series").time_series_id) == {"clean", "faulty"}


def test_new_event_type_is_population(built):
    counts = built.query(
        "select distinct population, n_points from population_metrics"
        " where population in ('storm', 'bad_data') and n_points > 0"
    )
    assert counts.to_numpy().tolist() == [["storm", 6]]


def test_report_only_keeps_observations_and_unusable_event_types_are_refused(build, tmp_path):
    data = write_data(tmp_path, ["bad_data", "winter", *(f"type_{i}" for i in range(33))])
    selection = ["+int_violations", "+int_series_eligibility"]
    built = build(data, selection, exclude_faulty_observations=False, **SETTINGS)
    faults = built.query("select distinct fault, is_excluded from int_faulty_observations")
    assert faults.fault[faults.is_excluded].tolist() == ["bad_data"]
    assert len(faults) == 6
    assert built.query("from int_observations").shape[0] == 4 * len(HOURS) - 6
    assert set(built.query("from int_series_eligibility").status) == {"ok"}
    violations = built.query("select file, rule, example from int_violations order by rule")
    assert violations.to_numpy().tolist() == [
        ["events.parquet", "reserved_name", "Series faulty has `winter`."],
        ["events.parquet", "too_many_event_types", "Series faulty has `type_32`."],
    ]
