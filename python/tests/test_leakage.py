"""What follows from suspected leakage, on two simulated series of which only `b` leaks."""

import json

import numpy as np
import pandas as pd
import pytest

from gridscore.api.marts import Marts
from gridscore.site.building import write_project
from gridscore.tracking.plan import read_plan
from harness import write_tables

TIMES = pd.date_range("2023-01-01 01:00", "2024-05-01", freq="h")
SUSPECTS = {"copy", "wrong_shift", "wrong_shift+recalibrated"}
SETTINGS = """
baselines: []
holdout_start: 2024-04-01
recalibrate: [wrong_shift]
leakage_allowlist: [checked]
"""


def make_rows(random):
    mean = pd.Series(20 + 5 * np.cos(2 * np.pi * TIMES.hour / 24))
    mean += np.sin(np.arange(len(TIMES)) / 17)
    noise = pd.Series(random.normal(size=len(TIMES)))
    return pd.DataFrame(
        {
            "valid_time": TIMES,
            "power_fcst_init_time": TIMES.ceil("D") - pd.Timedelta(days=2),
            "power": mean + noise,
            "honest": mean,
            "late": mean.shift(1),
            "wrong_shift": mean + noise.shift(2) / 2,
            "copy": mean + noise + 0.01,
            "checked": mean + noise,
        }
    )


@pytest.fixture(scope="module")
def data_directory(tmp_path_factory):
    random = np.random.default_rng(5)
    rows = pd.concat(make_rows(random).assign(time_series_id=name) for name in "ab")
    directory = write_tables(
        tmp_path_factory.mktemp("leakage"),
        observations=rows[["time_series_id", "valid_time", "power"]].rename(
            columns={"valid_time": "time"}
        ),
        folds={"fold_id": ["main"], "val_start": ["2024-01-01"], "val_end": ["2024-03-29"]},
        contrasts={
            "contrast_name": ["leaking_treatment", "leaking_reference", "allowed"],
            "treatment": ["copy", "honest", "honest"],
            "reference": ["honest", "copy", "checked"],
            "tier": "setting",
            "controls_passed": True,
            "serving_ok": True,
        },
    )
    rows = rows[rows.valid_time > "2023-12-01"]
    keys = rows[["time_series_id", "power_fcst_init_time", "valid_time"]]
    for name in ("honest", "late", "wrong_shift", "copy", "checked"):
        medians = rows[name].where(rows.time_series_id == "b", rows.honest)
        write_tables(
            directory / "forecasts",
            **{name: keys.assign(p1=medians - 2, p50=medians, p99=medians + 2)},
        )
    (directory / "gridscore.yml").write_text(SETTINGS)
    return directory


@pytest.fixture(scope="module")
def built(build, data_directory):
    return build(data_directory).assert_success()


def test_only_leaks_and_their_variants_are_suspected(built):
    suspects = built.query("from experiments where is_leakage_suspected")
    evidence = suspects.set_index("experiment_name").leakage_evidence
    assert set(evidence.index) == SUSPECTS
    assert "On series b, its error is at most" in evidence["copy"]
    assert "observation 2 h before each valid time" in evidence["wrong_shift"]
    assert evidence["wrong_shift+recalibrated"].startswith("It repairs wrong_shift")


def test_suspect_keeps_rank_and_is_marked(built, command):
    board = built.query("from leaderboard where is_leakage_suspected and population = 'all'")
    assert set(board.experiment_name) == SUSPECTS
    assert board.rank_nmae.notna().all()
    assert "copy (suspected leakage)" in command("show", "--out", built.out_dir).out


@pytest.mark.parametrize(
    "arguments", ["show", "show --metric mae", "compare honest copy", "verdict leaking_treatment"]
)
def test_commands_name_suspect(built, command, arguments):
    output = command(*arguments.split(), "--out", built.out_dir).out
    assert "copy is suspected of leakage" in output
    assert "checked is suspected" not in output


def test_diagnosis_leads_with_leakage(built, command):
    rows = built.query("from diagnoses where fault = 'suspected_leakage'")
    assert set(rows.experiment_name) == SUSPECTS
    assert "leakage_allowlist" in command("diagnose", "copy", "--out", built.out_dir).out


def test_site_and_mlflow_mark_suspects(built, tmp_path):
    marts = Marts(built.out_dir)
    write_project(marts, tmp_path, "", has_observations=False)
    listed = json.loads((tmp_path / "components" / "suspects.json").read_text())
    assert {row["experiment_name"] for row in listed} == SUSPECTS
    tags = {each.name: each.parent.tags["is_leakage_suspected"] for each in read_plan(marts)}
    assert {name for name, value in tags.items() if value == "true"} == SUSPECTS


def test_leak_in_either_arm_needs_human(built):
    assert dict(built.query("select contrast_name, outcome from adoption_verdicts").values) == {
        "leaking_treatment": "needs-human",
        "leaking_reference": "needs-human",
        "allowed": "rejected",
    }
    failed = built.query("from adoption_conditions where check_name = 'no_leakage'")
    assert failed[["other_name", "result"]].to_numpy().tolist() == [["copy", "fail"]] * 2


def test_final_test_does_not_confirm_suspect(built, data_directory, command):
    arguments = ["copy", data_directory, "--against", "late", "--out", built.out_dir]
    output = command("final-test", *arguments).out
    assert "copy is suspected of leakage" in output
    assert "suspected_leakage" in output
    assert "confirmed" not in output


def test_must_not_trail_fails_only_on_suspect(built, data_directory, command):
    checks = "{must_not_trail: {copy: honest, checked: honest}}"
    arguments = ["--out", built.out_dir, "--select", "+leaderboard", "--vars", checks]
    result = command("build", data_directory, *arguments)
    [reason] = [line.strip() for line in result.err.splitlines() if line.startswith("  ")]
    assert result.status == 1
    assert reason.startswith("copy is suspected of leakage")
