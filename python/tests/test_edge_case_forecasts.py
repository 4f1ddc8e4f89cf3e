"""Fill values, outliers, repeats, rounding and stray dates, in every forecast form."""

import hashlib
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from gridscore.cli.terminal import summary
from harness import write_tables

DAY = pd.Timedelta(days=1)
# A year of history, and then eight weeks that are forecast.
TIMES = pd.date_range("2024-01-01", "2025-03-01", freq="12h")
SCORED = TIMES[-112:]
FORMS = {
    "point": {},
    "ensemble": {"ensemble_member": [0, 1, 2]},
    "quantiles": {"quantile_level": [0.1, 0.5, 0.9]},
    "pooled": {"ensemble_member": [0, 0, 0, 1, 1, 1], "quantile_level": [0.1, 0.5, 0.9] * 2},
}
# Series: its constant observation, and the members of its one forecast.
OUTLIERS = {
    "one_high": (0.002, [0.001, 0.0015, 0.003, 0.004, 9e12]),
    "two_low": (0.002, [-9e12, -8e12, 0.003, 0.004, 0.005]),
    "both_ends": (0.002, [-9e12, 0.003, 0.004, 9e12]),
    "all_high": (0.002, [9e12, 9e12 + 1, 9e12 + 2]),
    "watts": (1e9 + 1, [1e9 - 2, 1e9, 1e9 + 2, 1e9 + 7, 1e9 + 9]),
}


def make_forecast(series_id, times, values, form="point", lead=DAY):
    """Return rows with the same `values` at each of `times`."""
    columns = FORMS[form] if form != "members" else {"ensemble_member": range(len(values))}
    rows = pd.DataFrame({**columns, "power_fcst": np.atleast_1d(values)})
    rows = pd.DataFrame({"valid_time": times}).merge(rows, how="cross")
    return rows.assign(time_series_id=series_id, power_fcst_init_time=rows.valid_time - lead)


def fill_form(form, value):
    return [value] * max(map(len, FORMS[form].values()), default=1)


def write_data(directory, observations, forecasts, **tables):
    rows = [
        pd.DataFrame({"time_series_id": name, "time": TIMES, "power": power})
        for name, power in observations.items()
    ]
    stray = {"time_series_id": [next(iter(observations))], "time": [pd.Timestamp("2042-01-01")]}
    rows.append(pd.DataFrame(stray | {"power": 1.0}))
    write_tables(directory / "forecasts", **forecasts)
    series = {"time_series_id": list(observations), "time_series_type": list(observations)}
    return write_tables(directory, observations=pd.concat(rows), series=series, **tables)


def compute_exact_crps(members, observed, is_fair=True):
    members, size = [Fraction(member) for member in members], len(members)
    error_sum = sum(abs(member - Fraction(observed)) for member in members)
    pair_sum = sum(abs(left - right) for left, right in combinations(members, 2))
    return float(error_sum / size - pair_sum / (size * (size - is_fair)))


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    """A build with no `folds` table, so that the fold's window comes from the forecasts."""
    observations = {"flat": 10.3, "flat_single": float(np.float32(10.3)), "repeats": 2.0}
    observations |= {"solar": np.where(TIMES.hour == 0, 0.0, 5.0)}
    observations |= {name: observed for name, (observed, _) in OUTLIERS.items()}
    nights, days = SCORED[SCORED.hour == 0], SCORED[SCORED.hour == 12]
    forecasts = {}
    for form in FORMS:
        repeated = make_forecast("repeats", SCORED[:2], np.cumsum(fill_form(form, 3.0)), form)
        rows = [
            make_forecast("flat", SCORED, fill_form(form, float(np.float32(10.3))), form),
            make_forecast("flat_single", SCORED, fill_form(form, 10.3), form),
            make_forecast("solar", nights, fill_form(form, 0.0), form),
            make_forecast("solar", days, fill_form(form, 6.0), form),
            *(repeated, repeated[:1], repeated[:1]),
        ]
        forecasts[form] = pd.concat(rows)
    forecasts["spread"] = make_forecast("flat", SCORED, np.float32([9, 10.3, 11.6]), "quantiles")
    forecasts["double"] = make_forecast("flat", SCORED, np.nextafter(10.3, 11))
    forecasts["sizes"] = pd.concat(
        [
            make_forecast("solar", nights, [0.0], "members"),
            make_forecast("solar", days, [4.0, 6.0, 7.0], "members"),
        ]
    )
    # Its file alone has the fold's first origin, and the strays hide that from the file's extremes.
    epoch = pd.Timestamp("1970-01-01")
    forecasts["strays"] = pd.concat(
        [
            make_forecast("repeats", SCORED[:1], 2.0, lead=2 * DAY),
            make_forecast("repeats", SCORED[:1], 2.0, lead=SCORED[0] - epoch),
            make_forecast("repeats", [epoch, pd.Timestamp("2042-01-01")], 2.0),
        ]
    )
    forecasts["outliers"] = pd.concat(
        make_forecast(name, SCORED[:1], members, "members")
        for name, (_, members) in OUTLIERS.items()
    )
    contrast = {"contrast_name": ["narrow"], "treatment": "quantiles", "reference": "ensemble"}
    contrast |= {"tier": "setting", "controls_passed": True, "serving_ok": True}
    data = write_data(tmp_path_factory.mktemp("data"), observations, forecasts, contrasts=contrast)
    return build(data, baselines=["persistence"]).assert_success()


def get_metric(built, experiment, series_id, name, param="all"):
    return built.query(
        "select metric_value from forecast_metrics where horizon_slice = 'all'"
        " and (experiment_name, time_series_id, metric_name, metric_param) = (?, ?, ?, ?)",
        *(experiment, series_id, name, param),
    ).metric_value.item()


def get_board(built, board, mart="leaderboard"):
    population = "and population = 'all'" if mart == "leaderboard" else ""
    query = f"from {mart} where (board, fold_id, horizon_slice) = (?, 'all', 'all') {population}"
    return built.query(query, board).set_index("experiment_name")


@pytest.mark.parametrize("series_id", OUTLIERS)
def test_outliers_do_not_cancel(built, series_id):
    observed, members = OUTLIERS[series_id]
    # A constant series is its own threshold.
    raised = np.maximum(members, observed)
    row = get_board(built, series_id).loc["outliers"]
    actual = [
        get_metric(built, "outliers", series_id, "crps"),
        get_metric(built, "outliers", series_id, "twcrps", "historical_p90"),
        row.crps,
        row.ntwcrps * observed,
    ]
    expected = [
        compute_exact_crps(values, observed, is_fair)
        for is_fair in (True, len(members) >= 5)
        for values in (members, raised)
    ]
    assert actual == pytest.approx(expected, rel=1e-9, abs=0)


def test_variance_survives_large_bias(built):
    # The sample variance is 1, and (m + 1) / m is 4 / 3.
    ratio = get_metric(built, "outliers", "all_high", "spread_skill_ratio")
    assert ratio == pytest.approx(np.sqrt(4 / 3) / 9e12, rel=1e-9, abs=0)


# The medians are 3, 6, 6, and midway between the pooled members 3 to 9 and 12 to 18.
@pytest.mark.parametrize(("form", "median"), [*zip(FORMS, [3, 6, 6, 10.5], strict=True)])
def test_exact_repeat_is_used_once(built, form, median):
    assert get_metric(built, form, "repeats", "mae") == pytest.approx(median - 2)
    issues = built.query("from data_issues where experiment_name = ?", form)
    assert issues[["issue", "n_rows"]].values.tolist() == [["repeated_row", 2]]
    assert issues.example.item().startswith("Series repeats, origin 2025-01-03 12:00")


@pytest.mark.parametrize(
    ("experiment", "exceedance", "coverage"),
    [
        # Half the points tie. By day, one member has a rate of 1/2 and no band.
        ("point", 0.25, 0.5),
        ("ensemble", (1 - 2.9 / 4) / 2, 0.5 + 0.4 / 2),
        ("sizes", (1 - 2.9 / 4) / 2, 0.5 + 0.4 / 2),
        ("quantiles", np.nan, 0.5 + 0.8 / 2),
        ("pooled", 0.05 / 2, 0.5 + 0.8 / 2),
    ],
)
def test_references_allow_for_ties(built, experiment, exceedance, coverage):
    row = get_board(built, "solar").loc[experiment]
    curve = built.query(
        "from level_scores where (board, fold_id, metric_param) = ('solar', 'all', 'p10_p90')"
    ).set_index("experiment_name")
    assert row.exceedance_rate_p95_reference == pytest.approx(exceedance, nan_ok=True)
    assert row.picp_p10_p90_reference == pytest.approx(coverage)
    assert curve.reference_value[experiment] == pytest.approx(coverage)
    assert (row.tail_verdict == "no_tails") == (experiment in ("point", "quantiles"))


@pytest.mark.parametrize("series_id", ["flat", "flat_single"])
def test_perfect_forecasts_tie(built, series_id):
    ranked = get_board(built, series_id).query("status == 'ok'")
    assert {*FORMS, "persistence"} <= set(ranked.index)
    assert (ranked.rank_nmae == 1).all()
    without_spread = ranked.drop("spread", errors="ignore")
    assert (without_spread[["rank_crps", "rank_twcrps"]] == 1).all(axis=None)
    diagnoses = get_board(built, series_id, "diagnoses")
    assert (diagnoses.status[without_spread.index] == "all_tied").all()


def test_rounded_median_has_no_bias(built):
    assert get_board(built, "flat", "diagnoses").bias["spread"] == pytest.approx(0, abs=1e-9)


def test_strays_are_reported(built):
    issues = built.query("from data_issues where issue like 'stray%' order by issue")
    assert issues[["issue", "n_rows"]].values.tolist() == [
        ["stray_forecast", 3],
        ["stray_observation", 1],
    ]
    output = summary.format_build(built.out_dir)
    assert "1970-01-01" in output
    assert "Series flat at 2042-01-01" in output


def test_strays_move_no_window(built):
    fold = built.query("from folds").iloc[0]
    assert (fold.val_start, fold.val_end) == (SCORED[0] - 2 * DAY, SCORED[-1])
    assert set(built.query("from series").last_time) == {TIMES[-1]}
    assert set(built.query("from fold_plan").series_group) == {"signed_mw"}


def test_contrast_names_missing_levels(built):
    verdict = built.query("from adoption_verdicts").iloc[0]
    assert verdict.outcome == "needs-human"
    assert "needs p1 to p99, and quantiles gives p10 to p90." in verdict.reason


def compute_digest(left, right):
    high = (left * 950706376 + right * 742938285 + 123456789) ** 2 % (2**31 - 1)
    low = (left * 630360016 + right * 397204094 + 123456789) ** 2 % (2**31 - 19)
    return high << 31 | low


def test_row_set_id_is_independent_of_duckdb(built):
    series_digest = int(hashlib.md5(b'["default","watts"]').hexdigest()[:15], 16)
    point_digest = compute_digest((SCORED[0] - DAY).value // 1000, SCORED[0].value // 1000)
    expected = compute_digest(series_digest, point_digest)
    assert get_board(built, "watts").row_set_id["outliers"] == f"{expected:016x}"


FILL_VALUES = dict(zip(FORMS, [1.7e308, 9.96921e36, -1e20, 1e15], strict=True))


@pytest.fixture(scope="module")
def failed_build(build, tmp_path_factory):
    forecasts = {}
    for form, value in FILL_VALUES.items():
        forecasts[form] = make_forecast("flat", SCORED, fill_form(form, 1.0), form)
        forecasts[form].loc[len(forecasts[form]) - 1, "power_fcst"] = value
    forecasts["conflict"] = pd.concat(
        make_forecast("flat", SCORED[-1:], [1.0, 2.0, last], "ensemble") for last in (3, np.nan)
    )
    forecasts["idle"] = make_forecast("zero", SCORED, 1.0)
    forecasts["perfect"] = make_forecast("flat", SCORED, np.float32(10.3))
    folds = {"fold_id": ["main"], "val_start": SCORED[56], "val_end": pd.Timestamp("2025-12-31")}
    observations = {"flat": 10.3, "zero": 0.0}
    data = write_data(tmp_path_factory.mktemp("data"), observations, forecasts, folds=folds)
    selection = ["+int_violations", "+int_series_eligibility"]
    return build(data, selection, baselines=[], recalibrate=["idle", "perfect"])


@pytest.mark.parametrize(("form", "value"), FILL_VALUES.items())
def test_fill_value_is_refused(failed_build, form, value):
    assert failed_build.failures
    row = failed_build.query(
        "from int_violations where file = ?", f"forecasts/{form}.parquet"
    ).iloc[0]
    assert f"experiment {form} have" in row.problem
    assert row.example == (
        "Series flat, origin 2025-02-28 00:00, valid time 2025-03-01 00:00 UTC,"
        f" has the value {value:g}."
    )


def test_conflicting_repeat_is_refused(failed_build):
    rules = failed_build.query("from int_violations where file = 'forecasts/conflict.parquet'").rule
    assert rules.tolist() == ["conflicting_rows"]


def test_repair_names_zero_capacity(failed_build):
    violations = failed_build.query("from int_violations where column_name = 'recalibrate'")
    assert violations.rule.tolist() == ["zero_capacity"]
    assert "Series zero has a capacity of 0" in violations.example.item()


def test_repair_ignores_rounding(failed_build):
    fits = failed_build.query("from int_repair_fits where parent_name = 'perfect'")
    assert fits.status.tolist() == ["no_gain"]


def test_stray_observation_keeps_other_series_eligible(failed_build):
    assert failed_build.query("from int_series_eligibility").status.tolist() == ["ok", "ok"]
