"""Attempts to gain a rank by the form of a forecast. All know the same distribution."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
import scoringrules
from scipy.stats import norm

from harness import write_tables
from trailing_check import list_shortfalls

RNG = np.random.default_rng(0)
CAPACITY = 50
DELIVERY_PERCENTS = np.array([1, 2, 5, 10, 20, 35, 50, 65, 80, 90, 95, 98, 99])
TIMES = pd.date_range("2025-01-02", "2025-12-31", freq="4h")
POINTS = pd.MultiIndex.from_product(
    [["a", "b"], TIMES], names=["time_series_id", "valid_time"]
).to_frame(index=False)
MEANS, SPREADS = RNG.normal(20, 4, (len(POINTS), 1)), RNG.uniform(0.5, 1.5, (len(POINTS), 1))
OBSERVED = RNG.normal(MEANS, SPREADS)[:, 0]
IS_SUMMER = POINTS.valid_time.dt.month.between(4, 8).to_numpy()[:, None]
# A sixth of the points, on a horizon slice of their own.
IS_INTRADAY = (POINTS.valid_time.dt.hour == 0).to_numpy()[:, None]


def sample_draws(member_count):
    return RNG.normal(size=(len(POINTS), member_count))


def place_members(member_count):
    levels = (np.arange(member_count) + 0.5) / member_count
    return norm.ppf(np.broadcast_to(levels, (len(POINTS), member_count)))


def randomise_middle(deviates):
    middle = deviates.shape[1] // 2
    deviates[:, middle] = RNG.uniform(deviates[:, middle - 1], deviates[:, middle + 1])
    return deviates


def make_members(deviates):
    return MEANS + SPREADS * deviates


DRAWS = {
    "draws": make_members(sample_draws(21)),
    "rounded_clipped_draws": make_members(sample_draws(5)).round(1).clip(17, 24),
    "duplicated_draws": make_members(sample_draws(5)).repeat(3, axis=1),
}
PLACED = {
    "placed": make_members(place_members(5)),
    "jittered": make_members(place_members(21) + 0.2 * sample_draws(21)),
    "random_middle": make_members(randomise_middle(place_members(5))),
    "duplicated_placed": make_members(place_members(5)).repeat(2, axis=1),
    "tied_ends": make_members(np.array([-1.15, -1.15, 0, 1.15, 1.15])),
    "placed_in_summer": make_members(np.where(IS_SUMMER, place_members(5), sample_draws(5))),
    "placed_intraday": make_members(np.where(IS_INTRADAY, place_members(5), sample_draws(5))),
    "placed_at_peaks": make_members(np.where(MEANS > 26, place_members(5), sample_draws(5))),
}
FEW = {"two_members": make_members(np.array([-9, 9]))}
RECENTRED = make_members((lambda draws: draws - draws.mean(axis=1, keepdims=True))(sample_draws(5)))
ENSEMBLES = DRAWS | PLACED | FEW | {"recentred": RECENTRED, "copy": DRAWS["draws"]}


def make_quantiles(percents):
    values = make_members(norm.ppf(np.divide(percents, 100)))
    return pd.DataFrame(values, columns=[f"p{percent}" for percent in percents])


ALL_LEVELS = make_quantiles(DELIVERY_PERCENTS)
IS_HARD = SPREADS[:, 0] > 1
QUANTILES = {
    "all_levels": ALL_LEVELS,
    "three_levels": make_quantiles([10, 50, 90]),
    "tails_when_easy": ALL_LEVELS.assign(p1=ALL_LEVELS.p1.mask(IS_HARD)),
    "exported": pd.DataFrame(
        np.percentile(DRAWS["draws"], DELIVERY_PERCENTS, axis=1).T, columns=ALL_LEVELS.columns
    ),
}


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    directory = tmp_path_factory.mktemp("gaming")
    leads = pd.to_timedelta(np.where(IS_INTRADAY[:, 0], 4, 24), "h")
    keys = POINTS.assign(power_fcst_init_time=POINTS.valid_time - leads)
    wide = {name: pd.DataFrame(each).add_prefix("member_") for name, each in ENSEMBLES.items()}
    write_tables(
        directory / "forecasts",
        **{name: keys.join(each) for name, each in (wide | QUANTILES).items()},
    )
    write_tables(
        directory,
        observations=POINTS.rename(columns={"valid_time": "time"}).assign(power=OBSERVED),
        effective_capacity={
            "time_series_id": ["a", "b"],
            "time": TIMES[0],
            "effective_capacity_mw": CAPACITY,
        },
    )
    marts = ["+leaderboard", "+experiments", "+build_info"]
    settings = {
        "rank_by": "npinball",
        "must_not_trail": {"draws": "all_levels", "all_levels": "draws"},
        "must_not_trail_on": ["ncrps", "npinball"],
        "must_not_trail_tolerance": 1,
    }
    return build(directory, marts, baselines=[], **settings).assert_success()


@pytest.fixture(scope="module")
def board(built):
    return built.query(
        "from leaderboard inner join experiments using (experiment_name)"
        " where (board, fold_id, horizon_slice, population) = ('all', 'all', 'all', 'all')"
    ).set_index("experiment_name")


def compute_ncrps(members, estimator):
    return scoringrules.crps_ensemble(OBSERVED, members, estimator=estimator).mean() / CAPACITY


@pytest.mark.parametrize("name", DRAWS)
def test_draws_are_ranked_by_fair_crps(board, name):
    assert (board.crps_estimator[name], board.has_placed_members[name]) == ("fair", False)
    assert board.ncrps[name] == pytest.approx(compute_ncrps(DRAWS[name], "fair"))


@pytest.mark.parametrize("name", PLACED)
def test_placed_members_are_ranked_by_plain_crps(board, name):
    assert (board.crps_estimator[name], board.has_placed_members[name]) == ("plain", True)
    assert board.ncrps[name] == pytest.approx(compute_ncrps(PLACED[name], "nrg"))
    assert board.rank_crps[name] > board.rank_crps["all_levels"]
    assert board.n_points[name] == len(POINTS)


def test_fair_crps_would_reward_placed_and_few_members(board):
    for members in (PLACED["placed"], PLACED["tied_ends"], FEW["two_members"]):
        assert compute_ncrps(members, "fair") < 0.9 * board.ncrps["all_levels"]


@pytest.mark.parametrize("name", [*FEW, "duplicated_draws"])
def test_few_distinct_members_gain_no_crps_rank(board, name):
    assert board.rank_crps[name] > board.rank_crps["draws"]


@pytest.mark.parametrize("name", QUANTILES)
def test_missing_level_takes_interpolated_or_outermost_quantile(board, name):
    percents = QUANTILES[name].columns.str[1:].astype(int)
    delivered = [
        np.interp(DELIVERY_PERCENTS, percents[~np.isnan(row)], row[~np.isnan(row)])
        for row in QUANTILES[name].to_numpy()
    ]
    losses = scoringrules.quantile_score(
        OBSERVED[:, None], np.array(delivered), DELIVERY_PERCENTS / 100
    )
    assert board.npinball[name] == pytest.approx(losses.mean() / CAPACITY)


def test_no_form_beats_true_quantiles_on_pinball(board):
    assert board.index[board.rank_pinball == 1].tolist() == ["all_levels"]
    assert board.rank_pinball.notna().all()
    # No test of the members can find these, and the fair CRPS flatters them.
    assert board.confidence_set_reason_pinball["recentred"] == "worse"


def test_ensemble_ties_with_exported_quantiles_on_pinball(built, board):
    assert board.rank_pinball["exported"] == board.rank_pinball["draws"]
    pair = built.query(
        "select difference, ci_low, ci_high, p_value from comparisons"
        " where (experiment_name, reference_name, metric_name) = ('draws', 'exported', 'npinball')"
    )
    assert pair.drop_duplicates().to_numpy().tolist() == [[0, 0, 0, 1]]


def test_copy_shares_ranks_and_confidence_sets(board):
    columns = board.filter(regex="^rank_|confidence_set")
    assert columns.loc["copy"].tolist() == columns.loc["draws"].tolist()


@pytest.mark.parametrize(
    ("arguments", "rank_column"), [([], "rank_pinball"), (["--rank-by", "ncrps"], "rank_crps")]
)
def test_show_orders_by_stored_or_given_metric(built, board, command, arguments, rank_column):
    output = command("show", "--out", built.out_dir / "selected", "--format", "csv", *arguments).out
    names = [row["experiment_name"] for row in csv.DictReader(io.StringIO(output))]
    assert names == board.sort_values([rank_column, "experiment_name"]).index.tolist()


def test_significant_tolerance_passes_only_noise(built):
    # The two are equally good by the fair CRPS, and the draws deliver noisier quantiles.
    assert len(list_shortfalls(built.out_dir, 0)) == 2
    [shortfall] = list_shortfalls(built.out_dir, "significant")
    assert shortfall.startswith("draws is behind all_levels on npinball by")
    assert "The 95% interval is" in shortfall
