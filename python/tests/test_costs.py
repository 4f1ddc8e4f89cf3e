"""Costs, against hand arithmetic.

Every series reads 30 MW (or -30) but for a few peaks of 30.6, so its limit is 30, and each peak of
half an hour needs 0.3 MWh. The manual method's analogues all read 30, but at the peaks of `demand`.
"""

import numpy as np
import pandas as pd
import pytest

from harness import write_tables

HOUR, WEEK = pd.Timedelta(hours=1), pd.Timedelta(weeks=1)
VAL_START = pd.Timestamp("2025-03-01")
TRAINING_PEAK, PEAK, CALM = map(pd.Timestamp, ["2025-02-04", "2025-03-12", "2025-03-13"])
SIGNS = {"demand": 1, "export": -1, "solar": 1}
PER_MW = {"demand": 1, "export": 1, "solar": 1000}
KEYS = ["time_series_id", "power_fcst_init_time", "valid_time"]
MANUAL = "manual_heuristic"


def make_observations():
    times = pd.date_range("2024-01-01", "2025-03-31", freq="30min")
    power = pd.Series(30.0, times)
    power[[TRAINING_PEAK, PEAK]] = 30.6
    demand = power.copy()
    demand[[PEAK - WEEK, PEAK - 2 * WEEK]] = 34
    return pd.concat(
        pd.DataFrame({"time_series_id": name, "time": times, "power": values.to_numpy()})
        for name, values in {"demand": demand, "export": -power, "solar": 1000 * power}.items()
    )


def make_forecasts(at_peak, in_training=None, at_calm=(29, 29), skips_peak=False):
    """Return two values a point, in the constraint direction. A lead of 37 hours is at the gate."""
    points = [(CALM, 37, at_calm), (CALM, 45, (90, 90)), (CALM, 36.5, (90, 90))]
    points += [] if skips_peak else [(PEAK, 37, at_peak), (PEAK, 55, (90, 90))]
    if in_training:
        points += [(TRAINING_PEAK, 37, in_training), (TRAINING_PEAK, 38, (0, 0))]
    return pd.DataFrame(
        [
            (
                name,
                time - lead * HOUR,
                time,
                *sorted(sign * PER_MW[name] * value for value in values),
            )
            for name, sign in SIGNS.items()
            for time, lead, values in points
        ],
        columns=[*KEYS, "member_0", "member_1"],
    )


@pytest.fixture(scope="module")
def priced(build, tmp_path_factory):
    directory = write_tables(
        tmp_path_factory.mktemp("costs"),
        observations=make_observations(),
        folds={"fold_id": ["main"], "val_start": [VAL_START], "val_end": ["2025-03-31"]},
        series={
            "time_series_id": list(SIGNS),
            "time_series_type": ["Demand", "Demand", "PV"],
            "constraint_direction": ["high", "low", "high"],
            "units": ["MW", None, "kW"],
        },
    )
    write_tables(
        directory / "forecasts",
        buys_33=make_forecasts((33, 33)),
        buys_31=make_forecasts((31, 31)),
        buys_nothing=make_forecasts((29, 29)),
        false_alarm=make_forecasts((31, 31), at_calm=(32, 32)),
        trained=make_forecasts((30, 35), in_training=(30, 31)),
        unreachable=make_forecasts((30, 35), in_training=(29, 30.5)),
        quantiles=make_forecasts((30, 38), in_training=(30, 30.8)).rename(
            columns={"member_0": "p10", "member_1": "p90"}
        ),
        gappy=make_forecasts(None, skips_peak=True),
    )
    selection = [
        "+leaderboard",
        "+cost_savings_by_series",
        "+avoidable_curtailment",
        "+cost_risk_curves",
        "+cost_findings",
    ]
    settings = {"inflate": ["trained"], "min_training_points": 1}
    return build(directory, selection, baselines=[MANUAL], **settings).assert_success()


@pytest.fixture(scope="module")
def flexibility(priced):
    return priced.query("from cost_savings where kind = 'flexibility'").set_index("experiment_name")


def test_costs_match_worked_example(flexibility):
    assert flexibility.cost_gbp["buys_33"] == pytest.approx(337.50)
    assert flexibility.cost_gbp["buys_31"] == pytest.approx(262.50)
    row = flexibility.loc["buys_33"]
    assert (row.tau, row.status, row.unmet_fraction) == (0.95, "no_training_forecasts", 0)
    assert row.n_points == 2


def test_false_alarm_costs_only_availability(flexibility):
    assert flexibility.cost_gbp["false_alarm"] == pytest.approx(262.50 + 75 * 1)


def test_net_saving_is_difference_of_total_costs(flexibility):
    # Two of 13 analogues read 34, so the p95 is 34.
    manual, perfect = 75 * 2 + 750 * 0.3, 825 * 0.3
    row = flexibility.loc["buys_31"]
    assert (row.total_cost_gbp, row.net_saving_gbp) == pytest.approx((262.50, manual - 262.50))
    assert row.share_of_perfect_saving == pytest.approx((manual - 262.50) / (manual - perfect))
    assert row.perfect_cost_gbp == pytest.approx(0.95 * perfect)
    assert flexibility.loc[MANUAL, ["tau", "net_saving_gbp"]].tolist() == [0.95, 0]


def test_implied_prices_make_p95_optimal(priced):
    rows = priced.query(
        "select distinct kind, unmet_price_gbp_per_mwh, optimal_level from cost_savings order by 1"
    )
    assert rows.to_numpy().tolist() == [["curtailment", 2000, 0.95], ["flexibility", 2250, 0.95]]


def test_missing_level_is_replaced_by_nearest(priced, flexibility):
    assert flexibility.procurement_level[["buys_31", "quantiles"]].tolist() == [0.95, 0.9]
    assert flexibility.total_cost_gbp["quantiles"] == pytest.approx(75 * 4 + 750 * 0.3)
    findings = priced.query("from cost_findings where experiment_name = 'quantiles'")
    assert findings.caveats.str.contains("It gives no p95, so it buys at its p90.").all()


def test_one_peak_is_inconclusive(priced):
    [row] = priced.query(
        "from cost_findings where experiment_name = 'buys_31' and kind = 'flexibility'"
    ).itertuples()
    assert row.outcome == "inconclusive"
    assert "could be chance" in row.headline
    assert "comes from 2025-03-11. On the other days it costs the same." in row.caveats
    assert "from 11 March 2025 to 12 March 2025" in row.basis
    assert "£75 to procure, £750 more if it is used, and £2,250" in row.basis


def test_same_risk_saving(flexibility):
    # The manual method first meets the whole need at its p85, 30.8, and `trained` at 30.6.
    manual = 75 * 0.4 + 225
    savings = flexibility.same_risk_saving_gbp
    assert savings[[MANUAL, "trained", "buys_33"]].tolist() == pytest.approx(
        [0, manual - 825 * 0.3, manual - 337.50]
    )
    assert pd.isna(savings["buys_nothing"])


def test_same_risk_cost_is_interpolated(demo):
    where = "where fold_id = 'year_2025' and kind = 'flexibility'"
    rows = demo.query(f"from cost_savings {where}").set_index("experiment_name")
    curves = demo.query(f"from cost_risk_curves {where} order by tau desc")
    cost = {
        name: np.interp(
            rows.unmet_fraction[MANUAL], [*curve.unmet_fraction, 1], [*curve.cost_gbp, 0]
        )
        for name, curve in curves.groupby("experiment_name")
    }
    assert rows.net_saving_gbp["calibrated"] > 0
    for name in ("calibrated", "late"):
        assert rows.same_risk_saving_gbp[name] == pytest.approx(cost[MANUAL] - cost[name])


def test_zero_procurement_pays_for_unmet_need(flexibility):
    row = flexibility.loc["buys_nothing"]
    assert (row.cost_gbp, row.unmet_fraction) == (0, 1)
    assert (row.total_cost_gbp, row.net_saving_gbp) == pytest.approx((2250 * 0.3, 375 - 675))


def test_fitted_level_is_lowest_that_meets_target(flexibility):
    # 95% of the need is met at 30.57: the p57 of two members, and the p67 of the quantiles.
    assert flexibility.tau[["trained", "quantiles"]].tolist() == [0.57, 0.67]
    assert flexibility.cost_gbp["trained"] == pytest.approx(75 * 5 * 0.57 / 2 + 225)
    assert flexibility.cost_gbp["quantiles"] == pytest.approx(75 * 5.7 / 2 + 225)
    assert flexibility.status["trained"] == "ok"
    assert flexibility.loc["unreachable", ["tau", "status"]].tolist() == [
        0.99,
        "target_unreachable",
    ]


def test_calibrated_variant_is_fitted_on_repaired_forecasts(flexibility):
    # Errors of 0.1 and 30.6 against variances of 0.75 and 0 give s = 35.33. The members
    # 30.5 -+ s/2 then reach 30.57 just past their median.
    scale = ((0.1**2 + 30.6**2) / 0.75) ** 0.5
    assert flexibility.tau["trained+inflated"] == 0.51
    bought = (2.5 + 0.01 * 5 * scale) / 2
    assert flexibility.cost_gbp["trained+inflated"] == pytest.approx(75 * bought + 225)


def test_unranked_experiment_buys_nothing_in_its_gaps(flexibility):
    row = flexibility.loc["gappy"]
    assert (row.status, row.forecast_fraction) == ("low_coverage", 0.5)
    assert row.total_cost_gbp == pytest.approx(2250 * 0.3)
    assert pd.isna(row.cost_gbp)


def test_low_feeders_and_generators_are_curtailed(priced):
    rows = priced.query("from cost_savings_by_series where experiment_name = 'trained'")
    assert rows.set_index("time_series_id").kind.to_dict() == {
        "demand": "flexibility",
        "export": "curtailment",
        "solar": "curtailment",
    }
    curtailed = rows[rows.kind == "curtailment"]
    assert curtailed.cost_gbp.tolist() == pytest.approx([100 * 5 * 0.57 / 2] * 2)
    assert curtailed.limit_mw.tolist() == [-30, 30_000]


def test_cost_risk_curve(priced):
    curve = priced.query(
        "from cost_risk_curves where experiment_name = 'trained' and kind = 'flexibility'"
    ).set_index("tau")
    assert len(curve) == 99
    assert curve.index[curve.is_priced].tolist() == [0.57]
    assert curve.loc[0.06, ["cost_gbp", "unmet_fraction"]].tolist() == pytest.approx(
        [825 * 0.15, 0.5]
    )


def test_leaderboard_includes_saving(priced):
    rows = priced.query(
        "from leaderboard where experiment_name = 'buys_31' and flexibility_saving_gbp is not null"
    )
    assert rows.flexibility_saving_gbp.tolist() == pytest.approx([112.50] * 4)
    assert set(rows.fold_id) == {"main", "all"}
    assert set(rows.horizon_slice) == {"next_day", "all"}


def test_avoidable_curtailment_is_unused_energy(priced):
    rows = priced.query("from avoidable_curtailment where experiment_name = 'buys_33'")
    rows = rows.fillna({"time_series_id": "group"}).set_index("time_series_id")
    assert rows.limit_mw.dropna().to_dict() == {"demand": 17, "export": -15.3}
    each = 2000 * (33 - 30.6) / 2
    assert rows.avoidable_cost_gbp.to_dict() == pytest.approx(
        {"demand": each, "export": each, "group": 2 * each}
    )
    assert rows.unmet_fraction["demand"] == pytest.approx(1 / (13.6 + 13))


def test_cached_energies_follow_gaps_and_prices(build, tmp_path):
    data, out_dir = (
        write_tables(tmp_path / "data", observations=make_observations()),
        tmp_path / "out",
    )
    own = make_forecasts((31, 31), at_calm=(32, 36))
    # Enough points that miss the gate give it partitions of its own.
    times = pd.date_range("2024-01-10", periods=13_000, freq="30min")
    unpriced = own.loc[[0] * len(times)].assign(valid_time=times, power_fcst_init_time=times - HOUR)
    write_tables(data / "forecasts", large=pd.concat([own, unpriced]))

    def get_total_cost(name="large", **prices):
        settings = {"baselines": [], "memory_limit_gb": 0.5, "min_coverage": 0.5, **prices}
        built = build(data, "+int_series_costs", out_dir, **settings).assert_success()
        query = "from int_series_costs where experiment_name = ? and time_series_id = 'demand'"
        return built.query(query, name).total_cost_gbp.item()

    assert get_total_cost() == pytest.approx(262.50 + 75 * 5.8 / 2)
    # It has only the peak, and buys nothing in its gap.
    write_tables(data / "forecasts", other=own[own.valid_time == PEAK])
    assert get_total_cost("other") == pytest.approx(262.50)
    cheaper = get_total_cost(availability_price_gbp_per_mwh=10)
    assert cheaper == pytest.approx(10 * (0.5 + 5.8 / 2) + 225)


def test_verdict_shows_costs_of_both_arms(demo, command):
    verdict = demo.query("from adoption_verdicts").iloc[0]
    write_up = command("verdict", verdict.contrast_name, "--out", demo.out_dir).out
    costs = demo.query(
        "from cost_savings where experiment_name in (?, ?)", verdict.treatment, verdict.reference
    )
    assert len(costs) == 8
    for row in costs.itertuples():
        assert f"| {row.total_cost_gbp:,.0f} | {row.net_saving_gbp:z,.0f} |" in write_up
        assert f"{row.priced_fraction:.1%} of the fold's observations" in write_up


def test_show_prints_costs_of_one_fold(demo, command):
    output = command("show", "--costs", "--fold", "year_2025", "--out", demo.out_dir).out
    assert "Flexibility, fold year_2025. Priced for the next day" in output
    assert "year_2024" not in output
    assert command("show", "--costs", "--board", "solar", "--out", demo.out_dir).status == 2
