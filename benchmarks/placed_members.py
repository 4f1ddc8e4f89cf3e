"""Measure which ensembles a build finds to be placed, and what the others gain on the board.

Each ensemble knows the true distribution, which is normal. The last columns compare its scores with
those of that distribution's own percentiles, so an honest CRPS is near 0%.
"""

import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from scipy.special import ndtri

from gridscore.stats.resampling import Values
from timing import NO_BASELINES, measure_build, print_header, print_row

TIMES = pd.date_range("2025-01-02", "2025-12-31", freq="h")


def simulate_deviates(random: np.random.Generator, member_count: int) -> dict[str, Values]:
    draws = random.normal(size=(len(TIMES), member_count))
    placed = ndtri((np.arange(member_count) + 0.5) / member_count)
    return {
        "draws": draws,
        **{
            f"placed, jitter {sd}": np.sqrt(1 - sd**2) * placed + sd * draws for sd in (0, 0.2, 0.4)
        },
        "recentred draws": draws - draws.mean(axis=1, keepdims=True),
    }


def write_data(directory: Path) -> None:
    random = np.random.default_rng(0)
    means = random.normal(20, 4, (len(TIMES), 1))
    keys = pd.DataFrame({"time_series_id": "a", "valid_time": TIMES})
    observations = keys.rename(columns={"valid_time": "time"})
    observations.assign(power=random.normal(means[:, 0])).to_parquet(
        directory / "observations.parquet"
    )
    percents = np.arange(1, 100)
    forecasts = {
        "truth": pd.DataFrame(means + ndtri(percents / 100), None, percents).add_prefix("p")
    }
    for member_count in (5, 21):
        for name, deviates in simulate_deviates(random, member_count).items():
            forecasts[f"{member_count} {name}"] = pd.DataFrame(means + deviates).add_prefix(
                "member_"
            )
    (directory / "forecasts").mkdir()
    keys["power_fcst_init_time"] = TIMES - pd.Timedelta(days=1)
    for name, values in forecasts.items():
        keys.join(values).to_parquet(directory / "forecasts" / f"{name}.parquet")


def main() -> None:
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as out:
        write_data(Path(data))
        measure_build(Path(data), Path(out), *NO_BASELINES)
        with duckdb.connect(Path(out) / "gridscore.duckdb", read_only=True) as database:
            board = (
                database.sql("""
                from leaderboard inner join experiments using (experiment_name)
                where (board, fold_id, horizon_slice, population) = ('all', 'all', 'all', 'all')
                order by max_members, experiment_name
            """)
                .df()
                .set_index("experiment_name")
            )
    excess = board[["ncrps", "npinball"]] / board[["ncrps", "npinball"]].loc["truth"] - 1
    print_header(f"{len(TIMES):,} simulated points", "Members", "Estimator", "CRPS", "Pinball")
    for name in board.index.drop("truth"):
        print_row(
            name, board.crps_estimator[name], *(f"{value:+.1%}" for value in excess.loc[name])
        )


if __name__ == "__main__":
    main()
