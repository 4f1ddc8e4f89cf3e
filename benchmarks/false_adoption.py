"""Measure how often the whole verdict adopts a change that has no true effect.

Every simulated arm has the same expected score, and its own noise in each month. The noise is small
relative to the tolerances and the tier asks for no minimum gain, which maximises the false adoption
rate.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from gridscore.stats.resampling import Values, compute_jackknife_error

SERIES = ["a", "b"]
TIMES = pd.date_range("2022-01-01 06:00", "2025-01-01", freq="6h")
# A replicate year and a scored year, with one ten-day run in each month.
ORIGINS = pd.date_range("2023-01-01", periods=24, freq="MS")
LEADS = pd.to_timedelta(range(6, 241, 6), "h")
OBSERVATION_MW, CAPACITY_MW = 50.0, 100.0
# In points: the mean error, and the standard deviations of the monthly and the per-period noise.
MEAN_ERROR, MONTHLY_NOISE, PERIOD_NOISE = 2.0, 0.02, 0.02
# Each arm is tested against this many others, in both directions.
N_REFERENCES = 5


def simulate_monthly_noise(random: np.random.Generator, persistence: float) -> Values:
    """Return a stationary AR(1) series, with one value for each origin month."""
    noise = random.normal(0, MONTHLY_NOISE, len(ORIGINS))
    for month in range(1, len(noise)):
        noise[month] = persistence * noise[month - 1] + np.sqrt(1 - persistence**2) * noise[month]
    return noise


def simulate_forecasts(n_arms: int, persistence: float) -> pd.DataFrame:
    random = np.random.default_rng(7)
    shape = (n_arms, len(SERIES), len(ORIGINS), len(LEADS))
    noise = np.array([simulate_monthly_noise(random, persistence) for _ in range(n_arms)])
    errors = MEAN_ERROR + noise[:, None, :, None] + random.normal(0, PERIOD_NOISE, shape)
    rows = pd.MultiIndex.from_product(
        [[f"arm_{arm}" for arm in range(n_arms)], SERIES, ORIGINS, LEADS],
        names=["experiment_name", "time_series_id", "power_fcst_init_time", "lead"],
    ).to_frame(index=False)
    valid_time = rows["power_fcst_init_time"] + rows.pop("lead")
    return rows.assign(valid_time=valid_time, power_fcst=OBSERVATION_MW + errors.ravel())


def make_contrasts(n_arms: int) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "contrast_name": f"{arm} {step}",
            "treatment": f"arm_{arm}",
            "reference": f"arm_{(arm + step) % n_arms}",
            "tier": "setting",
            "controls_passed": True,
            "serving_ok": True,
        }
        for arm in range(n_arms)
        for step in range(-N_REFERENCES, N_REFERENCES + 1)
        if step
    )


def write_data_directory(directory: Path, n_arms: int, persistence: float) -> None:
    tables = {
        "observations": {"time": TIMES, **dict.fromkeys(SERIES, OBSERVATION_MW)},
        "series": {"time_series_id": SERIES, "latitude": 52.0, "longitude": 0.0},
        "effective_capacity": {"time_series_id": SERIES, "effective_capacity_mw": CAPACITY_MW},
        "weather": {"time": TIMES, "temperature_c": 0.0, "ghi_wm2": 1000.0},
        "folds": {
            "fold_id": ["2023", "2024"],
            "role": ["replicate", "leaderboard"],
            "val_start": ["2023-01-01", "2024-01-01"],
            "val_end": ["2023-12-31", "2024-12-31"],
        },
        "forecasts": simulate_forecasts(n_arms, persistence),
        "contrasts": make_contrasts(n_arms),
    }
    directory.mkdir()
    for name, table in tables.items():
        pd.DataFrame(table).to_parquet(directory / f"{name}.parquet", index=False)


def format_rate(verdicts: pd.DataFrame, happened: pd.Series[bool]) -> str:
    """Contrasts that share an arm are not independent, so the jackknife leaves out whole arms."""
    left_out = [
        happened[(verdicts["treatment"] != arm) & (verdicts["reference"] != arm)].mean()
        for arm in verdicts["treatment"].unique()
    ]
    error = compute_jackknife_error(np.array(happened.mean()), np.array(left_out))
    return f"{happened.sum()} of {len(happened)}, {happened.mean():.2%} ± {error:.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arms", type=int, default=80, help="default: %(default)s")
    parser.add_argument(
        "--persistence", type=float, default=0, help="correlation of noise from month to month"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data, out = Path(scratch, "data"), Path(scratch, "out")
        write_data_directory(data, arguments.arms, arguments.persistence)
        options = ["--vars", "{baselines: []}", "--select", "+adoption_verdicts"]
        subprocess.run(["gridscore", "build", data, "--out", out, *options], check=True)
        verdicts = pd.read_parquet(out / "selected" / "marts" / "adoption_verdicts.parquet")
    print("Passed the gain condition:", format_rate(verdicts, verdicts["adoption_high"] < 0))
    print("Adopted:", format_rate(verdicts, verdicts["outcome"] == "adopted"))


if __name__ == "__main__":
    main()
