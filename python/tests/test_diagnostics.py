"""The diagnostics and monitoring against hand arithmetic, `scores` and scikit-learn."""

import shutil

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from pytest import approx
from scores.categorical import BinaryContingencyManager
from scores.continuous import murphy_score
from scores.probability import rank_histogram
from scores.spatial import fss_2d_single_field
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, roc_auc_score

import diagnostic_cases
from diagnostic_cases import CAPACITY, HOUR, PERCENTS, START
from harness import write_tables

MARTS = "+path:models/marts/diagnostics", "+monitoring"
CASES = diagnostic_cases.make_cases()
SIGNS = {"high": 1, "low": -1}


@pytest.fixture(scope="module")
def data_directory(tmp_path_factory):
    path = tmp_path_factory.mktemp("diagnostics")
    return write_tables(path, **CASES.write(path))


@pytest.fixture(scope="module")
def built(build, data_directory):
    return build(data_directory, MARTS, baselines=[]).assert_success()


def get_rows(built, mart, experiment, board, where="true", horizon="all"):
    return built.query(
        f"select * from {mart} where experiment_name = ? and board = ? and horizon_slice = ?"
        f" and fold_id = 'all' and {where} order by all",
        *(experiment, board, horizon),
    )


def get_curve(built, name, experiment, board, **options):
    result = get_rows(built, "diagnostic_curves", experiment, board, f"curve = '{name}'", **options)
    return result.set_index("x").y


def compute_warnings(experiment, board, threshold):
    """Return each point's probability and outcome, and the limit, in the constraint direction."""
    points, values = CASES.points[experiment, board]
    sign = SIGNS[board]
    if threshold == "firm_rating":
        limit = diagnostic_cases.SERIES[board]["firm_rating_mw"]
    else:
        limit = np.percentile(sign * CASES.observations[board], int(threshold[-2:]))
    if experiment == "members":
        probability = (sign * values > limit).mean(axis=1)
    else:
        oriented = np.sort(sign * values, axis=1)
        probability = 1 - np.array([np.interp(limit, q, PERCENTS / 100, 0, 1) for q in oriented])
    return probability, (sign * points.observed > limit).to_numpy(), limit


def test_tie_is_split_across_ranks(built):
    assert list(get_rows(built, "rank_histograms", "members", "ties").frequency) == [0.25] * 4
    # Members 1, 2, 3. The observations 0, 2.5 and 9 have ranks 1, 3 and 4, and 2 shares 2 and 3.
    actual = get_rows(built, "rank_histograms", "members", "ranks")
    assert list(actual["rank"]) == [1, 2, 3, 4]
    assert list(actual.frequency) == approx([1 / 4, 0.5 / 4, 1.5 / 4, 1 / 4])


@pytest.mark.parametrize("board", SIGNS)
def test_rank_histograms_match_scores(built, board):
    points, members = CASES.points["members", board]
    is_day_ahead = (points.valid - points.origin).between(6, 35).to_numpy()
    expected = rank_histogram(
        xr.DataArray(members[is_day_ahead], dims=["point", "member"]),
        xr.DataArray(points.observed.to_numpy()[is_day_ahead], dims="point"),
        "member",
    )
    actual = get_rows(built, "rank_histograms", "members", board, horizon="day_ahead")
    assert actual.frequency.to_numpy() == approx(expected.to_numpy())


def test_quantile_pit_is_uniform_between_adjacent_levels(built):
    # Levels 0.1, 0.5, 0.8. The four PITs are (0, 0.1), (0.1, 0.8), (0.5, 0.8) and (0.8, 1).
    expected = np.repeat([1 / 2, 1 / 14, 1 / 14 + 1 / 6, 1 / 4], [2, 8, 6, 4]) / 4
    assert get_curve(built, "pit_histogram", "quantiles", "ranks").to_numpy() == approx(expected)
    actual = get_rows(built, "quantile_reliability", "quantiles", "ranks").set_index(
        "quantile_level"
    )
    assert list(actual.index) == [0.1, 0.2, 0.35, 0.5, 0.65, 0.8]
    assert list(actual.share_below[[0.1, 0.5, 0.8]]) == approx([1 / 4, (1 + 4 / 7) / 4, 3 / 4])
    assert set(actual.status) == {"too_few_weeks"}
    assert actual.share_low.isna().all()
    # The normal quantiles of 0.1 and 0.25.
    assert actual.worm[0.1] == approx(-1.28155 + 0.67449, abs=1e-5)


def test_quantile_members_use_midpoint_levels(built):
    actual = get_rows(built, "rank_histograms", "equiprobable", "ranks")
    assert list(actual.expected_frequency) == approx([0.25, 0.5, 0.25])
    expected = np.repeat([1 / 5, 1 / 10, 2 / 5], [5, 10, 5]) / 4
    assert get_curve(built, "pit_histogram", "equiprobable", "ranks").to_numpy() == approx(expected)


def test_errors_and_band_widths_are_shares_of_capacity(built):
    # The median of 2 misses by 2, 0, -0.5 and -7. The last falls in the open bin at -50%.
    errors = get_curve(built, "error_histogram", "members", "ranks")
    assert errors[errors > 0].to_dict() == {-0.5: 0.25, -0.05: 0.25, 0: 0.25, 0.2: 0.25}
    assert len(errors) == 71
    # The quantile of 1, 2, 3 at a level is 1 + 2 * level.
    widths = get_curve(built, "sharpness", "members", "ranks")
    assert list(widths.index) == [0.3, 0.6, 0.8, 0.9, 0.96, 0.98]
    assert widths.to_numpy() == approx(2 * widths.index / CAPACITY)
    assert list(get_curve(built, "sharpness", "quantiles", "ranks").index) == [0.3, 0.6]


def test_error_is_normalised_by_capacity_at_valid_time(built):
    # Every error is 2 MW, and the capacity goes from 10 to 40 halfway.
    errors = get_curve(built, "error_histogram", "members", "grown")
    assert errors[errors > 0].to_dict() == {0.05: 0.5, 0.2: 0.5}


def test_quantile_score_decomposition(built):
    # The lower levels t add to 0.73 and their squares to 0.1755. Band t is 1 + 2t to 3 - 2t.
    dispersion = 2 * 0.73 - 4 * 0.1755
    # Every band is above the observation 0 and below 9. Only p65 = 2.3 and the median are below
    # 2.5.
    over = (6 + 2 * 0.73 + 2 / 2) / 4
    under = (6 * 6 + 2 * 0.73 + 7 / 2 + 0.2 + 0.5 / 2) / 4
    actual = get_rows(built, "diagnoses", "members", "ranks").iloc[0]
    parts = actual[["dispersion", "overprediction", "underprediction", "quantile_score"]]
    expected = np.array([dispersion, over, under, dispersion + over + under]) / 13 / CAPACITY
    assert list(parts) == approx(expected)


@pytest.mark.parametrize(("experiment", "board"), [("members", "high"), ("quantiles", "low")])
def test_murphy_diagrams_match_scores(built, experiment, board):
    points, values = CASES.points[experiment, board]
    actual = get_curve(built, "murphy_diagram", experiment, board)
    expected = murphy_score(
        xr.DataArray(np.median(values, axis=1).round(9)),
        xr.DataArray(points.observed.to_numpy()),
        list((actual.index * CAPACITY).round(9)),
        functional="quantile",
        alpha=0.5,
    )
    assert len(actual) > 15
    assert actual.to_numpy() == approx(expected["total"].to_numpy())


@pytest.mark.parametrize("board", SIGNS)
@pytest.mark.parametrize("threshold", ["historical_p90", "historical_p98", "firm_rating"])
@pytest.mark.parametrize("experiment", ["members", "quantiles"])
def test_brier_decomposition_and_roc_area_match_scikit_learn(built, experiment, threshold, board):
    probability, event, _ = compute_warnings(experiment, board, threshold)
    # Probabilities are pooled within whole percents, which leaves an ensemble's as they are.
    percent = np.where(probability == 0, -1, np.floor(probability * 100 + 1e-9))
    probability = pd.Series(probability).groupby(percent).transform("mean")
    fit = IsotonicRegression().fit(probability, event)
    brier, fitted, constant = (
        brier_score_loss(event, each)
        for each in (probability, fit.predict(probability), np.full(len(event), event.mean()))
    )
    where = f"threshold = '{threshold}'"
    actual = get_rows(built, "threshold_scores", experiment, board, where).iloc[0]
    assert actual.n_events == event.sum() > 0
    assert list(actual[["brier", "miscalibration", "discrimination", "uncertainty"]]) == approx(
        [brier, brier - fitted, constant - fitted, constant]
    )
    assert actual.roc_area == approx(roc_auc_score(event, probability))
    steps = get_rows(built, "threshold_reliability", experiment, board, where)
    assert steps.n_points.sum() == len(event)
    for end in (steps.lowest_probability, steps.highest_probability):
        assert steps.event_rate.to_numpy() == approx(fit.predict(end.clip(fit.X_min_, fit.X_max_)))


@pytest.mark.parametrize("trigger", [0.1, 0.3, 0.7])
def test_triggers_match_scores_and_cost_loss_value(built, trigger):
    probability, event, _ = compute_warnings("members", "high", "historical_p90")
    acts = probability >= trigger
    table = BinaryContingencyManager(xr.DataArray(acts * 1.0), xr.DataArray(event * 1.0))
    where = f"threshold = 'historical_p90' and trigger_probability = {trigger}"
    actual = get_rows(built, "threshold_triggers", "members", "high", where).iloc[0]
    assert actual.hit_rate == approx(table.hit_rate().item())
    assert actual.false_alarm_rate == approx(table.false_alarm_rate().item())
    assert actual.precision == approx(table.precision().item())
    assert actual.sedi == approx(table.symmetric_extremal_dependence_index().item())
    cost = np.where(acts, trigger, event).mean()
    without, perfect = min(trigger, event.mean()), trigger * event.mean()
    assert actual.economic_value == approx((without - cost) / (without - perfect))


def test_unexceeded_rating_has_no_events_status(built):
    # One point has a member beyond 10. A member of exactly 10 is not beyond it.
    where = "threshold = 'firm_rating'"
    actual = get_rows(built, "threshold_scores", "members", "roomy", where).iloc[0]
    assert (actual.time_series_id, actual.status, actual.n_events) == ("roomy", "no_events", 0)
    assert actual.brier == actual.miscalibration == 0.25 / 4
    assert np.isnan(actual.roc_area)
    triggers = get_rows(built, "threshold_triggers", "members", "roomy", where)
    assert list(triggers.n_false_alarms) == list(triggers.trigger_probability <= 0.5)
    assert get_rows(built, "threshold_scores", "members", "ranks", where).empty


def test_fss_of_delayed_spike_increases_with_window(built):
    # Of the n windows that hold each spike, n - 1 hold both.
    for name in ("fss_median", "fss_probability"):
        assert get_curve(built, name, "members", "spike").to_dict() == approx(
            {1: 0, 2: 1 / 2, 3: 2 / 3, 4: 3 / 4}
        )
    oracle = fss_2d_single_field(
        CASES.points["members", "spike"][1].T,
        CASES.observations["spike"][None],
        event_threshold=1,
        window_size=(1, 3),
    )
    assert get_curve(built, "fss_median", "members", "spike")[3] == approx(oracle)


@pytest.mark.parametrize("board", SIGNS)
def test_fss_windows_exclude_run_boundaries_and_gaps(built, board):
    points, members = CASES.points["members", board]
    probability, event, limit = compute_warnings("members", board, "historical_p98")
    median = SIGNS[board] * np.median(members, axis=1) > limit
    fields = points.assign(event=event * 1.0, median=median * 1.0, probability=probability)
    by_run = fields.pivot(index="valid", columns="origin").reindex(range(1500))
    for form in ("median", "probability"):
        actual = get_curve(built, f"fss_{form}", "members", board)
        for steps in (1, 2, 3, 4):
            f, o = (by_run[name].rolling(steps).mean().to_numpy() for name in (form, "event"))
            expected = 1 - np.nansum((f - o) ** 2) / np.nansum(f**2 + o**2)
            assert actual[steps] == approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("experiment", "board", "fault", "inflation"),
    [
        ("quantiles", "fat_tailed", "thin_tails", "no"),
        ("quantiles", "ahead", "early", "partly"),
        ("members", "no_spread", "too_narrow", "no"),
        ("quantiles", "far_too_high", "biased_high", "no"),
        ("members", "three_draws", "none", None),
    ],
)
def test_injected_fault_is_detected(built, experiment, board, fault, inflation):
    actual = get_rows(built, "diagnoses", experiment, board).replace({np.nan: None}).iloc[0]
    assert (actual.fault, actual.inflation_repairs) == (fault, inflation)


def test_small_significant_bias_is_not_reported(built):
    actual = get_rows(built, "diagnoses", "quantiles", "slightly_high").iloc[0]
    assert actual.bias_low > 0
    assert actual.fault == "none"


def test_insufficient_data_gives_no_diagnosis(built):
    for board, status in [("ties", "all_tied"), ("spike", "too_few_weeks")]:
        actual = get_rows(built, "diagnoses", "members", board).iloc[0]
        assert (actual.status, actual.diagnosis) == (status, "Cannot tell")


def get_monitoring_rows(built, where):
    return built.query(
        f"select * from monitoring where board = 'live' and horizon_slice = 'all' and {where}"
    ).set_index("trailing_window")


def test_timing_is_measured_in_each_periods_own_step(built):
    assert get_rows(built, "diagnoses", "lagged", "changed_step").late_gain.item() == approx(1)


def test_monitoring_windows_end_at_latest_observation(built):
    feed = get_monitoring_rows(built, "time_series_id = 'feed'")
    assert set(feed.as_of) == {START + 6006 * HOUR}
    assert set(feed.evaluation_scope) == {"production_monitoring"}
    assert feed.n_points.to_dict() == {"24h": 24, "7d": 168}
    assert feed.mae.to_dict() == approx({"24h": 1, "7d": 4})
    # The other series, which missed by 10, stopped two days ago. Series count equally.
    board = get_monitoring_rows(built, "time_series_id is null and is_latest")
    assert board.nmae.to_dict() == approx({"24h": 0.1, "7d": (0.4 + 1) / 2})
    assert board.n_silent_series.to_dict() == {"24h": 1, "7d": 0}
    assert get_monitoring_rows(built, "time_series_id = 'stopped'").status["24h"] == "no_points"


def test_monitoring_history_has_row_per_midnight(built):
    history = get_monitoring_rows(built, "not is_latest").loc["24h"].set_index("as_of").sort_index()
    assert list(history.index) == list(pd.date_range(end=START + 6000 * HOUR, periods=10))
    # The last whole day has 18 hours with an error of 1, and 6 with an error of 2.
    assert history.mae.iloc[-1] == approx((18 + 12) / 24)


def test_live_points_are_not_pooled_with_leaderboard_folds(built):
    assert get_rows(built, "rank_histograms", "members", "live").empty
    assert len(built.query("select * from rank_histograms where fold_id = 'live'")) > 0


def test_rebuild_applies_new_rating_capacity_and_time(build, built, data_directory, tmp_path):
    data_dir = shutil.copytree(data_directory, tmp_path / "data")
    out_dir = shutil.copytree(built.out_dir, tmp_path / "out")
    series = pd.read_parquet(data_dir / "series.parquet")
    series.loc[series.time_series_id == "roomy", "firm_rating_mw"] = 3.5
    capacity = pd.read_parquet(data_dir / "effective_capacity.parquet")
    capacity.loc[capacity.time_series_id == "feed", "effective_capacity_mw"] = 20
    write_tables(data_dir, series=series, effective_capacity=capacity)
    given = {
        "monitoring_as_of": str(START + (6006 - 24) * HOUR),
        "monitoring_history_days": 2,
        "exclude_experiments": ["quantiles", "equiprobable"],
    }
    again = build(data_dir, ["+threshold_scores", "+monitoring"], out_dir, baselines=[], **given)
    actual = get_rows(
        again.assert_success(), "threshold_scores", "members", "roomy", "threshold = 'firm_rating'"
    )
    assert (actual.n_events[0], actual.brier[0]) == (1, (1 + 0.25) / 4)
    feed = get_monitoring_rows(again, "time_series_id = 'feed'")
    assert feed.mae.to_dict() == approx({"24h": 2, "7d": 5})
    assert feed.nmae.to_dict() == approx({"24h": 2 / 20, "7d": 5 / 20})
    assert get_monitoring_rows(again, "not is_latest").as_of.nunique() == 2
