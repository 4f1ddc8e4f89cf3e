"""The adoption protocol, through the real SQL: known answers and every branch of the verdict."""

import shutil

import numpy as np
import pandas as pd
import pytest
import scoringrules

import protocol_cases as cases
from gridscore.cli import main as cli
from gridscore.demo import climate
from gridscore.demo.experiments import EXPERIMENTS
from gridscore.demo.network import METERS
from gridscore.demo.schedule import POINTS
from gridscore.engine import final_test_record
from harness import write_tables
from protocol_branches import ARMS, CASES, FAN, LEVELS, SPECIAL_NAME

MARTS = ["+adoption_log", "+protocol_scores", "+fold_plan", "+holdout_checks", "+build_info"]
SETTINGS = {"baselines": ["persistence"], "publication_lag_hours": 9, "local_timezone": "UTC"}
GAIN_CHECKS = {"gain_interval", "minimum_gain", "harmless_removal"}
HEADLINE = "period = 'scored' and slice = 'days_1_10' and metric_name = 'quantile_crps'"


@pytest.fixture(scope="module")
def data_directory(tmp_path_factory):
    everywhere = cases.make_points()
    located = everywhere.query("id != 'unlocated'")
    arms = [
        cases.make_forecasts(name, error, everywhere if name in ("best", "reverses") else located)
        for name, error in ARMS.items()
    ]
    fan = pd.concat(
        cases.make_forecasts("fan", lambda points, error=error: error, located).assign(
            quantile_level=level
        )
        for level, error in zip(LEVELS, FAN, strict=True)
    )
    rows = {name: {"treatment": case[0], **case[1]} for name, case in CASES.items()}
    return cases.write_data(
        tmp_path_factory.mktemp("data"), [*arms, fan], cases.make_contrast_table(rows)
    )


@pytest.fixture(scope="module")
def built(build, data_directory):
    return build(data_directory, MARTS, **SETTINGS).assert_success()


@pytest.fixture(scope="module")
def verdicts(built):
    return built.query("from adoption_verdicts").set_index("contrast_name")


@pytest.fixture(scope="module")
def unmet(built):
    return built.query(
        "from adoption_conditions where if_failed is not null and result in ('fail', 'unchecked')"
    )


@pytest.mark.parametrize("name", CASES)
def test_verdict_branches(verdicts, unmet, name):
    _, _, outcome, missed = CASES[name]
    actual = set(unmet[unmet.contrast_name == name].check_name)
    assert verdicts.outcome[name] == outcome, verdicts.reason[name]
    if missed is None:
        assert actual & GAIN_CHECKS
    else:
        assert actual == set(missed.split())
    has_gain = not actual & GAIN_CHECKS
    assert verdicts.is_candidate[name] == (has_gain and outcome != "adopted")


def test_cases_cover_all_checks(built, unmet):
    """test_leakage.py has the case of `no_leakage`, which needs noisy observations."""
    assert set(built.query("from protocol_checks").check_name) == {*unmet.check_name, "no_leakage"}


def test_tolerances_match_protocol(built):
    checks = built.query(
        "from adoption_conditions where contrast_name = 'clear' and series_group = 'signed_mw'"
        " and condition_number in (2, 3) and metric_name != 'quantile_twcrps'"
    )
    slices = ["cold_winter_nights", "sunny", "day_1", "day_2", "days_3_4", "days_5_7", "days_8_10"]
    assert set(checks[["check_name", "slice", "metric_name", "bound"]].itertuples(False, None)) == {
        ("group_harm", "days_1_10", "quantile_crps", 0.02),
        ("group_harm", "days_1_10", "pinball_q01", 0.05),
        ("group_harm", "days_1_10", "pinball_q99", 0.05),
        *(("group_harm", name, "quantile_crps", 0.05) for name in slices),
        ("series_harm", "days_1_10", "quantile_crps", 0.05),
        ("median_error", "days_1_10", "mae_median", 0.02),
    }


def test_verdict_includes_reason(verdicts, unmet):
    assert "series odd" in verdicts.reason["hurts_a_series"]
    assert "day_1" in verdicts.reason["hurts_a_band"]
    assert "mva_only_without_exceptions" in verdicts.reason["hidden_by_exception"]
    lacking = unmet[unmet.contrast_name == "lacks_weather"]
    assert list(lacking.slice) == ["sunny", "cold_winter_nights"]
    assert set(lacking.result) == {"unchecked"}
    assert verdicts.is_winter_unconfirmed["subgroup"]
    assert not verdicts.is_winter_unconfirmed["clear"]
    assert verdicts.adoption_level[["clear", "winner", "many_arms"]].tolist() == pytest.approx(
        [0.99, 0.995, 0.999]
    )


def test_bootstrap_matches_binomial_quantiles(verdicts):
    # Of 12 months drawn, the bad ones are binomial: 3 to 9 at 95%, and 2 to 10 at 99%.
    ends = verdicts.loc["one_arm", ["adoption_low", "ci_low", "ci_high", "adoption_high"]]
    assert ends.tolist() == pytest.approx([-0.12 + 0.155 * (k - 6) / 6 for k in (2, 3, 9, 10)])


def test_benchmark_scores_have_intervals(built, command):
    row = built.query(
        "from contrast_differences where contrast_name = 'one_arm' and arm_name = 'noisy'"
        " and other_name = 'hurts_day_1' and series_group = 'signed_mw'"
    ).iloc[0]
    assert (row.arm_ci_low, row.arm_ci_high) == pytest.approx((1.88 - 0.155 / 2, 1.88 + 0.155 / 2))
    assert (row.other_ci_low, row.other_ci_high) == pytest.approx((1.2, 1.2))
    write_up = command("verdict", "one_arm", "--out", built.out_dir / "selected").out
    assert "| 1.200 (1.200) | 1.200 to 1.200 |" in write_up


def test_t_interval_applies_under_twelve_months(built):
    # Two of the three winter months are bad. Student's 97.5% point at 2 degrees is 4.302653.
    row = built.query(
        "from contrast_differences where contrast_name = 'one_arm' and period = 'scored' and"
        " series_group = 'signed_mw' and slice = 'winter' and metric_name = 'quantile_crps'"
    ).iloc[0]
    assert row.ci_high == pytest.approx(-0.12 + 0.155 / 3 + 4.302653 * 0.155 * 2 / 3)


def test_contrast_uses_shared_points(built, verdicts):
    rows = built.query(
        f"from contrast_differences where contrast_name = 'gappy' and {HEADLINE}"
        " and role = 'reference' and scope = 'series'"
    ).set_index("time_series_id")
    # At series a, each run lacks its second step of 40, which is one of day 1's four.
    assert rows.n_points["a"] == 12 * 39
    assert rows.arm_points["a"] == pytest.approx((820 - 2) / 40 / 39)
    assert rows.other_points["a"] == pytest.approx((3 * 3 + 36) / 39)
    assert rows.status["c"] == "not_fitted"
    count_columns = ["n_series_won", "n_series_compared", "n_series_not_fitted"]
    assert verdicts.loc["gappy", count_columns].tolist() == [4, 4, 2]


def test_leave_one_series_out_scopes(built, verdicts):
    rows = built.query(
        "select scope, time_series_id, difference_points from contrast_differences where"
        f" contrast_name = 'hurts_a_series' and {HEADLINE} and series_group = 'mva_only'"
        " and scope like 'without%' order by scope"
    )
    assert rows.to_numpy().tolist() == [
        ["without_largest_difference", "m", 0.5],
        ["without_worst_series", "odd", -1],
    ]
    assert verdicts.worst_series_id["hurts_a_series"] == "odd"


def test_miscalibrated_coverage_is_flagged(built):
    rows = built.query(
        "select metric_name, arm_points, other_points, is_coverage_flagged from"
        " contrast_differences where contrast_name = 'worse_median' and role = 'nominal'"
        " and time_series_id = 'a' order by metric_name"
    )
    assert rows.arm_points.tolist() == [0, 0, 1, 1]
    assert rows.other_points.tolist() == pytest.approx([0.01, 0.05, 0.95, 0.99])
    assert rows.is_coverage_flagged.all()


def test_adoption_log_accumulates_gains(built):
    row = built.query("from adoption_log where contrast_name = 'next_version'").iloc[0]
    assert (row.first_version, row.version_number) == ("base", 3)
    assert row.cumulative_scored_gain_points == pytest.approx(0.5 + 0.5)
    assert row.cumulative_replicate_gain_points == pytest.approx(1 + 0.25)


def get_scores(built, experiment, where):
    return built.query(
        f"from protocol_scores where experiment_name = ? and period = 'scored' and {where}",
        experiment,
    )


def test_metrics_match_hand_arithmetic(built):
    rows = get_scores(built, "fan", "time_series_id = 'a' and slice = 'days_1_10'")
    # The quantiles lie FAN from the observation. A quarter of the observations are at the
    # threshold.
    losses = np.where(FAN > 0, (1 - LEVELS) * FAN, -LEVELS * FAN)
    assert dict(zip(rows.metric_name, rows.value_points, strict=True)) == pytest.approx(
        {
            "mae_median": 2.5,
            "quantile_crps": 2 * losses.mean(),
            "quantile_twcrps": 2 * (losses * (FAN > 0)).mean() / 4,
            "pinball_q01": 0.01 * 0.44,
            "pinball_q05": 0.05 * 0.2,
            "pinball_q95": 0.05 * 5.2,
            "pinball_q99": 0.01 * 5.44,
            **{"coverage_q01": 0, "coverage_q05": 0, "coverage_q95": 1, "coverage_q99": 1},
        }
    )


def test_slice_point_counts(built):
    rows = get_scores(built, "base", "time_series_id = 'm' and metric_name = 'quantile_crps'")
    counts = dict(zip(rows.slice, rows.n_points, strict=True))
    # The load shift holds the last step of September's day 1, and three of its day 2.
    expected = {
        "days_1_10": 12 * 40 - 4,
        "day_1": 12 * 4 - 1,
        "day_2": 12 * 4 - 3,
        "days_3_4": 12 * 8,
        "days_8_10": 12 * 12,
        "load_shift": 4,
        "after_load_shift": 7 * 4,
        "winter": 3 * 40,
        "cold_winter_nights": 3 * 20,
        "sunny": 12 * 10 - 1,
    }
    assert {name: counts[name] for name in expected} == expected
    assert list(rows.is_thin) == list(rows.n_points < 100)
    assert set(rows.caveat) == {"reactive power assumed zero"}


def test_groups_are_scored_separately(built):
    rows = get_scores(built, "hurts_odd", f"time_series_id is null and {HEADLINE}")
    assert dict(zip(rows.series_group, rows.value_points, strict=True)) == pytest.approx(
        {
            "signed_mw": 1.5,
            "mva_only": (476 * 1 + 480 * 2.5) / 956,
            "mva_only_without_exceptions": 1,
            "short_history": 1.5,
        }
    )
    # `odd` is metered in kVA.
    in_mw = (476 * 1 + 480 * 2.5 / 1000) / 956
    assert rows.set_index("series_group").value_mw["mva_only"] == pytest.approx(in_mw)
    paired = built.query(
        f"from contrast_differences where contrast_name = 'hurts_a_series' and {HEADLINE}"
        " and (role, scope, series_group) = ('reference', 'group', 'mva_only')"
    )
    assert paired.arm_mw.tolist() == pytest.approx([in_mw])
    young = rows.set_index("series_group").loc["short_history"]
    assert (young.first_month, young.n_months) == (pd.Timestamp("2024-10-01"), 3)
    assert get_scores(built, "base", "time_series_id = 'farm'").empty
    assert set(get_scores(built, "gappy", "time_series_id = 'c'").status) == {"not_fitted"}


def test_twelve_month_history_rule(built):
    plan = built.query("from fold_plan where time_series_id = 'young' and period = 'scored'")
    assert plan.is_scored.tolist() == [False] * 9 + [True] * 3
    assert plan.training_cut.iloc[9] == pd.Timestamp("2024-09-30 15:00")
    rows = get_scores(built, "base", "time_series_id = 'young'").set_index(["slice", "metric_name"])
    assert rows.n_points["cold_start", "quantile_crps"] == 9 * 40
    assert rows.status["days_1_10", "quantile_twcrps"] == "short_history"
    assert np.isnan(rows.value_points["days_1_10", "quantile_twcrps"])


def test_unrelated_experiment_preserves_verdicts(build, built, data_directory, tmp_path):
    marts = ["adoption_conditions", "adoption_verdicts", "contrast_differences"]
    before = [built.query(f"from {mart} order by all") for mart in marts]
    # It has runs that no arm has, so the built-in baseline gains points too.
    points = cases.make_points()
    newcomer = cases.make_forecasts("newcomer", lambda points: 1, points)
    newcomer["power_fcst_init_time"] -= pd.Timedelta(hours=6)
    write_tables(data_directory / "forecasts", newcomer=newcomer)
    shutil.copytree(built.out_dir, tmp_path / "out")
    rebuilt = build(data_directory, MARTS, tmp_path / "out", **SETTINGS).assert_success()
    grown = f"time_series_id = 'a' and {HEADLINE}"
    assert get_scores(rebuilt, "persistence", grown).n_points[0] > 12 * 40
    after = [rebuilt.query(f"from {mart} order by all") for mart in marts]

    def drop_baseline_contrast(mart):
        return mart[mart.contrast_name != "over_a_baseline"].reset_index(drop=True)

    for earlier, later in zip(before, after, strict=True):
        pd.testing.assert_frame_equal(*map(drop_baseline_contrast, (earlier, later)), rtol=1e-9)
    # Against the baseline, the differences stay but the treatment is now seen to lack points.
    pd.testing.assert_frame_equal(before[-1], after[-1], rtol=1e-9)
    lacking = (
        "select max(measured) as n from adoption_conditions"
        " where contrast_name = 'over_a_baseline' and check_name = 'missing_points'"
    )
    assert built.query(lacking).n[0] == 0 < rebuilt.query(lacking).n[0]


def test_verdict_report(built, capsys):
    out = ["--out", str(built.out_dir / "selected")]
    assert cli.main(["verdict", "gappy", *out]) == 0
    text = capsys.readouterr().out
    assert text.startswith("# needs-human")
    for phrase in ("demand-v1", "96.5%", "not fitted", "reactive power assumed zero", "4 of 4"):
        assert phrase in text
    assert cli.main(["verdict", SPECIAL_NAME, *out]) == 0
    text = capsys.readouterr().out
    assert "<b>" not in text
    assert text.splitlines()[0] == r"# rejected: o'brien {{ 1+1 }} \<b\>\|x"
    assert cli.main(["verdict", *out]) == 0
    assert capsys.readouterr().out.count("\n# ") == len(CASES) - 1
    assert cli.main(["verdict", "claer", *out]) == 2
    assert "clear" in capsys.readouterr().err


def test_final_test_reads_holdout(command, built, data_directory, tmp_path):
    assert built.query("from holdout_checks").empty
    assert built.query("from contrast_differences where last_month >= '2025-01-01'").empty

    def read_holdout_checks(data_dir, reference, out_dir):
        result = command("final-test", "better", data_dir, "--against", reference, "--out", out_dir)
        assert result.status == 0, result.err
        checks = pd.read_parquet(out_dir / "final-test" / "marts" / "holdout_checks.parquet")
        checks = checks.query("series_group == 'signed_mw' and slice == 'days_1_10'")
        assert all(outcome in result.out for outcome in checks.result)
        return checks[["check_name", "measured", "bound", "result"]].to_numpy().tolist()

    assert read_holdout_checks(data_directory, "base", tmp_path) == [
        ["sign", 0.1, 0, "confirmed"],
        ["shrinkage", 0.1, 0.25, "pause"],
    ]
    (first,) = final_test_record.read_entries(tmp_path / final_test_record.FILE_NAME)
    assert {score["experiment_name"] for score in first["scores"]} == {"better", "base"}

    # A second model under the champion's name, in another data directory and a new OUT.
    other = shutil.copytree(
        data_directory, tmp_path / "data", ignore=shutil.ignore_patterns("arm_*")
    )
    second_model = cases.make_forecasts("better", ARMS["best"], cases.make_points())
    second_model.to_parquet(other / "forecasts" / "arm.parquet")
    sign, _ = read_holdout_checks(other, "persistence", tmp_path / "other")
    # Persistence must see the reserved spikes. It repeats each on days 1, 2 and 7 of 10.
    assert sign == ["sign", pytest.approx(cases.SPIKE * 3 / 40 - 1), 0, "already_read"]


def test_invalid_contrasts_and_overlapping_replicate_are_rejected(build, tmp_path):
    arm = cases.make_forecasts("base", lambda points: 1, cases.make_points().head(40))
    rows = {
        "typo": {"treatment": "bsae"},
        "itself": {"treatment": "base"},
        "series": {"treatment": "persistence", "target_series": "a,zz", "placebo_series": "a"},
    }
    data_directory = cases.write_data(tmp_path, [arm], cases.make_contrast_table(rows))
    folds = pd.read_parquet(data_directory / "folds.parquet")
    write_tables(data_directory, folds=folds.replace({"val_end": {"2023-12-31": "2024-01-01"}}))
    result = build(data_directory, "+int_violations")
    actual = result.query("from int_violations").set_index("rule").example
    assert result.failures
    assert actual.to_dict() == {
        "unknown_experiment": "Contrast typo names bsae. Did you mean base?",
        "same_arm": "Contrast itself compares base with itself.",
        "unknown_series": "Contrast series names zz. Did you mean a?",
        "placebo_is_target": "Contrast series lists a as both.",
        "replicate_overlaps": "Folds earlier and scored.",
    }


def test_demo_includes_all_outcomes(demo):
    outcomes = demo.query("select outcome from adoption_verdicts").outcome
    assert set(outcomes) == {"adopted", "rejected", "needs-human"}


def test_true_quantiles_are_rarely_flagged(demo):
    flagged = demo.query(
        "select arm_name, avg(is_coverage_flagged::integer) as share from contrast_differences"
        " where role = 'nominal' group by all"
    ).set_index("arm_name")["share"]
    assert flagged["vendor_quantiles"] < 0.5
    assert flagged["too_narrow"] == 1


@pytest.mark.parametrize(("series", "sign"), [(1, 1), (6, -1)])
def test_demo_scores_match_scoringrules(demo, series, sign):
    (meter,) = (meter for meter in METERS if meter.time_series_id == series)
    (experiment,) = (experiment for experiment in EXPERIMENTS if experiment.name == "biased")
    origin, valid = POINTS["year_2025"]
    start = climate.get_time_index("2025-01-01")
    is_scored = (origin >= start) & (valid - origin <= 240)
    observations = sign * meter.compute_power(np.arange(len(meter.state)), meter.state).astype(
        float
    )
    members = sign * experiment.make_forecast(meter, "year_2025")[is_scored].astype(float)
    quantiles, observed = np.quantile(members, LEVELS, axis=1).T, observations[valid[is_scored]]
    threshold = np.quantile(observations[:start], 0.95)

    rows = get_scores(demo, "biased", f"time_series_id = '{series}' and slice = 'days_1_10'")
    for metric, floor in (("quantile_crps", -np.inf), ("quantile_twcrps", threshold)):
        raised = np.maximum(observed, floor), np.maximum(quantiles, floor)
        expected = scoringrules.crps_quantile(*raised, LEVELS).mean()
        assert rows.set_index("metric_name").value_mw[metric] == pytest.approx(expected)
