"""ECMWF's 50-member wind ensemble: wide CSV files become long forecasts."""

from pathlib import Path

import pandas as pd

import data_directory

CREDIT = (
    "ECMWF; generated using Copernicus Climate Change Service information [2023]; "
    "prepared by the evalprob4cast authors"
)
SERIES = "uk_wind"


def read_forecasts(path: Path) -> pd.DataFrame:
    wide = pd.read_csv(path, parse_dates=["TimeStamp", "BaseTime"])
    members = wide.melt(["BaseTime", "TimeStamp"], var_name="member")
    return pd.DataFrame(
        {
            "experiment_name": path.stem.removeprefix("pred_power_"),
            "time_series_id": SERIES,
            "power_fcst_init_time": members["BaseTime"],
            "valid_time": members["TimeStamp"],
            "ensemble_member": members["member"].str.removeprefix("w").astype(int),
            "power_fcst": members["value"],
        }
    )


def convert(source: Path, destination: Path) -> None:
    """Make a data directory in which three regions' ensembles compete to forecast one series."""
    regions = data_directory.find_files(source, "pred_power_*.csv")
    outcomes = pd.read_csv(regions[0].with_name("observations.csv"), parse_dates=["TimeStamp"])
    data_directory.write_tables(
        destination,
        {"data_credit": CREDIT},
        observations=pd.DataFrame(
            {"time_series_id": SERIES, "time": outcomes["TimeStamp"], "power": outcomes["obs"]}
        ),
        forecasts=pd.concat(map(read_forecasts, regions)),
        series=pd.DataFrame(
            [{"time_series_id": SERIES, "time_series_type": "wind", "is_generator": True}]
        ),
    )


if __name__ == "__main__":
    data_directory.run_converter(convert)
