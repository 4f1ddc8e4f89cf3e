"""The precedence of settings, and the errors for invalid ones."""

from argparse import Namespace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from gridscore import settings
from gridscore.cli.commands.options import parse_settings
from gridscore.errors import GridscoreError, UsageError


def test_vars_override_file_and_file_overrides_defaults(tmp_path):
    saved = "time_label: start\nmin_coverage: 0.5\nholdout_start: 2025-06-01T01:00:00+01:00\n"
    (tmp_path / "gridscore.yml").write_text(saved)
    resolved = settings.resolve({"data_dir": tmp_path, "min_coverage": 0.8})
    assert resolved["time_label"] == "start"
    assert resolved["min_coverage"] == 0.8
    assert resolved["holdout_start"] == "2025-06-01 00:00:00"
    assert resolved["input_timezone"] == "UTC"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "exclude_experiments",
            "[1.10, 1.1, 007, 1_0, 12:30]",
            ["1.10", "1.1", "007", "1_0", "12:30"],
        ),
        ("inflate", "[off, 2025-06-01T00:00:00Z]", ["off", "2025-06-01T00:00:00Z"]),
        ("must_not_trail", "{1.10: 010, 1.1: no}", {"1.10": ["010"], "1.1": ["no"]}),
        ("holiday_region", "NO", "NO"),
        ("min_coverage", "0.90", 0.9),
        ("step_minutes", "060", 60),
        ("is_simulated", "Yes", True),
        ("time_label", "{<<: {observations: end}, observations: start}", {"observations": "start"}),
    ],
)
def test_yaml_values_keep_their_meaning(tmp_path, name, text, expected):
    arguments = Namespace(vars=f"{name}: {text}", data=tmp_path, engine=None)
    assert settings.resolve(parse_settings(arguments))[name] == expected
    (tmp_path / "gridscore.yml").write_text(arguments.vars)
    assert settings.resolve({"data_dir": tmp_path})[name] == expected


@pytest.mark.parametrize(
    ("text", "hours"), [("UTC+1", 1), ("UTC-05:00", -5), ("+10:00", 10), ("GMT+0", 0), ("+2", 2)]
)
def test_utc_offset_is_fixed_and_positive_to_the_east(tmp_path, text, hours):
    (tmp_path / "gridscore.yml").write_text(f"input_timezone: {text}")
    zone = ZoneInfo(settings.resolve({"data_dir": tmp_path})["input_timezone"])
    offsets = {zone.utcoffset(datetime(2025, month, 1)) for month in (1, 7)}
    assert offsets == {timedelta(hours=hours)}


def test_plain_dbt_vars_keep_their_spelling(monkeypatch):
    from gridscore.engine import dbt_compat

    monkeypatch.setattr(dbt_compat, "get_flag", {"VARS": {"inflate": [1.1, 7]}}.get)
    monkeypatch.setattr("sys.argv", ["dbt", "build", "--vars={inflate: [1.10, 007]}", "-s", "@a"])
    assert dbt_compat.get_vars() == {"inflate": ["1.10", "007"]}
    # Under dbtRunner, the command line is another program's.
    monkeypatch.setattr("sys.argv", ["scheduler", "--vars", "{inflate: [a]}"])
    assert dbt_compat.get_vars() == {"inflate": [1.1, 7]}


def test_defaults_are_valid(tmp_path):
    directory = {"data_dir": tmp_path}
    assert settings.resolve(settings.get_defaults() | directory) == settings.resolve(directory)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"input_timzone": "UTC"}, "Did you mean `input_timezone`"),
        ({"time_label": {"observation": "start"}}, "Did you mean `observations`"),
        ({"time_label": "begin"}, "one of `start`, `end`"),
        ({"columns": {"observations": {"powr": "MW"}}}, "Did you mean `power`"),
        ({"columns": {"observations": {"time": "x", "power": "X"}}}, "mapped to two columns"),
        ({"step_minutes": 7.5}, "whole minutes"),
        ({"min_coverage": 95}, "from 0 to 1"),
        ({"holdout_start": "01/02/2025"}, "such as 2025-06-01"),
        ({"is_simulated": "maybe"}, "true or false"),
        ({"data_dir": ""}, "names no directory"),
        ({"data_dir": None}, "names no directory"),
        ({"step_minutes": 0, "min_coverage": True}, "step_minutes.*\n.*min_coverage"),
    ],
)
def test_invalid_setting_is_reported(tmp_path, given, message):
    with pytest.raises(UsageError, match=message):
        settings.resolve({"data_dir": tmp_path} | given)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("gridscore.yaml", "time_label: start", "Did you mean `gridscore.yml`"),
        ("gridscore.yml", "time_label: [", "not valid YAML"),
        ("gridscore.yml", "- start", "must be a YAML mapping"),
        (
            "gridscore.yml",
            "time_label: start\ntime_label: end",
            "`time_label` is set twice.*line 2",
        ),
        ("gridscore.yml", "must_not_trail: {a: b, 'a': c}", "`a` is set twice"),
        ("gridscore.yml", "input_timezone: UTC+5:30", "whole hours.*Asia/Kolkata"),
        ("gridscore.yml", "table_paths: {forecast: a}", "Did you mean `forecasts`"),
        ("gridscore.yml", "export_experiments: [a]", "not a setting.*gridscore export"),
        ("gridscore.yml", "final_test_experiments: [a]", "not a setting.*gridscore final-test"),
        ("gridscore.yml", "check_only: true", "not a setting.*gridscore check"),
        ("gridscore.yml", "out_dir: elsewhere", "cannot set `out_dir`"),
    ],
)
def test_invalid_settings_file_is_reported(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(UsageError, match=message):
        settings.resolve({"data_dir": tmp_path})


def test_missing_data_directory_raises(tmp_path):
    with pytest.raises(GridscoreError, match="does not exist"):
        settings.resolve({"data_dir": tmp_path / "absent"})
