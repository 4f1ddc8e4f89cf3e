"""Ranking edge cases, each on its own board, and boards against a naive oracle."""

import numpy as np
import pandas as pd
import pytest

import oracle
from data_builder import HOUR, DataBuilder

RNG = np.random.default_rng(0)
RAMP = np.arange(1.0, 201.0)
# The share of points that each experiment of the board `patchy` drops at random.
DROP_RATES = {"a": 0, "b": 0.01, "c": 0.02, "d": 0.03, "e": 0.3}
PATCHY_OBSERVATIONS = {"patchy1": RNG.normal(20, 5, 900), "patchy2": RNG.normal(-200, 30, 900)}
PATCHY = {
    (experiment, series, index): observations[index] + RNG.normal(0, 3, 7)
    for experiment, rate in DROP_RATES.items()
    for series, observations in PATCHY_OBSERVATIONS.items()
    for index in range(0, 900, 2)
    if RNG.random() >= rate
}


def add_errors(builder, board, observations, **errors):
    """Give each experiment one member that errs by this much at each point. NaN skips the point."""
    builder.add_series(board, observations, board)
    for experiment, values in errors.items():
        for index, error in enumerate(values):
            if not np.isnan(error):
                builder.add_forecast(experiment, board, index, [observations[index] + error])


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    builder, ones, skip = DataBuilder(), np.ones(200), np.nan
    add_errors(builder, "skips_a_day", [10, 10], a=[1, 9], b=[2, skip])
    add_errors(
        builder, "skips_peaks", RAMP, a=2 * ones, b=np.where(RAMP > 196, skip, 1), c=3 * ones
    )
    add_errors(
        builder, "joins_late", RAMP, a=RAMP / 100, b=2 * ones, c=np.where(RAMP > 180, 0, skip)
    )
    add_errors(builder, "skill", [10, 10], a=[1, 1], manual_heuristic=[0.5, 10])
    add_errors(builder, "ties", [10, 10], a=[1, 1], b=[-1, -1], c=[2, 2])
    add_errors(builder, "disjoint", [10, 10, 10], a=[1], b=[skip, 1], c=[skip, skip, 1])
    add_errors(
        builder, "alarmist", RAMP, a=np.where(RAMP > 190, -6, 0), b=np.maximum(200 - RAMP, 0)
    )
    add_errors(builder, "straddles", [10, 10], a=[1, 1])
    for index in (0, 1):
        builder.add_forecast("b", "straddles", index, [-90, 110])
        builder.add_forecast("equiprobable", "straddles", index, [8, 9, 10, 11, 12])
    for series, observations in PATCHY_OBSERVATIONS.items():
        builder.add_series(series, observations, "patchy")
    for (experiment, series, index), members in PATCHY.items():
        builder.add_forecast(experiment, series, index, members, lead=(1 + index % 3 * 20) * HOUR)
    tags = {
        "experiment_name": ["a", "b", "equiprobable"],
        "members": [None, None, "quantiles"],
        "inputs": ["lags, weather", "lags", None],
    }
    return builder.write(tmp_path_factory.mktemp("data"), experiments=tags)


@pytest.fixture(scope="module")
def built(build, data_dir):
    marts = ["tag_performance", "population_metrics", "completeness", "experiments"]
    return build(data_dir, [f"+{mart}" for mart in marts], baselines=[]).assert_success()


def get_board(built, name, population="all", horizon="all"):
    return built.query(
        "from leaderboard where board = ? and fold_id = 'all' and horizon_slice = ?"
        " and population = ?",
        *(name, horizon, population),
    ).set_index("experiment_name")


def get_ranks(table, column="rank_nmae"):
    return table[column].dropna().to_dict()


def test_experiment_with_omitted_point_is_unranked(built):
    table = get_board(built, "skips_a_day")
    assert get_ranks(table) == {"a": 1}
    assert table.loc["b", ["status", "coverage"]].tolist() == ["low_coverage", 0.5]
    assert table.mae["a"] == 5


def test_experiment_with_omitted_peaks_is_unranked(built):
    table = get_board(built, "skips_peaks")
    assert get_ranks(table) == {"a": 1, "c": 2}
    assert table.coverage["b"] == 0.98
    assert table.n_points["a"] == 200


def test_added_experiment_preserves_ranks(built):
    table = get_board(built, "joins_late")
    assert table.mae.dropna().to_dict() == pytest.approx({"a": 1.005, "b": 2})
    assert table.status["c"] == "low_coverage"
    assert set(table.n_experiments) == {3}


def test_skill_is_ratio_of_means(built):
    assert get_board(built, "skill").crps_skill["a"] == pytest.approx(1 - 2 / 10.5)


def test_equal_scores_share_rank(built):
    assert get_ranks(get_board(built, "ties")) == {"a": 1, "b": 1, "c": 3}


def test_board_without_shared_points_has_no_ranks(built):
    assert get_board(built, "disjoint").status.tolist() == ["no_board_points"] * 3


def test_wide_two_member_ensemble_ranks_last(built):
    table = get_board(built, "straddles")
    assert table.rank_crps["b"] == 3
    assert table.crps["b"] == 100 - 200 / 4
    fair = built.query(
        "select metric_value from population_metrics where experiment_name = 'b'"
        " and time_series_id = 'straddles' and metric_name = 'crps'"
    )
    assert set(fair.metric_value) == {0}


def test_quantile_members_use_plain_estimator(built):
    assert get_board(built, "straddles").crps["equiprobable"] == pytest.approx(6 / 5 - 20 / 25)
    estimators = built.query("from experiments").set_index("experiment_name").crps_estimator
    assert estimators[["equiprobable", "a", "d"]].tolist() == ["plain", "mixed", "fair"]


def test_overprediction_wins_only_diagnostic_population(built):
    peaks = get_board(built, "alarmist", "peak_events")
    assert peaks.nmae["b"] < peaks.nmae["a"]
    assert get_ranks(peaks) == {}
    assert set(peaks.status) == {"diagnostic"}
    assert get_ranks(get_board(built, "alarmist"), "rank_twcrps") == {"a": 1, "b": 2}


def compute_expected_eligibility(keys):
    owned = {name: {key[1:] for key in keys if key[0] == name} for name in DROP_RATES}
    everything = set().union(*owned.values())
    points = {p for p in everything if 2 * sum(p in own for own in owned.values()) >= len(owned)}
    oriented = {name: oracle.get_direction_sign(y) * y for name, y in PATCHY_OBSERVATIONS.items()}
    tail = {(s, i) for s, i in points if oriented[s][i] > np.percentile(oriented[s], 98)}
    eligible, common = [], points
    for name in sorted(owned, key=lambda name: (-len(owned[name] & points), name)):
        kept = common & owned[name]
        if len(kept) >= 0.95 * len(points) and len(kept & tail) >= 0.9 * len(tail):
            eligible, common = [*eligible, name], kept
    return eligible, common


@pytest.mark.parametrize(("horizon", "remainders"), [("all", (0, 1, 2)), ("day_ahead", (1,))])
@pytest.mark.parametrize("population", ["all", "night"])
def test_incomplete_board_matches_oracle(built, horizon, remainders, population):
    eligible, common = compute_expected_eligibility(
        [key for key in PATCHY if key[2] % 3 in remainders]
    )
    assert 1 < len(eligible) < len(DROP_RATES)
    if population == "night":
        common = {(series, index) for series, index in common if 1 <= index % 24 <= 6}
    table = get_board(built, "patchy", population, horizon)
    assert sorted(get_ranks(table)) == sorted(eligible)

    for name in eligible:
        by_series = []
        for series, history in PATCHY_OBSERVATIONS.items():
            points = [(0, PATCHY[name, s, i], history[i]) for s, i in common if s == series]
            actual = {
                key[1:]: value for key, value in oracle.compute_metrics(points, history).items()
            }
            capacity = oracle.compute_capacity(history)
            by_series.append(
                {
                    "nmae": actual["nmae", "all"],
                    "ncrps": actual["crps", "all"] / capacity,
                    "ntwcrps": actual["twcrps", "historical_p98"] / capacity,
                    "nrmse": actual["rmse", "all"] / capacity,
                    "mbe": actual["mbe", "all"],
                    "mbe_p95": actual["mbe", "p95"],
                    "mean_pinball_loss": actual["mean_pinball_loss", "all"],
                    "spread_skill_ratio": actual["spread_skill_ratio", "all"],
                    "picp_p10_p90": actual["picp", "p10_p90"],
                    "picp_p10_p90_reference": 0.8 * 6 / 8,
                    "exceedance_rate_p95": actual["exceedance_rate", "p95"],
                    "exceedance_rate_p95_reference": 1 - (1 + 6 * 0.95) / 8,
                    "brier": actual["brier", "historical_p98"],
                    "n_points": len(common),
                }
            )
        expected = pd.DataFrame(by_series).mean().to_dict()
        assert table.loc[name, list(expected)].to_dict() == pytest.approx(expected)


def test_population_metrics_average_series_on_own_points(built):
    row = built.query(
        "from population_metrics where experiment_name = 'e' and board = 'patchy' and population ="
        " 'night' and time_series_id is null and horizon_slice = 'all' and metric_name = 'crps'"
    ).iloc[0]
    losses = pd.DataFrame(
        (series, oracle.compute_crps(members, PATCHY_OBSERVATIONS[series][index]))
        for (name, series, index), members in PATCHY.items()
        if name == "e" and 1 <= index % 24 <= 6
    )
    assert row.metric_value == pytest.approx(losses.groupby(0)[1].mean().mean())
    assert (row.n_points, row.n_series, row.is_thin) == (len(losses), 2, False)


def test_completeness_counts_missing_points(built):
    rows = built.query("from completeness where dimension_value = 'joins_late' order by all")
    assert rows.set_index("experiment_name").n_missing[["a", "c", "d"]].tolist() == [0, 180, 200]


def test_tag_performance_averages_tagged_experiments(built):
    rows = built.query(
        "from tag_performance where board = 'skips_peaks' and fold_id = 'all'"
        " and horizon_slice = 'all' union all from tag_performance where board = 'joins_late'"
        " and fold_id = 'all' and horizon_slice = 'all'"
    ).set_index(["board", "tag_value"])
    assert rows.nmae["joins_late", "lags"] == pytest.approx(
        (1.005 + 2) / 2 / oracle.compute_capacity(RAMP)
    )
    assert rows.n_experiments["skips_peaks", "lags"] == 1


def test_board_reference_defines_board_points(build, data_dir):
    built = build(data_dir, "+leaderboard", baselines=[], board_reference="b").assert_success()
    table = get_board(built, "skips_a_day")
    assert table.mae.to_dict() == {"a": 1, "b": 2}
    assert get_ranks(table) == {"a": 1, "b": 2}
