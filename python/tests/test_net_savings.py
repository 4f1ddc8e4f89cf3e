"""Net savings against a pandas oracle on ragged simulated input, and against attempts to game them.

Each observation is a mean plus unit noise, so the calibrated forecast is normal about that mean.
The fold has a clock change, and `demand` turns from hourly to half-hourly within it.
"""

import numpy as np
import pandas as pd
import pytest
from scipy.special import ndtri

from gridscore.stats.savings import compute_saving_interval
from harness import write_tables

ZONE, HOUR = "Europe/London", pd.Timedelta(hours=1)
ORIGIN, MANUAL = "power_fcst_init_time", "manual_heuristic"
KEYS = ["time_series_id", ORIGIN, "valid_time"]
START, STEP_CHANGE, END = map(pd.Timestamp, ["2024-03-01", "2024-05-01", "2024-06-01"])
PERCENTS = [1, 5, 10, 50, 90, 95, 99]
SIGNS, KINDS = {"demand": 1, "export": -1}, {"demand": "flexibility", "export": "curtailment"}
# Procured, used and unmet. The optimal levels are 1 - 75 / 750 and, by default, 0.95.
PRICES = {"demand": (75, 750, 1500), "export": (100, 0, 2000)}
LEVELS = {"demand": 0.9, "export": 0.95}
# Of `demand`. It is below that series' p99, and no cost depends on it.
FIRM_RATING = 26.0
ABNORMAL_DAYS = ["2024-04-12", "2024-04-13"]


def make_observations(random):
    hourly = pd.date_range("2023-08-01", END, freq="h")
    mixed = hourly.union(pd.date_range(STEP_CHANGE, END, freq="30min"))
    parts = []
    for name, times in {"demand": mixed, "export": hourly}.items():
        days = (times - times[0]) / (24 * HOUR)
        mean = 20 + 5 * np.cos(2 * np.pi * (times.hour - 18) / 24)
        mean += np.interp(days, range(310), random.normal(0, 2, 310))
        rows = pd.DataFrame({"time_series_id": name, "time": times, "mean": mean})
        rows["hours"] = rows.time.diff().bfill() / HOUR
        start = (rows.time - rows.hours * HOUR).dt.tz_localize("UTC").dt.tz_convert(ZONE)
        rows["day"] = start.dt.tz_localize(None).dt.normalize()
        if name == "export":
            rows["mean"] += 8 * rows.day.isin(pd.to_datetime(ABNORMAL_DAYS))
        rows["power"] = SIGNS[name] * (rows["mean"] + random.normal(size=len(rows)))
        is_missing = (random.random(len(rows)) < 0.01) & (times < STEP_CHANGE - 48 * HOUR)
        parts.append(rows[~is_missing])
    return pd.concat(parts, ignore_index=True)


def make_forecasts(observations, limits, random):
    """Runs are at midnight, and cover the second and third days, so that a gap has an older run."""
    runs = observations.merge(pd.DataFrame({"days_before": [1, 2]}), how="cross")
    runs = runs.assign(valid_time=runs.time, **{ORIGIN: runs.day - 24 * HOUR * runs.days_before})
    runs = runs[runs[ORIGIN].between(START, END - 72 * HOUR)].reset_index(drop=True)
    signs, limit = runs.time_series_id.map(SIGNS), runs.time_series_id.map(limits).abs()
    mean = runs["mean"] + (runs.days_before - 1) * random.normal(0, 0.5, len(runs))

    def make_quantiles(centre, spread=1, cap=np.inf):
        return runs[KEYS].assign(
            **{
                f"p{percent}": signs
                * np.minimum(centre + signs * spread * ndtri(percent / 100), cap)
                for percent in PERCENTS
            }
        )

    honest = make_quantiles(mean)
    is_peak_day = runs.day.isin(runs.day[signs * runs.power > limit + 1])
    # It misses the peaks that `skips_missed_peaks` leaves out: few enough for both to be ranked.
    is_missed = runs.time.isin(runs[signs > 0].drop_duplicates("time").nlargest(2, "power").time)
    misses_peaks = make_quantiles(mean - 20 * (is_missed & (signs > 0)))
    exact = make_quantiles(signs * runs.power + random.normal(0, 0.3, len(runs)), 0.3)
    return {
        MANUAL: make_quantiles(20 + 5 * np.cos(2 * np.pi * (runs.time.dt.hour - 18) / 24), 2),
        "honest": honest,
        "misses_runs": honest[runs[ORIGIN].dt.day % 5 != 0],
        "has_holes": honest[runs.time.dt.hour.ne(18) | runs.day.dt.day.ne(20)],
        "skips_peak_days": honest[~is_peak_day],
        "misses_peaks": misses_peaks,
        "skips_missed_peaks": misses_peaks[~is_missed | (signs < 0)],
        "few_levels": honest[[*KEYS, "p10", "p50", "p90"]],
        "median_only": runs[KEYS].assign(power_fcst=honest.p50),
        "capped": make_quantiles(mean, cap=limit),
        "always_warns": make_quantiles(np.maximum(mean, limit) + 3),
        "repeats_runs": pd.concat([honest, honest.assign(**{ORIGIN: runs[ORIGIN] + 6 * HOUR})]),
        "reruns_after_gate": pd.concat(
            [honest, exact.assign(**{ORIGIN: runs.time - HOUR})[runs.days_before == 1]]
        ),
    }


def select_at_gate(forecasts, observations):
    """Return the bought quantile of the latest run by 11:00 local time on the day before."""
    rows = forecasts.merge(observations.rename(columns={"time": "valid_time"}))
    gate = (rows.day - 13 * HOUR).dt.tz_localize(ZONE).dt.tz_convert(None)
    rows = rows[rows[ORIGIN] <= gate].sort_values(ORIGIN)
    rows = rows.groupby(["time_series_id", "valid_time"]).last()
    if "power_fcst" in rows:
        return rows.power_fcst
    return rows.p90.where(rows.power > 0, rows.p5 if "p5" in rows else rows.p10)


class Case:
    def __init__(self):
        random = np.random.default_rng(8)
        self.observations = make_observations(random)
        powers = self.observations.groupby("time_series_id").power
        self.limits = {
            "demand": powers.quantile(0.99).demand,
            "export": powers.quantile(0.01).export,
        }
        self.forecasts = make_forecasts(self.observations, self.limits, random)
        bought = pd.DataFrame(
            {name: select_at_gate(rows, self.observations) for name, rows in self.forecasts.items()}
        )
        self.shared = bought.dropna(subset=MANUAL)

    def get_excess_mwh(self, series, power):
        rows = self.observations.query("time_series_id == @series").set_index("time")
        excess = (SIGNS[series] * (power - self.limits[series])).clip(lower=0).fillna(0)
        return excess * rows.hours[power.index]

    def compute_daily_costs(self, name, series):
        bought = self.shared.loc[series, name]
        rows = self.observations.query("time_series_id == @series").set_index("time")
        rows = rows.loc[bought.index]
        procured, needed = (self.get_excess_mwh(series, each) for each in (bought, rows.power))
        energies = [procured, np.minimum(procured, needed), (needed - procured).clip(lower=0)]
        return sum(map(np.multiply, PRICES[series], energies, strict=True)).groupby(rows.day).sum()


@pytest.fixture(scope="module")
def case():
    return Case()


@pytest.fixture(scope="module")
def built(build, case, tmp_path_factory):
    directory = write_tables(
        tmp_path_factory.mktemp("savings"),
        observations=case.observations[["time_series_id", "time", "power"]],
        series={"time_series_id": ["demand", "export"], "firm_rating_mw": [FIRM_RATING, None]},
        folds={"fold_id": ["main"], "val_start": [START], "val_end": [END]},
    )
    write_tables(directory / "forecasts", **case.forecasts)
    settings = {"baselines": [], "unmet_price_gbp_per_mwh": {"flexibility": 1500}}
    return build(directory, ["+cost_findings", "+daily_scores"], **settings).assert_success()


@pytest.fixture(scope="module")
def savings(built):
    rows = built.query(
        "from cost_savings join cost_findings using (experiment_name, fold_id, kind)"
    )
    return {name: rows[rows.kind == KINDS[name]].set_index("experiment_name") for name in SIGNS}


@pytest.mark.parametrize("series", SIGNS)
def test_totals_and_influential_days_match_oracle(case, savings, series):
    manual = case.compute_daily_costs(MANUAL, series)
    assert set(savings[series].index) == set(case.forecasts)
    for name, row in savings[series].iterrows():
        daily = manual - case.compute_daily_costs(name, series)
        assert row.total_cost_gbp == pytest.approx(manual.sum() - daily.sum()), name
        assert row.net_saving_gbp == pytest.approx(daily.sum()), name
        assert row.net_saving_ci_low <= row.net_saving_gbp <= row.net_saving_ci_high
        shares = (daily / daily.sum()).nlargest(5).loc[lambda shares: shares > 0]
        if shares.sum() > 0.5:
            assert row.influential_days == ", ".join(shares.index.sort_values().astype(str))
            assert row.net_saving_other_days_gbp == pytest.approx(daily.drop(shares.index).sum())
        else:
            assert pd.isna(row.influential_days)


@pytest.mark.parametrize("series", SIGNS)
def test_priced_shares_match_oracle(case, savings, series):
    in_fold = case.observations.query("time_series_id == @series and time >= @START")
    needs = case.get_excess_mwh(series, in_fold.set_index("time").power)
    priced, row = case.shared.loc[series].index, savings[series].loc["honest"]
    assert row.n_points == len(priced) < len(needs)
    assert row.priced_fraction == pytest.approx(len(priced) / len(needs))
    assert row.priced_need_fraction == pytest.approx(needs[priced].sum() / needs.sum())


def test_peak_need_days_match_oracle(case, savings):
    rows = case.observations.query("time_series_id == 'demand'").set_index("time")
    rows = rows.loc[case.shared.loc["demand"].index]
    needs = case.get_excess_mwh("demand", rows.power).groupby(rows.day).sum()
    peaks, row = needs.nlargest(5), savings["demand"].loc["honest"]
    daily = case.compute_daily_costs(MANUAL, "demand") - case.compute_daily_costs(
        "honest", "demand"
    )
    assert row.peak_need_days == ", ".join(peaks.index.sort_values().astype(str))
    assert row.peak_need_fraction == pytest.approx(peaks.sum() / needs.sum())
    assert row.net_saving_without_peak_days_gbp == pytest.approx(daily.drop(peaks.index).sum())
    # Only three days have any need.
    assert savings["export"].peak_need_days.isna().all()


def test_level_follows_prices_and_direction(savings):
    for series, few_levels in {"demand": 0.9, "export": 0.9}.items():
        levels = savings[series].procurement_level[["honest", "few_levels", "median_only"]]
        assert levels.tolist() == [LEVELS[series], few_levels, 0.5]


def test_finding_names_abnormal_days(savings):
    row = savings["export"].loc["honest"]
    assert all(day in row.caveats for day in ABNORMAL_DAYS)
    assert f"On the other days it costs £{abs(row.net_saving_other_days_gbp):,.0f}" in row.caveats


@pytest.mark.parametrize("series", SIGNS)
@pytest.mark.parametrize("name", ["skips_peak_days", "median_only", "capped", "always_warns"])
def test_distorted_forecast_saves_less(savings, series, name):
    assert savings[series].net_saving_gbp[name] < savings[series].net_saving_gbp["honest"]


@pytest.mark.parametrize("series", SIGNS)
@pytest.mark.parametrize("name", ["repeats_runs", "reruns_after_gate"])
def test_schedule_does_not_change_saving(savings, series, name):
    expected = savings[series].net_saving_gbp["honest"]
    assert savings[series].net_saving_gbp[name] == pytest.approx(expected)


def test_ranked_experiment_gains_nothing_by_skipping_peaks(savings):
    rows = savings["demand"].loc[["honest", "misses_peaks", "skips_missed_peaks"]]
    honest, misses, skips = rows.net_saving_gbp
    assert set(rows.saving_status) == {"ok"}
    assert skips == pytest.approx(misses)
    assert skips < honest
    assert "It buys nothing in the" in rows.caveats["skips_missed_peaks"]


def test_daily_warning_is_at_bought_level(case, built):
    observations = case.observations.query("time_series_id == 'demand'").set_index("time")
    bought = case.shared.loc["demand", "honest"]
    expected = (bought > FIRM_RATING).groupby(observations.day[bought.index]).any()
    actual = built.query(
        "from daily_scores where experiment_name = 'honest' and time_series_id = 'demand'"
        " order by day"
    )
    assert actual.is_exceedance_forecast.tolist() == expected.tolist()
    # The p95 would warn on more days, and the rating is nearer than the limit of the costs.
    assert (
        bought.add(ndtri(0.95) - ndtri(0.9))
        .gt(FIRM_RATING)
        .groupby(observations.day[bought.index])
        .any()
        .sum()
        > expected.sum()
    )
    assert case.limits["demand"] > FIRM_RATING


def test_interval_holds_students():
    savings = np.array([0, 10, 30, 20, 0, 60, 10, 30.0])
    low, high = compute_saving_interval(100 - savings, np.full(8, 100.0))
    # The sum of squares about the mean of 20 is 2,800, and six weeks give t = 2.5706.
    half_width = 2.5706 * (8 * 2800 / 7) ** 0.5
    assert low <= 160 - half_width + 0.01
    assert high >= 160 + half_width - 0.01
    assert low > 160 - 2 * half_width


def test_interval_of_three_weeks_with_costs_is_nan():
    manual_costs = np.array([90.0, 0, 80, 0, 0, 70])
    assert np.isnan(compute_saving_interval(manual_costs / 9, manual_costs)).all()


def test_interval_covers_mean_of_rare_large_savings():
    random = np.random.default_rng(1)
    # A fifth of the weeks save a lognormal amount, whose mean is exp(1.5 ** 2 / 2).
    savings = (random.random((500, 52)) < 0.2) * random.lognormal(0, 1.5, (500, 52))
    costs, expected = random.uniform(1, 2, savings.shape), 52 * 0.2 * np.exp(1.5**2 / 2)
    low, high = compute_saving_interval(costs, costs + savings)
    assert np.mean((low <= expected) & (expected <= high)) > 0.93
