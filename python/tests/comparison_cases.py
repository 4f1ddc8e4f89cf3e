"""Simulated boards to compare, and their intervals worked out point by point."""

import numpy as np
import pandas as pd
from scipy import fft, stats

from harness import write_tables

DAYS = pd.date_range("2025-01-01", "2025-12-31")
CAPACITY = 50
# Each experiment's spread of errors, and the share of points that it skips.
EXPERIMENTS = {
    "good": (1, 0.005),
    "near": (1.02, 0.005),
    "manual_heuristic": (2, 0.005),
    "o'part": (1.5, 0.4),
}
MARTS = [
    "comparisons",
    "leaderboard",
    "leaderboard_breakdowns",
    "head_to_head_sums",
    "experiments",
    "populations",
]


def make_errors(experiment, series, origins, errors, lead_hours=24):
    return pd.DataFrame(
        {
            "experiment_name": experiment,
            "time_series_id": series,
            "power_fcst_init_time": origins,
            "valid_time": origins + pd.Timedelta(hours=lead_hours),
            "error": errors,
        }
    )


def make_incomplete_points(days):
    """Series of unequal spans, one of them a few days long, and experiments that skip points."""
    random, parts = np.random.default_rng(0), []
    for series, origins in {"patchy1": days, "patchy2": days[50:], "patchy3": days[62:66]}.items():
        for name, (spread, skipped) in EXPERIMENTS.items():
            for lead_hours in (24, 72):
                errors = random.normal(0, spread, len(origins))
                points = make_errors(name, series, origins, errors, lead_hours)
                parts.append(points[random.random(len(origins)) >= skipped])
    points = pd.concat(parts)
    return pd.concat(
        [points, points.query("experiment_name == 'good'").assign(experiment_name="replica")]
    )


def make_small_boards():
    firsts = pd.date_range("2025-01-01", periods=12, freq="MS")
    return pd.concat(
        [
            make_errors("good", "hand", firsts[:6], 1.0),
            make_errors("near", "hand", firsts[:6], [2.0, 3, 2, 5, 1, 4]),
            make_errors("good", "close", firsts, [1.0, 2] * 6),
            make_errors("near", "close", firsts, [2.0, 1.1] * 6),
            make_errors("manual_heuristic", "close", firsts, 5.0),
            make_errors("good", "short", firsts[:3], 1.0),
            make_errors("near", "short", firsts[:3], 2.0),
            make_errors("good", "skips", firsts[:2], [1.0, 9]),
            make_errors("near", "skips", firsts[:2], [1.0, 9]),
            make_errors("o'part", "skips", firsts[:1], 2.0),
            *(make_errors(name, "patchy0", DAYS[::30], 7.0) for name in [*EXPERIMENTS, "replica"]),
        ]
    )


def build_points(build, directory, points):
    """Build forecasts of three members whose median has the given error."""
    ids = points["time_series_id"].unique()
    times = pd.date_range(DAYS[0], periods=370)
    power = pd.Series(np.random.default_rng(1).normal(20, 2, len(times)), times)
    medians = points["error"] + points["valid_time"].map(power)
    members = {f"member_{number}": medians + number - 1 for number in range(3)}
    write_tables(
        directory,
        observations=pd.concat(
            pd.DataFrame({"time_series_id": name, "time": times, "power": power}) for name in ids
        ),
        forecasts=points.drop(columns="error").assign(
            fold_id=np.where(points["power_fcst_init_time"] < "2025-03-20", "early", "late"),
            **members,
        ),
        series={"time_series_id": ids, "time_series_type": [name.rstrip("0123") for name in ids]},
        effective_capacity={
            "time_series_id": ids,
            "time": times[0],
            "effective_capacity_mw": np.where(ids == "patchy0", 0.0, CAPACITY),
        },
    )
    return build(directory, [f"+{mart}" for mart in MARTS], baselines=[]).assert_success()


POINTS = {"month": make_incomplete_points(DAYS), "week": make_incomplete_points(DAYS[:140])}


def get_shared_losses(unit, names):
    """Return a column of normalised absolute errors for each name, on the points that all have."""
    keys = ["time_series_id", "power_fcst_init_time", "valid_time"]
    errors = POINTS[unit].pivot(index=keys, columns="experiment_name", values="error")
    return errors[names].dropna().abs() / CAPACITY


def sum_by_block(losses, unit):
    """Return each block's part of the mean over series, weighting point by point."""
    series = losses.groupby("time_series_id")
    origins = losses.index.get_level_values("power_fcst_init_time")
    weighted = losses / series.transform("size") / series.ngroups
    return weighted.groupby(origins.to_period(unit[0].upper())).sum().to_numpy()


def compute_cosine_interval(estimate, terms, weights, centring):
    """Return the 95% interval of a sum, if each term's noise is its weight times a normal."""
    cosine_count = {4: 2, 6: 3, 10: 4, 12: 5, 21: 7}[len(terms)]
    transform = fft.dct(centring, norm="ortho", axis=0)[1 : cosine_count + 1]
    eigenvalues = np.linalg.eigvalsh(transform @ np.diag(weights**2) @ transform.T)
    error = np.sqrt(np.sum((transform @ terms) ** 2) / eigenvalues.sum() * np.sum(weights**2))
    freedom = eigenvalues.sum() ** 2 / np.sum(eigenvalues**2)
    return np.array(stats.t.interval(0.95, freedom, estimate, error))


def compute_expected_ratios(own, reference):
    """Return the 95% interval of sum(own) / sum(reference), where no block is an outlier."""
    own_shares, reference_shares = own / own.sum(), reference / reference.sum()
    weights, identity = (own_shares + reference_shares) / 2, np.eye(len(own))
    log_ratios = compute_cosine_interval(
        np.log(own.sum() / reference.sum()),
        own_shares - reference_shares,
        weights,
        identity - weights[:, None],
    )
    total, gaps = own.sum() + reference.sum(), own - reference
    differences = compute_cosine_interval(gaps.sum(), gaps, weights, identity - 1 / len(own))
    differences = differences.clip(-0.999 * total, 0.999 * total)
    lows, highs = zip(
        np.exp(log_ratios), (total + differences) / (total - differences), strict=True
    )
    return np.array([max(lows), min(highs)])


def compute_expected_interval(own, reference):
    """Return the differences that have those ratios and the two losses' total."""
    ratios = compute_expected_ratios(own, reference)
    return tuple((own.sum() + reference.sum()) * (ratios - 1) / (ratios + 1))
