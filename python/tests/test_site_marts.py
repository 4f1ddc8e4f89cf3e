"""The marts behind the site: breakdowns, level scores, tail verdicts and the fan-chart sample."""

import json
import shutil

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

from harness import write_tables

LEVELS = [5, 10, 20, 50, 80, 90, 95]
QUANTILES = [f"p{percent}" for percent in LEVELS]
# Five weeks of daily observations from a Monday. Each week is flat, and the third is the median.
TIMES = pd.date_range("2025-03-04", periods=35, freq="D")
OBSERVATIONS = np.repeat([10.0, 40, 20, 15, 30], 7)


@pytest.fixture(scope="module")
def small(build, tmp_path_factory):
    """13 series; series 13 exports. Every run is wrong by its lead in days, and `gappy` by 4."""
    observations = pd.concat(
        pd.DataFrame({"time_series_id": number, "time": TIMES, "power": size * OBSERVATIONS})
        for number, size in [*((number, 1) for number in range(1, 13)), (13, -2)]
    )
    runs = observations.merge(pd.DataFrame({"hours": [3, 24, 48]}), how="cross")
    centre = runs.power + runs.hours / 24
    keys = pd.DataFrame(
        {
            "time_series_id": runs.time_series_id,
            "valid_time": runs.time,
            "power_fcst_init_time": runs.time - pd.to_timedelta(runs.hours, unit="h"),
        }
    )
    directory = write_tables(
        tmp_path_factory.mktemp("small"),
        observations=observations,
        effective_capacity={
            "time_series_id": range(1, 14),
            "effective_capacity_mw": [10] * 12 + [20],
        },
    )
    is_gap = (runs.time_series_id == 1) & (runs.time == TIMES[15]) & (runs.hours == 48)
    write_tables(
        directory / "forecasts",
        members=pd.concat(
            keys.assign(ensemble_member=member, power_fcst=centre + offset)
            for member, offset in enumerate([10, -10, 0])
        ).assign(experiment_name="members"),
        quantiles=pd.concat(
            keys.assign(quantile_level=level, power_fcst=centre + offset)
            for level, offset in [(0.1, -3), (0.5, 1), (0.9, 9)]
        ).assign(experiment_name="quantiles"),
        gappy=keys.assign(experiment_name="gappy", power_fcst=runs.power + 4)[~is_gap],
    )
    return build(
        directory, ["+fan_charts", "+leaderboard_breakdowns"], baselines=[]
    ).assert_success()


def test_fan_chart_sample_is_bounded_and_selects_expected_weeks(small):
    weeks = small.query("select distinct time_series_id, week, observed from fan_charts")
    assert weeks.time_series_id.nunique() == 12
    actual = weeks.set_index(["time_series_id", "week"]).observed
    assert actual["1"].to_dict() == {"peak": 40, "typical": 20}
    assert actual["13"].to_dict() == {"peak": -80, "typical": -40}


def test_fan_chart_quantiles_come_from_day_ahead_run(small):
    actual = small.query(
        f"select distinct experiment_name, {', '.join(QUANTILES)} from fan_charts"
        " where time_series_id = '1' and week = 'peak' order by experiment_name"
    )
    expected = [[44] * 7, [32, 33, 35, 41, 47, 49, 50], [np.nan, 38, 39, 42, 48, 50, np.nan]]
    np.testing.assert_allclose(actual[QUANTILES], expected)


def test_breakdowns_use_only_shared_points(small):
    actual = small.query(
        "select * from leaderboard_breakdowns"
        " where board = 'all' and fold_id = 'all' and experiment_name = 'members'"
    ).set_index(["dimension", "dimension_value"])
    assert actual.nmae["lead_band", "day_2"] == pytest.approx((12 * 2 / 10 + 2 / 20) / 13)
    assert actual.n_points["lead_band", "day_2"] == 13 * 35 - 1
    assert actual.nmae["series", "1"] == pytest.approx((35 / 8 + 35 + 34 * 2) / 104 / 10)
    # The first two days' runs start on 2 March.
    assert list(actual.loc["origin_month"].index) == ["2025-03", "2025-04"]
    assert actual.loc["origin_month"].n_points.sum() == 13 * 35 * 3 - 1


def test_sampled_manual_method_matches_analogues(demo):
    fans = demo.query(
        "from fan_charts where experiment_name = 'manual_heuristic' and time_series_id = '1'"
    )
    observations = demo.query("select * from stg_observations where time_series_id = '1'")
    power = observations.set_index("time").power
    lags = pd.to_timedelta([*range(1, 7), *range(49, 56)], unit="W")
    assert len(fans) > 200
    for row in fans.itertuples():
        times = row.valid_time - lags
        members = power.reindex(times[times < row.origin]).dropna()
        actual = [getattr(row, name) for name in QUANTILES]
        np.testing.assert_allclose(actual, np.percentile(members, LEVELS))


def test_fan_charts_match_scored_points_and_omit_reserved_times(demo):
    compared = demo.query(
        """
        with scored as (
            select experiment_name, fold_id, time_series_id, unnest(points, max_depth := 2)
            from int_score_aggregates where time_series_id = '6'
        )
        select experiment_name, p95 - fan_charts.observed as sampled, p95_error
        from fan_charts
        inner join scored using (experiment_name, fold_id, time_series_id, origin, valid_time)
        """
    )
    assert set(compared.experiment_name) == set(
        demo.query("from int_fan_experiments").experiment_name
    )
    assert {"too_narrow+inflated", "biased+recalibrated"} <= set(compared.experiment_name)
    np.testing.assert_allclose(compared.sampled, compared.p95_error, atol=1e-9)
    assert demo.query("from fan_charts where valid_time >= '2026-01-01'").empty


def test_marts_of_earlier_release_are_readable(demo, command, tmp_path):
    shutil.copytree(demo.out_dir / "marts", tmp_path / "marts")
    added_columns = {
        "contrast_differences": ["arm_ci_low", "arm_ci_high", "other_ci_low", "other_ci_high"],
        "leaderboard": ["n_zero_capacity_series", "rank_pinball"],
        "leaderboard_summaries": ["n_series"],
    }
    for mart, added in added_columns.items():
        path = tmp_path / "marts" / f"{mart}.parquet"
        pq.write_table(pq.read_table(path).drop_columns(added), path)
    assert "shared points of 7 series\n" in command("show", "--out", tmp_path).out
    assert "build` again" in command("show", "--rank-by", "npinball", "--out", tmp_path).err
    assert command("verdict", "fix_timing", "--out", tmp_path).out.startswith("# adopted")


def test_show_prints_metric_as_mean_over_series(demo, command):
    show = ["show", "--out", demo.out_dir, "--fold", "year_2025", "--board", "demand", "--metric"]
    expected = demo.query(
        "select experiment_name, avg(metric_value) as rmse from forecast_metrics"
        " where (metric_name, fold_id, time_series_type, horizon_slice)"
        " = ('rmse', 'year_2025', 'demand', 'all') group by all order by all"
    )
    rows = json.loads(command(*show, "rmse", "--format", "json").out)
    assert [row["metric_value"] for row in rows] == pytest.approx(list(expected.rmse))
    assert f" {expected.rmse[0]:.5g} " in command(*show, "rmse").out
    assert "| year_2025 | all | alarmist |" in command(*show, "rmse", "--format", "markdown").out
    unknown = command(*show, "rms")
    assert unknown.status == 2
    assert "rmse, spread_skill_ratio" in unknown.err


def test_tail_verdicts_detect_demo_faults(demo):
    verdicts = demo.query(
        "from leaderboard where board = 'all' and fold_id = 'all' and horizon_slice = 'all'"
    ).set_index(["population", "experiment_name"])["tail_verdict"]
    expected = {
        "calibrated": "reliable",
        "too_narrow": "overconfident",
        "biased": "overconfident",
        "alarmist": "cautious",
        "persistence": "no_tails",
    }
    assert verdicts["all"][list(expected)].to_dict() == expected
    assert set(verdicts["peak_events"]) == {"not_judged"}


def test_solar_night_ties_preserve_tail_verdict(demo):
    rows = demo.query(
        "from leaderboard where board = 'solar' and fold_id = 'all' and horizon_slice = 'all'"
    ).set_index(["population", "experiment_name"])
    assert rows.tail_verdict["all", "calibrated"] == "reliable"
    assert rows.tail_verdict["all", "too_narrow"] == "overconfident"
    references = rows[["exceedance_rate_p95_reference", "picp_p10_p90_reference"]]
    assert references.loc["winter_nights", "too_narrow"].tolist() == [0, 1]
    assert references.loc["midday", "too_narrow"].tolist() == pytest.approx([1.6 / 14, 9.6 / 14])


def test_level_scores_average_series_and_include_reference(demo):
    actual = demo.query(
        "select * from level_scores"
        " where board = 'demand' and fold_id = 'all' and experiment_name = 'too_narrow'"
    ).set_index(["metric_name", "metric_param"])
    by_series = demo.query(
        "select * from forecast_metrics where time_series_type = 'demand' and fold_id = 'year_2025'"
        " and experiment_name = 'too_narrow' and horizon_slice = 'all'"
    )
    means = by_series.groupby(["metric_name", "metric_param"]).metric_value.mean()
    assert len(actual) == 13 + 6
    np.testing.assert_allclose(actual.metric_value, means[actual.index])
    assert actual.reference_value["picp", "p5_p95"] == pytest.approx(0.9 * 12 / 14)
