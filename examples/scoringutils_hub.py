"""scoringutils' weekly COVID-19 forecasts. They are not power, but their scores are published."""

from pathlib import Path

import pandas as pd

import data_directory

SETTINGS = {
    "data_credit": (
        "European Forecast Hub data from scoringutils, Copyright (c) 2020 EpiForecasts (MIT)"
    ),
    # The built-in baselines are specific to electricity.
    "baselines": [],
}


def read_rows(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(path, parse_dates=["target_end_date", "forecast_date"])
    kind = rows["target_type"].str.lower()
    return rows.assign(
        time_series_id=rows["location"] + "_" + kind,
        time_series_name=rows["location_name"] + " " + kind,
        time_series_type=kind,
        # A week is dated by its last day, so it ends at the following midnight.
        time=rows["target_end_date"] + pd.Timedelta(days=1),
    )


def write_form(rows: pd.DataFrame, destination: Path, **label: pd.Series) -> None:
    forecasts = pd.DataFrame(
        {
            "experiment_name": rows["model"],
            "time_series_id": rows["time_series_id"],
            "power_fcst_init_time": rows["forecast_date"],
            "valid_time": rows["time"],
            **label,
            "power_fcst": rows["predicted"].astype(float),
        }
    )
    observations = rows[["time_series_id", "time"]].assign(power=rows["observed"].astype(float))
    series = rows[["time_series_id", "time_series_name", "time_series_type"]].drop_duplicates()
    data_directory.write_tables(
        destination,
        SETTINGS,
        observations=observations.drop_duplicates(),
        # The rows with no model only carry the earlier weeks' outcomes.
        forecasts=forecasts.dropna(subset="experiment_name"),
        # One large negative correction would otherwise make France look like an exporter.
        series=series.assign(constraint_direction="high"),
    )


def convert(source: Path, destination: Path) -> None:
    """Make two data directories, DESTINATION/quantiles and DESTINATION/samples."""
    quantiles = read_rows(data_directory.find_files(source, "example_quantile.csv")[0])
    samples = read_rows(data_directory.find_files(source, "example_sample_continuous.csv")[0])
    write_form(quantiles, destination / "quantiles", quantile_level=quantiles["quantile_level"])
    write_form(
        samples, destination / "samples", ensemble_member=samples["sample_id"].astype("Int32")
    )


if __name__ == "__main__":
    data_directory.run_converter(convert)
