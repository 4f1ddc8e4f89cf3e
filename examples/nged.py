"""Three feeders from NGED's (formerly WPD's) peak estimation challenge, with MERRA-2 weather."""

from pathlib import Path

import pandas as pd

import data_directory

SETTINGS = {
    "data_credit": "Supported by NGED Open Data. Weather from NASA's MERRA-2 reanalysis",
    "publication_lag_hours": 9,
    "columns": {"observations": {"power": "value"}},
    "filename_pattern": "MW_{time_series_id}_MW_observation_*",
    "time_label": {"observations": "start"},
}

SERIES = pd.DataFrame(
    {
        "time_series_id": ["Geevor_CB52", "Mousehole_CB51", "Staplegrove_CB905"],
        "time_series_name": ["Geevor", "Mousehole", "Staplegrove"],
        "time_series_type": "feeder",
        "units": "MW",
        # The nearest weather grid points. Geevor shares Mousehole's.
        "latitude": [50.0, 50.0, 51.0],
        "longitude": [-5.625, -5.625, -3.125],
    }
)
WEATHER_FILES = {
    "Geevor_CB52": "df_mousehole_1_hourly.csv",
    "Mousehole_CB51": "df_mousehole_1_hourly.csv",
    "Staplegrove_CB905": "df_staplegrove_1_hourly.csv",
}
# Under two years of observations cannot hold both 55 weeks of history and a 12-month fold. The
# history takes precedence, so that the manual method has all 13 analogues. `dev` stops 14 days
# before the leaderboard.
FOLDS = data_directory.make_folds(
    dev=("2020-06-01", "2020-11-16"),
    leaderboard=("2020-12-01", "2021-09-29"),
)


def read_weather(source: Path, feeder: str) -> pd.DataFrame:
    rows = pd.read_csv(data_directory.find_files(source, WEATHER_FILES[feeder])[0])
    rows.index = pd.to_datetime(rows["datetime"], utc=True).rename("time")
    # Temperature is the value at the stamp, but irradiance covers the hour that starts there.
    columns = {
        "temperature_c": rows["temperature"],
        "ghi_wm2": rows["solar_irradiance"].shift(freq="1h"),
    }
    return pd.concat(columns, axis=1, join="inner").reset_index().assign(time_series_id=feeder)


def convert(source: Path, destination: Path) -> None:
    """Make a data directory of the Geevor, Mousehole and Staplegrove feeders."""
    feeders = SERIES["time_series_id"]
    data_directory.write_tables(
        destination,
        SETTINGS,
        weather=pd.concat(read_weather(source, feeder) for feeder in feeders),
        series=SERIES,
        folds=FOLDS,
        contrasts=data_directory.HOLIDAY_CONTRAST,
    )
    data_directory.copy_files(source, "MW_*_observation_*.csv", destination / "observations")


if __name__ == "__main__":
    data_directory.run_converter(convert)
