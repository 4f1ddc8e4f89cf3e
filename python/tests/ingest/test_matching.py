"""Matching a header to its table needs no file."""

import pytest
from ingest_harness import KEYS

from gridscore import settings
from gridscore.ingest.headers import Header
from gridscore.ingest.matching import match_header
from gridscore.ingest.options import get_read_options
from gridscore.ingest.problems import UnusableFileError


def match(table_name, line, series_ids=(), **overrides):
    names = tuple(line.split(","))
    options = get_read_options(settings.get_defaults() | overrides, table_name, {})
    return match_header(
        table_name, Header(names, ("VARCHAR",) * len(names)), {}, options, series_ids
    )


@pytest.mark.parametrize(
    ("table_name", "line", "label_column", "labels"),
    [
        ("observations", ",time, D5 ,007", "time_series_id", {2: "D5", 3: "007"}),
        ("forecasts", f"{KEYS},member0,Member 12", "ensemble_member", {3: "0", 4: "12"}),
        ("forecasts", f"{KEYS},w1,w50", "ensemble_member", {3: "1", 4: "50"}),
        ("forecasts", f"{KEYS},q05,P97_5", "quantile_level", {3: "0.05", 4: "0.975"}),
        ("forecasts", f"{KEYS},q0.1,q0.9", "quantile_level", {3: "0.1", 4: "0.9"}),
        ("experiments", "experiment_name,Model Family", "tag_name", {1: "model_family"}),
    ],
)
def test_wide_columns_are_labelled(table_name, line, label_column, labels):
    wide = match(table_name, line).layout.wide
    assert wide.labels == {index: {label_column: label} for index, label in labels.items()}


@pytest.mark.parametrize(
    ("headers", "levels"),
    [
        ("0.1,.5,0.975", [0.1, 0.5, 0.975]),
        ("5%,50%", [0.05, 0.5]),
        ("q 0.025,q 0.975", [0.025, 0.975]),
        ("quantile_P05,quantile_P95,forecast", [0.05, 0.95, 0.5]),
        ("load_q0.100,load_q0.900", [0.1, 0.9]),
        ("DEMAND_POE10,DEMAND_POE50,DEMAND_POE90", [0.9, 0.5, 0.1]),
        ("p10,median,p90", [0.1, 0.5, 0.9]),
        ("p10,p90,wind_p10,wind_p90", [0.1, 0.9]),
    ],
)
def test_level_spellings(headers, levels):
    labels = match("forecasts", f"{KEYS},{headers}").layout.wide.labels
    assert [float(each["quantile_level"]) for each in labels.values()] == levels


@pytest.mark.parametrize("headers", ["wind_p10,wind_p90", "w1,w2", "mean", "median"])
def test_features_beside_point_forecast_are_unused(headers):
    matched = match("forecasts", f"{KEYS},power_fcst,{headers}")
    assert matched.layout.wide is None
    assert list(matched.unused_headers) == headers.split(",")


@pytest.mark.parametrize("headers", ["h1,h2,h3", "1,2,3", "zone1,zone2"])
def test_numbered_hours_and_zones_are_not_members(headers):
    with pytest.raises(UnusableFileError, match="no column `power_fcst`"):
        match("forecasts", f"{KEYS},{headers}")


@pytest.mark.parametrize(
    ("first", "second"),
    [("p50", "member_0"), ("member_0", "quantile_level"), ("p50", "quantile_level")],
)
def test_two_forms_are_rejected(first, second):
    with pytest.raises(UnusableFileError) as raised:
        match("forecasts", f"{KEYS},{first},{second}")
    example = raised.value.to_violation("forecasts", "a.csv").example
    assert example == f"It has both `{first}` and `{second}`."


def test_configured_column_displaces_default_name():
    columns = {"observations": {"power": "Load MW"}}
    layout = match("observations", "time,power,load_mw", columns=columns).layout
    assert layout.indices == {"time": 0, "power": 2}


def test_series_id_is_optional_only_for_single_series():
    assert match("series", "units", ["a"]).constants == {"time_series_id": "a"}
    with pytest.raises(UnusableFileError, match="no column `time_series_id`"):
        match("series", "units", ["a", "b"])


def test_unused_settings_do_not_change_layout():
    line = f"{KEYS},p50"
    configured = match("forecasts", line, assumed_lead_hours=1, exclude_experiments=["a"])
    assert configured.layout == match("forecasts", line).layout
