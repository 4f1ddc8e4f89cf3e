"""The intervals keep their stated rate, and the diagnosis names the faults that are there."""

import numpy as np
import pytest
from scipy.signal import lfilter
from scipy.special import ndtri

import ecmwf_wind
from gridscore.cli import main as cli
from gridscore.settings import get_definition
from gridscore.stats.calibration_evidence import SUMS, compute_calibration_statistics

LEVELS = np.array(get_definition("delivery_percents")) / 100


@pytest.mark.parametrize("n_weeks", [13, 52])
def test_consistency_intervals_cover_correlated_errors(n_weeks):
    """Hourly errors with a memory of a day, and four runs that cover each time."""
    random, memory = np.random.default_rng(3), np.exp(-1 / 24)
    n_points = n_weeks * 168 * 4
    covered, covered_if_independent = [], []
    for _ in range(300):
        shocks = random.normal(size=(n_weeks + 1) * 168) * np.sqrt(1 - memory**2)
        shared = lfilter([1], [1, -memory], shocks)[168:].reshape(n_weeks, 168, 1)
        errors = 0.96 * shared + 0.28 * random.normal(size=(n_weeks, 168, 4))
        below = (errors.reshape(n_weeks, -1) <= ndtri(LEVELS)[:, None, None]).sum(axis=2)
        sums = np.zeros((len(SUMS), n_weeks))
        sums[: len(LEVELS)], sums[SUMS.index("n_untied")] = below, 168 * 4
        actual = compute_calibration_statistics(np.arange(n_weeks), sums)
        share = actual["share_below"]
        covered.append((actual["share_low"] <= share) & (share <= actual["share_high"]))
        half_width = 1.96 * np.sqrt(LEVELS * (1 - LEVELS) / n_points)
        covered_if_independent.append(np.abs(share - LEVELS) <= half_width)
    assert np.mean(covered) == pytest.approx(0.95, abs=0.025)
    assert np.mean(covered, axis=0).min() > 0.88
    assert np.mean(covered_if_independent) < 0.3


def test_intervals_cover_calibrated_demo_experiments(demo):
    actual = demo.query(
        "select avg(is_consistent::integer) as share from quantile_reliability"
        " where experiment_name in ('calibrated', 'vendor_quantiles') group by experiment_name"
    )
    assert list(actual.share) == pytest.approx([0.95, 0.95], abs=0.04)


@pytest.mark.parametrize(
    ("experiment", "faults", "inflation"),
    [
        ("too_narrow", "too_narrow", "yes"),
        ("biased", "biased_low", "no"),
        ("alarmist", "biased_high,too_wide", "no"),
        ("late", "late,too_narrow", "partly"),
    ],
)
def test_demo_faults_are_detected_at_all_horizons(demo, experiment, faults, inflation):
    actual = demo.query(
        "select faults, inflation_repairs from diagnoses"
        " where experiment_name = ? and board = 'all' and fold_id = 'all'",
        experiment,
    )
    assert actual.to_numpy().tolist() == [[faults, inflation]] * 5


def test_calibrated_experiments_have_no_fault(demo):
    actual = demo.query(
        "select fault from diagnoses"
        " where experiment_name in ('calibrated', 'vendor_quantiles') and fold_id != 'live'"
    )
    assert len(actual) >= 180
    assert set(actual.fault) == {"none"}


def test_measures_estimate_demo_fault_sizes(demo):
    actual = demo.query(
        "select * from diagnoses where board = 'all' and fold_id = 'all' and horizon_slice = 'all'"
    ).set_index("experiment_name")
    assert actual.bias["biased"] == pytest.approx(-0.7, abs=0.07)
    assert actual.width_ratio["too_narrow"] == pytest.approx(0.5, abs=0.05)


def test_live_fold_is_monitored_and_not_ranked(demo):
    assert {"calibrated", "too_narrow"} <= set(demo.query("from monitoring").experiment_name)
    assert demo.query("from leaderboard where fold_id = 'live'").empty


def test_ecmwf_ensemble_is_too_narrow(build, shared_data, tmp_path):
    ecmwf_wind.convert(shared_data, tmp_path / "data")
    built = build(tmp_path / "data", "+diagnoses", baselines=[]).assert_success()
    overall = "fold_id = 'all' and board = 'all' and horizon_slice = 'all'"
    actual = built.query(f"from diagnoses where {overall}")
    assert len(actual) == 3
    assert actual.faults.str.contains("too_narrow").all()
    # The North Wales ensemble has 54 of 245 outcomes above all 50 members, and none below.
    points = built.query(
        "select unnest(points, max_depth := 2) from int_score_aggregates"
        " where experiment_name = 'northwales'"
    )
    assert (len(points), (points.pit_low == 50 / 51).sum()) == (245, 54)
    assert actual.set_index("experiment_name").faults["northwales"] == "biased_low,too_narrow"


def test_diagnose_prints_summary_and_details(demo, capsys):
    assert cli.main(["diagnose", "--out", str(demo.out_dir)]) == 0
    listed = capsys.readouterr().out
    assert "too_narrow: Too narrow\n" in listed
    assert "calibrated: No fault found\n" in listed
    assert "This data is simulated." in listed
    assert cli.main(["diagnose", "alarmist", "--out", str(demo.out_dir)]) == 0
    detailed = capsys.readouterr().out
    assert "day_ahead: Biased high and too wide\n" in detailed
    assert "net_demand: Biased low and too wide\n" in detailed


def test_diagnose_lists_choices_for_unknown_name(demo, capsys):
    assert cli.main(["diagnose", "o'brien", "--out", str(demo.out_dir)]) == 2
    assert "No experiment_name is o'brien. Choose from: alarmist," in capsys.readouterr().err
