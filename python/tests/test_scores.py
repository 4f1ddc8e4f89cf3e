"""The real SQL against a naive oracle, scoringrules and the invariances of each score."""

import numpy as np
import pandas as pd
import pytest
import scoringrules

import oracle
from data_builder import HOUR, DataBuilder
from harness import write_tables

N_OBSERVATIONS, N_POINTS = 240, 80
LEADS = [0, 1, 5, 6, 35, 36, 167, 168, 400]
SEEDS = range(3)
# Each turns (members or observations) into a transformed series with predictable scores.
TRANSFORMS = {
    "shifted": lambda values: values + 1000,
    "scaled": lambda values: values * 8,
    "negated": lambda values: -values,
}


def make_random_case(seed, sizes, is_tied=False):
    """Return observations, and points in the upper tail so that every threshold is crossed."""
    rng = np.random.default_rng(seed)
    snap = (lambda values: np.round(values / 4) * 4) if is_tied else (lambda values: values)
    history = snap(rng.normal(20, 5, N_OBSERVATIONS))
    points = []
    for index in np.argsort(-history)[:N_POINTS]:
        members = history[index] + rng.normal(0, 4) + rng.normal(0, 2, rng.choice(sizes))
        points.append((index, int(rng.choice(LEADS)), snap(members)))
    return history, points


CASES = {f"fixed{seed}": make_random_case(seed, [51]) for seed in SEEDS}
CASES["ragged"] = make_random_case(10, [1, 2, 3, 7, 13, 40])
CASES["tied"] = make_random_case(11, [1, 5, 11], is_tied=True)
CASES["large"] = make_random_case(12, [70, 130])
for transform_name, change in TRANSFORMS.items():
    for seed in SEEDS:
        history, points = CASES[f"fixed{seed}"]
        CASES[f"{transform_name}{seed}"] = (
            change(history),
            [(*key, change(x)) for *key, x in points],
        )


@pytest.fixture(scope="module")
def scores(build, tmp_path_factory):
    builder, rng = DataBuilder(), np.random.default_rng(0)
    for name, (history, points) in CASES.items():
        builder.add_series(name, history)
        experiment = "many_members" if name == "large" else "in_order"
        for index, lead, members in points:
            builder.add_forecast(experiment, name, index, members, lead * HOUR)
            if name.startswith("fixed"):
                builder.add_forecast("permuted", name, index, rng.permutation(members), lead * HOUR)
    data_dir = builder.write(tmp_path_factory.mktemp("data"))
    rows = pd.read_parquet(data_dir / "forecasts.parquet")
    (data_dir / "forecasts.parquet").unlink()
    for name, own in rows.groupby("experiment_name"):
        # Rows in order are collected as runs, and those scattered over two files by SQL.
        mixed = own.sample(frac=1, random_state=0)
        files = {name: own} if name == "in_order" else {name: mixed[::2], f"{name}2": mixed[1::2]}
        write_tables(data_dir / "forecasts", **files)
    built = build(data_dir, "+forecast_metrics", baselines=[])
    # These series have no training window. test_mase.py covers that metric.
    table = built.assert_success().query("from forecast_metrics where metric_name != 'mase'")

    def get_scores(series, experiment=None):
        rows = table[table.time_series_id == series]
        rows = rows[(rows.experiment_name == "permuted") == (experiment == "permuted")]
        return {
            (row.horizon_slice, row.metric_name, row.metric_param): row.metric_value
            for row in rows.itertuples()
        }

    return get_scores


@pytest.mark.parametrize("name", CASES)
def test_metrics_match_oracle(scores, name):
    history, points = CASES[name]
    expected = oracle.compute_metrics(
        [(lead, x, history[index]) for index, lead, x in points], history
    )
    assert scores(name) == pytest.approx(expected, rel=1e-9, abs=1e-10)


@pytest.mark.parametrize("seed", SEEDS)
def test_metrics_match_scoringrules(scores, seed):
    history, points = CASES[f"fixed{seed}"]
    y, x = history[[point[0] for point in points]], np.array([point[2] for point in points])
    limit = np.percentile(history, 98)
    expected = {
        ("crps", "all"): scoringrules.crps_ensemble(y, x, estimator="fair"),
        ("twcrps", "historical_p98"): scoringrules.twcrps_ensemble(y, x, a=limit, estimator="fair"),
        ("pinball_loss", "p95"): scoringrules.quantile_score(y, np.quantile(x, 0.95, axis=1), 0.95),
        ("brier", "historical_p98"): scoringrules.brier_score(
            (y > limit).astype(float), (x > limit).mean(axis=1)
        ),
    }
    for key, values in expected.items():
        assert values.mean() > 0
        assert scores(f"fixed{seed}")["all", *key] == pytest.approx(values.mean(), rel=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_metrics_are_invariant_to_member_order(scores, seed):
    assert scores(f"fixed{seed}", "permuted") == pytest.approx(scores(f"fixed{seed}"), rel=1e-12)


@pytest.mark.parametrize("seed", SEEDS)
def test_shift_changes_only_nmae(scores, seed):
    original, shifted = scores(f"fixed{seed}"), scores(f"shifted{seed}")
    changed = {key[1] for key in original if shifted[key] != pytest.approx(original[key], abs=1e-9)}
    assert changed == {"nmae"}


@pytest.mark.parametrize("seed", SEEDS)
def test_scaling_multiplies_only_scores_in_megawatts(scores, seed):
    unitless = {"nmae", "spread_skill_ratio", "picp", "exceedance_rate", "brier"}
    expected = {
        key: value * (1 if key[1] in unitless else 8)
        for key, value in scores(f"fixed{seed}").items()
    }
    assert scores(f"scaled{seed}") == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("seed", SEEDS)
def test_negation_mirrors_levels_and_preserves_tail_scores(scores, seed):
    original, negated = scores(f"fixed{seed}"), scores(f"negated{seed}")
    for (horizon, name, param), value in original.items():
        if name in ("crps", "twcrps", "brier", "rmse", "nmae", "picp", "interval_width"):
            assert negated[horizon, name, param] == pytest.approx(value, abs=1e-10)
        elif name == "pinball_loss":
            assert negated[horizon, name, f"p{100 - int(param[1:])}"] == pytest.approx(value)
    assert negated["all", "mbe", "all"] == pytest.approx(-original["all", "mbe", "all"])
