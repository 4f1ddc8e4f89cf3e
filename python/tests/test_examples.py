"""The example converters, against the facts and scores that are known for the public data."""

import shutil
import subprocess
import sys

import pandas as pd
import pytest
import yaml

import ecmwf_wind
import neso
import nged
import scoringutils_hub
from example_data import read_observations
from harness import ROOT

HALF_HOUR = pd.Timedelta(minutes=30)


def parse_utc(time):
    return pd.Timestamp(time, tz="UTC")


@pytest.fixture(scope="module")
def data_directories(shared_data, tmp_path_factory):
    root = tmp_path_factory.mktemp("examples")
    for example in (ecmwf_wind, neso, nged, scoringutils_hub):
        example.convert(shared_data, root / example.__name__)
    return root


@pytest.fixture(scope="module")
def observed(shared_data):
    """Return each example's observations by time, with a column for each series."""
    return {
        example.__name__: read_observations(example.convert, shared_data).pivot(
            index="time", columns="time_series_id", values="power"
        )
        for example in (neso, nged)
    }


def test_neso_observations_are_contiguous(observed):
    power = observed["neso"]
    expected = pd.date_range(parse_utc("2021-01-01 00:30"), parse_utc("2026-02-07"), freq=HALF_HOUR)
    assert len(power) == 89_424
    assert (power.index == expected).all()
    assert power.notna().all(axis=None)
    assert (power.national_demand.min(), power.national_demand.max()) == (12_803, 47_382)
    assert (power.embedded_solar["2024"] == 0).mean() == pytest.approx(0.49, abs=0.02)


def test_neso_irradiance_aligns_with_embedded_solar(data_directories, observed):
    solar = observed["neso"].embedded_solar
    hourly = solar.resample("1h", closed="right", label="right").mean()
    weather = pd.read_parquet(data_directories / "neso" / "weather.parquet").set_index("time")
    assert len(weather) == 61_368
    assert hourly.corr(weather.ghi_wm2) == pytest.approx(0.945, abs=0.001)


def test_nged_observations_are_end_labelled(observed):
    power = observed["nged"]
    assert power.count().tolist() == [34_315, 34_312, 33_573]
    starts = ["2019-10-16 13:00", "2019-10-16 14:30", "2019-11-01 00:00"]
    assert power.apply(pd.Series.first_valid_index).tolist() == [
        parse_utc(start) + HALF_HOUR for start in starts
    ]
    assert power.index[-1] == parse_utc("2021-09-30 10:30")
    assert (power.Staplegrove_CB905 < 0).sum() == 5_168


def test_nged_irradiance_is_shifted_and_temperature_is_not(data_directories, shared_data):
    source = pd.read_csv(shared_data / "wpd_substations" / "df_mousehole_1_hourly.csv", index_col=0)
    ten, eleven = "2020-06-01 10:00:00", "2020-06-01 11:00:00"
    weather = pd.read_parquet(data_directories / "nged" / "weather.parquet")
    row = weather.set_index(["time_series_id", "time"]).loc["Geevor_CB52", parse_utc(eleven)]
    assert row.ghi_wm2 == source.solar_irradiance[ten]
    assert row.temperature_c == source.temperature[eleven]


@pytest.mark.parametrize(
    ("name", "credit"),
    [
        ("ecmwf_wind", "Copernicus Climate Change Service"),
        ("neso", "Supported by National Energy SO Open Data"),
        ("neso", "Weather data by Open-Meteo.com"),
        ("nged", "Supported by NGED Open Data"),
        ("scoringutils_hub/quantiles", "Copyright (c) 2020 EpiForecasts"),
    ],
)
def test_examples_include_data_credit(data_directories, name, credit):
    assert (
        credit
        in yaml.safe_load((data_directories / name / "gridscore.yml").read_text())["data_credit"]
    )


@pytest.mark.parametrize("name", ["neso", "nged"])
def test_leaderboard_fold_has_55_weeks_of_history(data_directories, observed, name):
    start = pd.read_csv(data_directories / name / "folds.csv", index_col="role").val_start[
        "leaderboard"
    ]
    first_full_row = observed[name].dropna().index[0]
    assert parse_utc(start) - first_full_row > pd.Timedelta(weeks=55)


def test_converter_rejects_nonempty_directory(shared_data, tmp_path):
    (tmp_path / "series.csv").write_text("mine")
    script = [sys.executable, ROOT / "examples" / "ecmwf_wind.py", shared_data, tmp_path]
    result = subprocess.run(script, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == f"{tmp_path} is not empty. Choose a new directory.\n"
    assert (tmp_path / "series.csv").read_text() == "mine"


@pytest.fixture(scope="module")
def scores(build, data_directories, tmp_path_factory):
    """Return pooled scores from one build of the directories' tables, stacked to save time."""
    merged = tmp_path_factory.mktemp("merged")
    sources = {
        "ecmwf": data_directories / "ecmwf_wind",
        "samples": data_directories / "scoringutils_hub" / "samples",
        "quantiles": data_directories / "scoringutils_hub" / "quantiles",
    }
    for table in ("observations", "forecasts", "series"):
        (merged / table).mkdir()
    # The hub's two directories describe the same series.
    for name in ("ecmwf", "quantiles"):
        observations = sources[name] / "observations.parquet"
        shutil.copy(observations, merged / "observations" / f"{name}.parquet")
        shutil.copy(sources[name] / "series.csv", merged / "series" / f"{name}.csv")
    for name, directory in sources.items():
        forecasts = pd.read_parquet(directory / "forecasts.parquet")
        forecasts["experiment_name"] = f"{name} " + forecasts.experiment_name
        forecasts.to_parquet(merged / "forecasts" / f"{name}.parquet")
    built = build(merged, select="+forecast_metrics", baselines=[]).assert_success()
    pooled = built.query(
        """
        select
            experiment_name, time_series_type, metric_name,
            sum(n_points) as n_points, weighted_avg(metric_value, n_points) as score
        from forecast_metrics
        where horizon_slice = 'all' and metric_param = 'all'
        group by all
        """
    )
    return pooled.set_index(["experiment_name", "time_series_type", "metric_name"])


@pytest.mark.parametrize(
    ("region", "fair_crps"),
    [("northwales", 0.0365834), ("midwales", 0.0375752), ("lanarkshire", 0.0940908)],
)
def test_ecmwf_fair_crps_matches_known_values(scores, region, fair_crps):
    row = scores.loc[f"ecmwf {region}", "wind", "crps"]
    assert (row.n_points, round(row.score, 7)) == (245, fair_crps)


@pytest.mark.parametrize(
    ("kind", "model", "n_points", "fair_crps", "wis"),
    [
        ("cases", "EuroCOVIDhub-ensemble", 128, 19436.12302, 17943.82383),
        ("cases", "EuroCOVIDhub-baseline", 128, 30075.12705, 28483.57465),
        ("cases", "epiforecasts-EpiNow2", 128, 22533.01218, 20831.55662),
        ("deaths", "EuroCOVIDhub-ensemble", 128, 48.65804, 41.42249),
        ("deaths", "EuroCOVIDhub-baseline", 128, 158.63934, 159.40387),
        ("deaths", "UMass-MechBayes", 128, 58.32609, 52.65195),
        ("deaths", "epiforecasts-EpiNow2", 119, 72.28658, 66.64282),
    ],
)
def test_hub_scores_match_published_values(scores, kind, model, n_points, fair_crps, wis):
    row = scores.loc[f"samples {model}", kind, "crps"]
    assert (row.n_points, round(row.score, 5)) == (n_points, fair_crps)
    row = scores.loc[f"quantiles {model}", kind, "wis"]
    assert (row.n_points, round(row.score, 5)) == (n_points, wis)
