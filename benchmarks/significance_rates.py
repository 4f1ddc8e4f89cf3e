"""Measure the confidence set and the test of a pair on simulated monthly losses.

A month's loss is its experiment's true score, times the season, times log-normal noise.
"""

import argparse

import numpy as np

from gridscore.stats.confidence_set import classify_experiments
from gridscore.stats.resampling import Values
from gridscore.stats.significance import compare_losses
from timing import print_header, print_row

MONTHS = np.arange(12)
NOISE = 0.05
# Errors are 11 times as large in summer as in winter, as for solar power.
SOLAR_SEASON = 1.2 - np.cos(2 * np.pi * MONTHS / 12)
# The season, and the correlation of each month's noise with the next.
CASES = {
    "Independent": (np.ones(12), 0.0),
    "Seasonal": (SOLAR_SEASON, 0.0),
    "Correlated 0.3": (np.ones(12), 0.3),
}


def simulate_losses(true_scores: Values, case: str, trial_count: int) -> Values:
    """Return losses by trial, experiment and month."""
    season, correlation = CASES[case]
    mixing = np.linalg.cholesky(correlation ** np.abs(MONTHS[:, None] - MONTHS))
    noise = np.random.default_rng(0).normal(0, NOISE, (trial_count, len(true_scores), 12))
    return np.asarray(true_scores[:, None] * season * np.exp(noise @ mixing.T))


def compute_memberships(true_scores: Values, case: str, trial_count: int) -> Values:
    """Return 1 for each trial and experiment that is in the set, and otherwise 0."""
    reasons = [
        classify_experiments(losses, compare_losses(losses, losses[losses.sum(axis=1).argmin()]))
        for losses in simulate_losses(true_scores, case, trial_count)
    ]
    return np.asarray(np.array(reasons) != "worse", dtype=float)


def print_confidence_set_rates(trial_count: int) -> None:
    headings = ["Holds a best, all equal", "Holds the best, spread", "Size, spread"]
    print_header(
        f"The 90% confidence set, in {trial_count:,} trials", "Months", "Experiments", *headings
    )
    for case in CASES:
        for experiment_count in (5, 20, 200):
            equal = compute_memberships(np.ones(experiment_count), case, trial_count)
            # One rival is as good as the best, and the others are 10% to 100% worse.
            true_scores = np.array([1, 1, *np.linspace(1.1, 2, experiment_count - 2)])
            spread = compute_memberships(true_scores, case, trial_count)
            rates = f"{equal.mean():.1%}", f"{spread[:, :2].mean():.1%}"
            print_row(case, str(experiment_count), *rates, f"{spread.sum(axis=1).mean():.1f}")


def print_pair_rates(trial_count: int) -> None:
    headings = [
        "No gain",
        "5% gain",
        "10% gain",
        "30% gain, at p < 0.005",
        "Covers the 10%",
        "Covers its difference",
    ]
    print_header(f"Rejections by a pair's test, in {trial_count:,} trials", "Months", *headings)
    for case, (season, _) in CASES.items():
        losses = simulate_losses(np.array([1, 1, 0.95, 0.9, 0.7]), case, trial_count)
        tests = compare_losses(losses[:, 1:], losses[:, :1])
        difference = -0.1 * season.sum() * np.exp(NOISE**2 / 2)
        outcomes = [
            *(tests.p_value < [0.05, 0.05, 0.05, 0.005]).T,
            (tests.skill_low[:, 2] <= 0.1) & (tests.skill_high[:, 2] >= 0.1),
            (tests.ci_low[:, 2] <= difference) & (tests.ci_high[:, 2] >= difference),
        ]
        print_row(case, *(f"{outcome.mean():.1%}" for outcome in outcomes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200, help="of each confidence set")
    trial_count = parser.parse_args().trials
    print_confidence_set_rates(trial_count)
    print()
    print_pair_rates(50 * trial_count)


if __name__ == "__main__":
    main()
