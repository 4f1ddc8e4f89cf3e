"""Measure the coverage of the net saving's 95% interval, on simulated years of daily peaks.

A peak is a season, autocorrelated weather that all series share, and unit noise. The forecasts know
the weather, and the manual method only the season. The truth is the mean saving over all years.
"""

import numpy as np
from scipy.signal import lfilter
from scipy.special import ndtri

from gridscore.stats.resampling import Values
from gridscore.stats.savings import compute_saving_interval

YEAR_COUNT, BURN_IN_DAYS, SEED = 2000, 50, 1
# The number of series, the weather's correlation from day to day, the season's amplitude, and the
# number of weeks. The interval's constant was chosen with another seed.
SCENARIOS = [
    *((1, 0.5, 3, 52), (20, 0.5, 3, 52), (1, 0.85, 3, 52), (5, 0.85, 3, 52), (1, 0.85, 0, 52)),
    *((1, 0.85, 0, 26), (1, 0.5, 0, 13), (1, 0.85, 0, 13), (1, 0.95, 3, 52)),
]


def simulate_weekly_costs(
    series_count: int, correlation: float, amplitude: float, week_count: int
) -> dict[str, Values]:
    random, days = np.random.default_rng(SEED), np.arange(7 * week_count)
    shocks = random.normal(0, 2, (YEAR_COUNT, 1, BURN_IN_DAYS + len(days)))
    weather = lfilter([np.sqrt(1 - correlation**2)], [1, -correlation], shocks)[..., BURN_IN_DAYS:]
    season = amplitude * np.cos(2 * np.pi * days / len(days))
    peaks = season + weather + random.normal(size=(YEAR_COUNT, series_count, len(days)))
    limit = np.quantile(peaks, 0.93)

    def compute_costs(quantiles: Values) -> Values:
        procured, needed = np.maximum(quantiles - limit, 0), np.maximum(peaks - limit, 0)
        used = np.minimum(procured, needed)
        costs = 75 * procured + 750 * used + 2250 * (needed - used)
        return np.asarray(costs.sum(axis=1).reshape(YEAR_COUNT, week_count, 7).sum(axis=-1))

    return {
        "manual": compute_costs(season + 3 + random.normal(0, 0.8, peaks.shape)),
        "calibrated": compute_costs(season + weather + ndtri(0.95)),
        "point": compute_costs(season + weather),
    }


def main() -> None:
    print("| Series | Correlation | Season | Weeks | Forecast | Covers | Overstates | Excludes 0 |")
    print("|---:|---:|---:|---:|---|---:|---:|---:|")
    for scenario in SCENARIOS:
        costs = simulate_weekly_costs(*scenario)
        manual_costs = costs.pop("manual")
        for name, own_costs in costs.items():
            truth = (manual_costs - own_costs).sum(axis=-1).mean()
            bounds = np.array(compute_saving_interval(own_costs, manual_costs))
            low, high = bounds[:, ~np.isnan(bounds[0])]
            events = [(low <= truth) & (truth <= high), low > truth, (low > 0) | (high < 0)]
            cells = [*map(str, scenario), name, *(f"{each.mean():.1%}" for each in events)]
            print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
