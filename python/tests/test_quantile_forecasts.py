"""Quantile forecasts through the real SQL, against numerical integration."""

import numpy as np
import pandas as pd
import pytest
import scoringrules

from harness import write_tables
from quantile_oracle import PERCENTILES, compute_cdf, integrate, pool_by_bisection

TIMES = pd.date_range("2025-01-01 00:30", periods=40, freq="30min")
ORIGIN = pd.Timestamp("2025-01-01")
DELIVERY = np.array([1, 2, 5, 10, 20, 35, 50, 65, 80, 90, 95, 98, 99]) / 100
# The centre, scale and constraint direction of each simulated series.
SERIES = {"demand": (20, 4, 1), "export": (-20, 4, -1), "steady": (40_000, 0.01, 1)}
KEYS = ["time_series_id", "valid_time"]


def simulate_observations(random):
    return pd.concat(
        pd.DataFrame(
            {
                "time_series_id": name,
                "time": TIMES,
                # Rounding makes ties between observations, thresholds and quantiles.
                "power": centre + scale * np.round(2 * random.normal(size=len(TIMES))) / 2,
            }
        )
        for name, (centre, scale, _) in SERIES.items()
    )


def simulate_forecasts(random, levels, members=(None,), missing=0.0):
    rows = []
    for name, (centre, scale, _) in SERIES.items():
        for time in TIMES:
            for member in members:
                spread = random.choice([0, 0.3, 1, 2], p=[0.1, 0.3, 0.3, 0.3])
                draws = random.normal(1.5 * random.normal(), spread, len(levels))
                values = centre + scale * np.sort(np.round(4 * draws) / 4)
                values[1:][random.random(len(levels) - 1) < missing] = np.nan
                rows += [(name, time, member, *knot) for knot in zip(levels, values, strict=True)]
    return make_long_form(rows).sample(frac=1, random_state=random)


def make_long_form(rows):
    columns = [*KEYS, "ensemble_member", "quantile_level", "power_fcst"]
    table = pd.DataFrame(rows, columns=columns).assign(power_fcst_init_time=ORIGIN)
    return table.dropna(axis="columns", how="all")


def make_quantiles(*points, levels=(0.1, 0.5, 0.9), member=None):
    return make_long_form(
        ("demand", time, member, level, float(value))
        for time, values in zip(TIMES, points, strict=False)
        for level, value in zip(levels, values, strict=True)
    )


def write_experiments(directory, observations, experiments):
    directions = ["high" if sign == 1 else "low" for _, _, sign in SERIES.values()]
    series = {"time_series_id": list(SERIES), "constraint_direction": directions}
    write_tables(directory, observations=observations, series=series)
    named = {name: rows.assign(experiment_name=name) for name, rows in experiments.items()}
    write_tables(directory / "forecasts", **named)
    return directory


@pytest.fixture(scope="module")
def observations():
    return simulate_observations(np.random.default_rng(1))


@pytest.fixture(scope="module")
def experiments():
    random = np.random.default_rng(2)
    return {
        "full": simulate_forecasts(random, DELIVERY),
        "ragged": simulate_forecasts(random, [0.025, 0.2, 0.45, 0.7, 0.975], missing=0.3),
        "narrow": simulate_forecasts(random, [0.1, 0.5, 0.8]),
        "pool": simulate_forecasts(random, [0.05, 0.3, 0.5, 0.95], range(4), missing=0.2),
        "two_modes": pd.concat(
            [make_quantiles([-0.1, 0, 0.1], member=0), make_quantiles([9.9, 10, 10.1], member=1)]
        ),
        "all_missing": make_quantiles([np.nan] * 3, [1, 2, 3]),
        "pool_missing": make_quantiles([np.nan] * 3, [1, 2, 3], member=0),
        "crossing": make_quantiles([5, 4, 6]),
        "half_descend": make_quantiles([3, 2, 1], [1, 2, 3]),
        "inexact_level": make_quantiles([1, 2], levels=[0.35000000000000003, 0.65]),
        "float32_level": make_quantiles([1, 2], levels=np.float32([0.35, 0.65])),
    }


@pytest.fixture(scope="module")
def built(build, observations, experiments, tmp_path_factory):
    directory = write_experiments(tmp_path_factory.mktemp("data"), observations, experiments)
    observed = observations.query("time_series_id == 'demand'").power.iloc[0]
    # One row is scored. The others are in the future, and of a misspelt series.
    wide = {
        "time_series_id": ["demand", "demand", "demand", "demnad"],
        "power_fcst_init_time": ORIGIN,
        "valid_time": [TIMES[0], *(TIMES[-2:] + pd.Timedelta(days=1)), TIMES[0]],
        "mean": observed + 0.25,
    }
    levels = {"0.1": observed - 3, "0.5": observed - 2, "0.9": observed - 1}
    write_tables(directory / "forecasts", with_mean=pd.DataFrame(wide | levels))
    selection = ["+forecast_metrics", "+data_issues", "+data_issue_details"]
    return build(directory, select=selection, baselines=[]).assert_success()


def get_metrics(built, experiment, series="demand"):
    return built.query(
        """
        select metric_name, metric_param, metric_value, status from forecast_metrics
        where experiment_name = ? and time_series_id = ? and horizon_slice = 'all'
        """,
        experiment,
        series,
    ).set_index(["metric_name", "metric_param"])


def get_knots(rows):
    rows = rows.dropna().sort_values("quantile_level")
    if "ensemble_member" not in rows:
        return rows.quantile_level.to_numpy(), rows.power_fcst.to_numpy()
    members = rows.set_index("ensemble_member").groupby(level=0)
    return PERCENTILES, pool_by_bisection([get_knots(member) for _, member in members])


def compute_expected_scores(levels, values, observed, thresholds, sign):
    mean = integrate(lambda level: np.interp(level, levels, values - observed), [0, *levels, 1])
    scores = {
        ("mbe", "all"): mean,
        ("mae", "all"): abs(np.interp(0.5, levels, values) - observed),
        ("wis", "all"): 2 * scoringrules.quantile_score(observed, values, levels).mean(),
        ("squared_error", ""): mean**2,
        ("variance", ""): integrate(
            lambda level: (np.interp(level, levels, values - observed) - mean) ** 2, [0, *levels, 1]
        ),
    }
    for level in DELIVERY:
        loss = scoringrules.quantile_score(observed, np.interp(level, levels, values), level)
        scores["pinball_loss", f"p{level * 100:.0f}"] = float(loss)

    # A low constraint is a high one on negated power.
    if sign == -1:
        levels, values, observed = 1 - levels[::-1], -values[::-1], -observed

    def compute_squared_gap(x):
        return (compute_cdf(levels, values, x) - (x >= observed)) ** 2

    scores["crps", "all"] = integrate(compute_squared_gap, [*values, observed])
    for name, threshold in (sign * thresholds).items():
        beyond = np.maximum([*values, observed, threshold], threshold)
        scores["twcrps", name] = integrate(compute_squared_gap, beyond)
        probability = 1 - compute_cdf(levels, values, threshold)
        scores["brier", name] = float(probability - (observed > threshold)) ** 2
    return scores


@pytest.mark.parametrize("series", SERIES)
@pytest.mark.parametrize("experiment", ["full", "ragged", "narrow", "pool"])
def test_scores_match_numerical_integration(built, observations, experiments, experiment, series):
    _, scale, sign = SERIES[series]
    power = observations[observations.time_series_id == series].set_index("time").power
    thresholds = pd.Series(
        {f"historical_p{p}": sign * np.percentile(sign * power, p) for p in (90, 98, 99)}
    )
    rows = experiments[experiment].query("time_series_id == @series")
    points = []
    for time, point in rows.groupby("valid_time"):
        levels, values = get_knots(point)
        scores = compute_expected_scores(levels, values, power[time], thresholds, sign)
        for level in DELIVERY[(levels[0] > DELIVERY) | (levels[-1] < DELIVERY)]:
            del scores["pinball_loss", f"p{level * 100:.0f}"]
        points.append(scores)
    expected = pd.DataFrame(points).mean().to_dict()
    variance, squared_error = expected.pop(("variance", "")), expected.pop(("squared_error", ""))
    expected["rmse", "all"] = np.sqrt(squared_error)
    if experiment in ("full", "pool"):
        expected["spread_skill_ratio", "all"] = np.sqrt(variance / squared_error)

    actual = get_metrics(built, experiment, series).metric_value
    assert actual[list(expected)].to_dict() == pytest.approx(expected, rel=1e-8, abs=1e-9 * scale)


def test_narrow_levels_have_rows_only_inside_their_range(built):
    actual = get_metrics(built, "narrow")
    assert set(actual.loc["pinball_loss"].index) == {"p10", "p20", "p35", "p50", "p65", "p80"}
    assert set(actual.loc["picp"].index) == {"p20_p80", "p35_p65"}
    assert set(actual.loc["exceedance_rate"].index) == {"p80"}
    assert ("mean_pinball_loss", "all") not in actual.index
    assert ("mae", "p95") not in actual.index


def test_narrow_levels_flag_tail_scores_and_have_no_spread_skill(built):
    actual = get_metrics(built, "narrow")
    flagged = actual[actual.status == "narrow_levels"].metric_value
    assert flagged.groupby("metric_name").count().to_dict() == {
        "brier": 3,
        "twcrps": 3,
        "spread_skill_ratio": 0,
    }
    full = get_metrics(built, "full")
    # The fold has no training window to scale MASE.
    assert full.status[full.status != "ok"].to_dict() == {("mase", "all"): "no_history"}
    assert ("mean_pinball_loss", "all") in full.index


@pytest.mark.parametrize("experiment", ["inexact_level", "float32_level"])
def test_inexact_level_is_rounded_to_percent(built, experiment):
    assert get_metrics(built, experiment).metric_value["interval_width", "p35_p65"] == 1


def test_linear_pool_preserves_both_modes(built):
    # Averaging the quantiles would give a band of 0.2 around 5. The pool's p10 is the first
    # member's p20, -0.075, and its p90 the second's p80, 10.075.
    width = get_metrics(built, "two_modes").metric_value["interval_width", "p10_p90"]
    assert width == pytest.approx(10.15, abs=1e-12)


def test_crossings_are_sorted_and_missing_values_counted(built, experiments):
    assert get_metrics(built, "crossing").metric_value["interval_width", "p10_p90"] == 2
    issues = built.query("from data_issues where experiment_name != 'with_mean'")
    assert issues.set_index(["experiment_name", "issue"]).n_rows.to_dict() == {
        ("all_missing", "no_value"): 3,
        ("pool_missing", "no_value"): 3,
        ("crossing", "crossing_quantiles"): 1,
        ("half_descend", "crossing_quantiles"): 1,
        ("ragged", "missing_member"): experiments["ragged"].power_fcst.isna().sum(),
        ("pool", "missing_member"): experiments["pool"].power_fcst.isna().sum(),
    }


def test_given_mean_is_scored_by_rmse_and_mbe(built):
    metrics = get_metrics(built, "with_mean").metric_value
    scores = [metrics[name, "all"] for name in ("mae", "rmse", "mbe")]
    assert scores == pytest.approx([2, 0.25, 0.25])


def test_each_skipped_row_of_wide_file_is_counted_once(built):
    details = built.query("from data_issue_details where experiment_name = 'with_mean' order by 1")
    assert details[["issue", "file", "time_series_id", "n_rows"]].values.tolist() == [
        ["not_yet_due", "forecasts/with_mean.parquet", "demand", 2],
        ["series_without_readings", "forecasts/with_mean.parquet", "demnad", 1],
    ]


def test_invalid_quantiles_fail_build(build, observations, tmp_path):
    good = make_quantiles([1, 2, 3], member=0)
    bad = {
        "exceedance": make_quantiles([0, 0, 0], [3, 2, 1], [0, 0, 0], [6, 5, 4], [1, 2, 3]),
        "pooled_exceedance": make_quantiles([3, 2, 1], member=0),
        "repeat": make_quantiles([1, np.nan, 3], levels=[0.1, 0.1, 0.9]),
        "pooled_repeat": pd.concat(
            [good, good.assign(ensemble_member=1), make_quantiles([0, 2, 3], member=0)]
        ),
        "infinity": make_quantiles([1, np.inf, 3]),
        "pooled_infinity": pd.concat([good, make_quantiles([-np.inf, 2, 3], member=1)]),
    }
    failed = build(write_experiments(tmp_path, observations, bad), "+int_violations", baselines=[])
    assert failed.failures
    actual = failed.query("select * from int_violations").set_index("file")
    assert actual.rule.to_dict() == {
        f"forecasts/{form}{name}.parquet": rule
        for form in ("", "pooled_")
        for name, rule in [
            ("exceedance", "descending_quantiles"),
            ("repeat", "conflicting_rows"),
            ("infinity", "infinite"),
        ]
    }
    exceedance = actual.loc["forecasts/exceedance.parquet"]
    assert (exceedance.column_name, exceedance.n_rows) == ("quantile_level", 2)
    assert "valid time 2025-01-01 01:00" in exceedance.example
    assert "1 - `quantile_level`" in exceedance.remedy
