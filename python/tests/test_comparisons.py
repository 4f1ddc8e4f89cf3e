"""Comparisons and the compare command, against intervals worked out point by point."""

import re

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.multitest import multipletests

from comparison_cases import (
    CAPACITY,
    POINTS,
    build_points,
    compute_expected_interval,
    compute_expected_ratios,
    get_shared_losses,
    make_small_boards,
    sum_by_block,
)
from gridscore.api.head_to_head import Pair, read_comparison, read_scores
from gridscore.api.marts import Marts
from gridscore.cli import main as cli


@pytest.fixture(scope="module")
def monthly(build, tmp_path_factory):
    points = pd.concat([POINTS["month"], make_small_boards()], ignore_index=True)
    return build_points(build, tmp_path_factory.mktemp("monthly"), points)


@pytest.fixture(scope="module")
def weekly(build, tmp_path_factory):
    points = POINTS["week"].reset_index(drop=True)
    return build_points(build, tmp_path_factory.mktemp("weekly"), points)


def get_comparison(built, first, second, board="patchy"):
    return built.query(
        "from comparisons where experiment_name = ? and reference_name = ? and board = ?"
        " and horizon_slice = 'all' and metric_name = 'nmae'",
        first,
        second,
        board,
    ).iloc[0]


def get_leaderboard(built, board, fold="all", population="all"):
    return built.query(
        "from leaderboard where board = ? and fold_id = ? and horizon_slice = 'all'"
        " and population = ?",
        board,
        fold,
        population,
    ).set_index("experiment_name")


RANKED = ["good", "near", "manual_heuristic"]
BOTH_UNITS = pytest.mark.parametrize(
    ("unit", "n_blocks", "n_months"), [("month", 12, 12), ("week", 21, 5)]
)


@BOTH_UNITS
def test_ranked_pair_matches_pointwise_interval(request, unit, n_blocks, n_months):
    losses = get_shared_losses(unit, RANKED)
    differences = losses["near"] - losses["good"]
    actual = get_comparison(request.getfixturevalue(f"{unit}ly"), "near", "good")
    assert (actual.block_unit, actual.n_blocks, actual.n_months) == (unit, n_blocks, n_months)
    expected = compute_expected_interval(
        *(sum_by_block(losses[name], unit) for name in ("near", "good"))
    )
    assert (actual.ci_low, actual.ci_high) == pytest.approx(expected)
    n_won = (differences.groupby("time_series_id").mean() < 0).sum()
    # The series with no capacity is in neither count.
    assert (actual.n_series_won, actual.n_series_lost, actual.n_series) == (n_won, 3 - n_won, 3)
    assert actual.share_of_series_won == pytest.approx(n_won / 3)


@BOTH_UNITS
def test_unranked_experiment_is_compared_on_shared_points(request, unit, n_blocks, n_months):
    losses = get_shared_losses(unit, ["o'part", "good"])
    differences = losses["o'part"] - losses["good"]
    marts = Marts(request.getfixturevalue(f"{unit}ly").out_dir / "selected")
    pair = Pair("o'part", "good", "patchy", "all", "nmae")
    actual, scores = read_comparison(marts, pair), read_scores(marts, pair)
    assert actual["caveat"].startswith("They are not both ranked")
    assert scores["all"][0]["n_points"] == len(losses)
    assert actual["difference"] == pytest.approx(
        differences.groupby("time_series_id").mean().mean()
    )
    expected = compute_expected_interval(*(sum_by_block(losses[name], unit) for name in losses))
    assert (actual["ci_low"], actual["ci_high"]) == pytest.approx(expected)

    keys = differences.reset_index(name="difference")
    is_first_day = keys["valid_time"] - keys["power_fcst_init_time"] == pd.Timedelta(days=1)
    expected = keys[is_first_day].groupby("time_series_id")["difference"].mean().mean()
    first_day = scores["lead_band"][0]
    assert (first_day["label"], first_day["difference"]) == ("day_1", pytest.approx(expected))


@pytest.mark.parametrize("name", ["monthly", "weekly", "demo"])
def test_pair_differences_match_leaderboard(request, name):
    pairs = request.getfixturevalue(name).query("""
        with scores as (
            from leaderboard unpivot (score for metric_name in (nmae, ncrps, ntwcrps, npinball))
            where fold_id = 'all' and population = 'all' and status = 'ok'
        ),
        expected as (
            select
                board, horizon_slice, metric_name, own.experiment_name,
                theirs.experiment_name as reference_name, own.score - theirs.score as expected
            from scores as own
            inner join scores as theirs using (board, horizon_slice, metric_name)
            where own.experiment_name != theirs.experiment_name
        )
        select difference, expected
        from expected
        full join comparisons
            using (board, horizon_slice, metric_name, experiment_name, reference_name)
    """)
    assert len(pairs) > 100
    np.testing.assert_allclose(pairs.difference, pairs.expected, atol=1e-12, equal_nan=False)


def test_pair_populations_match_leaderboard(monthly):
    marts = Marts(monthly.out_dir / "selected")
    scores = read_scores(marts, Pair("good", "near", "patchy", "day_ahead", "ncrps"))
    expected = monthly.query("""
        select population, ncrps from leaderboard
        where experiment_name = 'good' and board = 'patchy' and fold_id = 'all'
            and horizon_slice = 'day_ahead' and population != 'all' and ncrps is not null
    """)
    assert len(expected) > 3
    actual = {row["label"]: row["score"] for row in scores["population"]}
    assert actual == pytest.approx(dict(expected.to_numpy()))


@pytest.mark.parametrize("dimension", ["lead_band", "series"])
def test_pair_leads_and_series_match_breakdowns(monthly, dimension):
    marts = Marts(monthly.out_dir / "selected")
    scores = read_scores(marts, Pair("good", "near", "patchy", "all", "nmae"))
    expected = monthly.query(
        "select dimension_value, nmae from leaderboard_breakdowns where experiment_name = 'good'"
        " and board = 'patchy' and fold_id = 'all' and dimension = ? and nmae is not null",
        dimension,
    )
    assert len(expected) > 1
    rows = scores[dimension]
    assert {row["label"]: row["score"] for row in rows} == pytest.approx(dict(expected.to_numpy()))


def test_interval_is_antisymmetric(monthly):
    low, high = compute_expected_interval(*np.array([[2, 3, 2, 5, 1, 4], [1] * 6]) / 6 / CAPACITY)
    actual = get_comparison(monthly, "near", "good", "hand")
    assert (actual.ci_low, actual.ci_high, actual.n_points) == pytest.approx((low, high, 6))
    actual = get_comparison(monthly, "good", "near", "hand")
    assert (actual.ci_low, actual.ci_high, actual.n_series_won) == pytest.approx((-high, -low, 1))


def test_three_blocks_give_difference_without_interval(monthly):
    actual = get_comparison(monthly, "good", "near", "short")
    assert (actual.status, actual.difference) == ("too_few_blocks", pytest.approx(-1 / CAPACITY))
    assert actual[["ci_low", "ci_high", "p_value", "p_value_holm"]].isna().all()
    board = get_leaderboard(monthly, "short")
    assert (board.uncertainty_status == "too_few_blocks").all()
    assert board.in_confidence_set_nmae.isna().all()


def test_identical_experiments_tie(monthly):
    actual = get_comparison(monthly, "good", "replica")
    assert list(actual[["difference", "ci_low", "ci_high", "p_value"]]) == [0, 0, 0, 1]
    assert (actual.n_series_won, actual.n_series_lost) == (0, 0)


def test_holm_matches_statsmodels_in_every_family(monthly, monkeypatch):
    # statsmodels collects garbage on every call, which is slow in a process that holds dbt.
    monkeypatch.setattr("gc.collect", lambda: 0)
    pairs = monthly.query(
        "from comparisons where experiment_name < reference_name and status = 'ok'"
    )
    assert (pairs.p_value_holm > pairs.p_value).any()
    for _, family in pairs.groupby(["board", "horizon_slice", "metric_name"]):
        expected = multipletests(family.p_value, method="holm")[1]
        np.testing.assert_allclose(family.p_value_holm, expected)


@pytest.mark.parametrize(
    ("fold", "population", "rows", "n_blocks"),
    [
        ("all", "all", "valid_time == valid_time", 12),
        ("late", "all", "power_fcst_init_time >= '2025-03-20'", 10),
        # A day's period starts the day before its valid time. November's last runs reach December.
        ("all", "winter", "valid_time <= '2025-03-01' or valid_time > '2025-12-01'", 4),
    ],
)
def test_skill_interval_uses_ratio_of_means(monthly, fold, population, rows, n_blocks):
    losses = get_shared_losses("month", RANKED).query(rows)
    own, baseline = (sum_by_block(losses[name], "month") for name in RANKED[1:])
    actual = get_leaderboard(monthly, "patchy", fold, population).loc["near"]
    assert len(own) == n_blocks
    assert [actual.nmae_skill_ci_high, actual.nmae_skill_ci_low] == pytest.approx(
        1 - compute_expected_ratios(own, baseline)
    )


def test_intervals_agree_with_p_values(demo):
    pairs = demo.query("select p_value, ci_low * ci_high > 0 as shows_gap from comparisons")
    assert pairs.p_value.between(0.05, 0.1).any()
    assert (pairs.shows_gap == (pairs.p_value < 0.05)).all()


def test_confidence_set_agrees_with_comparison_against_best(demo):
    rows = demo.query("""
        select distinct other.confidence_set_reason_crps, ci_low > 0
        from leaderboard as other
        inner join leaderboard as best using (board, fold_id, horizon_slice, population)
        inner join comparisons using (board, horizon_slice)
        where fold_id = 'all' and population = 'all' and best.rank_crps = 1 and other.rank_crps > 1
            and (comparisons.experiment_name, reference_name, metric_name)
                = (other.experiment_name, best.experiment_name, 'ncrps')
    """)
    assert {tuple(row) for row in rows.to_numpy()} - {("multiple_comparisons", True)} == {
        ("inconclusive", False),
        ("worse", True),
    }


def test_confidence_set_membership_and_status(monthly):
    in_set = get_leaderboard(monthly, "close").in_confidence_set_nmae.to_dict()
    assert in_set == {"good": True, "near": True, "manual_heuristic": False}
    assert get_leaderboard(monthly, "patchy").uncertainty_status["o'part"] == "low_coverage"
    elsewhere = monthly.query(
        "select distinct uncertainty_status, in_confidence_set_nmae is null from leaderboard"
        " where status = 'ok' and population != 'all'"
        " and (fold_id, horizon_slice) != ('all', 'all')"
    )
    assert elsewhere.to_numpy().tolist() == [["not_computed", True]]


def run_command(built, capsys, *arguments):
    capsys.readouterr()
    status = cli.main([*arguments, "--out", str(built.out_dir / "selected")])
    return status, "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("arguments", "status", "start"),
    [
        ("good manual_heuristic --board patchy", 0, "“good” is better than “manual_heuristic” on"),
        (
            "near good --board hand",
            0,
            "“near” is worse than “good” on NMAE.\nThe difference is +3.67 ",
        ),
        ("good near --board close --metric ncrps", 0, "“good” cannot be told from “near” on CRPS"),
        (
            "good replica --board patchy",
            0,
            "“good” scores the same as “replica” on NMAE.\nThe difference is 0 points in every",
        ),
        ("good near --board short", 0, "“good” cannot yet be told from “near”"),
        ("good replica --board hand", 1, "good and replica share no point"),
        ("godo near", 2, "No experiment is named godo. Did you mean `good`?"),
        ("good near --horizon x", 2, "No horizon slice is named x. Choose from: all, day_ahead"),
        ("good good", 2, "Name two different experiments."),
    ],
)
def test_compare_prints_conclusion_first(monthly, capsys, arguments, status, start):
    actual_status, text = run_command(monthly, capsys, "compare", *arguments.split())
    assert (actual_status, text[: len(start)]) == (status, start)


def test_omitted_point_is_excluded_from_comparison(monthly, capsys):
    # One errs by 1 and 9, the other by 2 on the first point alone.
    _, text = run_command(monthly, capsys, "compare", "good", "o'part", "--board", "skips")
    assert "The difference is -2 points" in text
    assert "not both ranked" in text
    assert re.search(r"^skips +2\.000% +4\.000% +-2\.000 +1 +good \(thin\)$", text, re.MULTILINE)


def test_show_counts_zero_capacity_series(monthly, capsys):
    # patchy0 has a point every 30 days.
    n_points = len(get_shared_losses("month", RANKED)) + 13
    _, text = run_command(monthly, capsys, "show", "--board", "patchy")
    assert f"{n_points:,} shared points of 4 series (1 with no capacity" in text


def test_show_marks_confidence_set(monthly, capsys):
    _, text = run_command(monthly, capsys, "show", "--board", "close")
    assert set(re.findall(r" (\S+) \(=\) ", text)) == {"good", "near"}
