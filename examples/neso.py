"""NESO's historic demand data for Great Britain, with Open-Meteo's weather for Birmingham."""

import json
from pathlib import Path

import pandas as pd

import data_directory

CREDIT = "Supported by National Energy SO Open Data. Weather data by Open-Meteo.com"

SERIES = pd.DataFrame(
    {
        "time_series_id": ["national_demand", "embedded_solar", "embedded_wind"],
        "time_series_name": ["National demand", "Embedded solar", "Embedded wind"],
        "time_series_type": ["demand", "solar", "wind"],
        "is_generator": [False, True, True],
        "units": "MW",
        # The weather's grid point stands for the whole country.
        "latitude": 52.478,
        "longitude": -1.840,
    }
)
SOURCE_COLUMNS = {
    "national_demand": "ND",
    "embedded_solar": "EMBEDDED_SOLAR_GENERATION",
    "embedded_wind": "EMBEDDED_WIND_GENERATION",
}
SETTINGS = {
    "data_credit": CREDIT,
    "file_overrides": {
        f"observations/time_series_id={series}": {
            "columns": {"time": ["SETTLEMENT_DATE", "SETTLEMENT_PERIOD"], "power": column},
            "input_timezone": "Europe/London",
        }
        for series, column in SOURCE_COLUMNS.items()
    },
}
# `dev` starts once there are 55 weeks of observations, and stops 14 days early so that its runs do
# not reach the next fold. 2024 is the last year with weather.
FOLDS = data_directory.make_folds(
    dev=("2022-02-01", "2022-12-17"),
    replicate=("2023-01-01", "2023-12-31"),
    leaderboard=("2024-01-01", "2024-12-31"),
)


def read_weather(path: Path) -> pd.DataFrame:
    """Read one response of Open-Meteo's archive, whose irradiance is already end-labelled."""
    response = json.loads(path.read_bytes())
    hourly = response["hourly"]
    # The stamps keep this one offset all year, whichever time zone the response names.
    offset = pd.Timedelta(seconds=response["utc_offset_seconds"])
    return pd.DataFrame(
        {
            "time": pd.to_datetime(hourly["time"], utc=True) - offset,
            "temperature_c": hourly["temperature_2m"],
            "ghi_wm2": hourly["shortwave_radiation"],
        }
    )


def convert(source: Path, destination: Path) -> None:
    """Make a data directory of national demand, embedded solar and embedded wind."""
    data_directory.write_tables(
        destination,
        SETTINGS,
        weather=pd.concat(map(read_weather, data_directory.find_files(source, "weather_*.json"))),
        series=SERIES,
        folds=FOLDS,
        contrasts=data_directory.HOLIDAY_CONTRAST,
    )
    for directory in SETTINGS["file_overrides"]:
        data_directory.copy_files(source, "demanddata_*.csv", destination / directory)


if __name__ == "__main__":
    data_directory.run_converter(convert)
