"""The check that fails a user's CI when an experiment falls behind its baseline."""

import pytest

from data_builder import DataBuilder
from trailing_check import CHECK, list_shortfalls

SPECIAL_NAME = "o'brien {{ 1+1 }} <b>/x"
SETTINGS = """
baselines: []
must_not_trail_on: [nmae, ncrps]
must_not_trail:
  "o'brien {{ 1+1 }} <b>/x": [good, bad]
  good: replica
  wide: good
  partial: good
  bad: absent
"""


@pytest.fixture(scope="module")
def failed(command, tmp_path_factory):
    """Observations and capacity are 10. `wide` has a perfect median and a plain CRPS of 6 - 3."""
    builder, root = DataBuilder(), tmp_path_factory.mktemp("check")
    builder.add_series("feeder", [10, 10, 10])
    experiments = {"good": [11], "replica": [9], SPECIAL_NAME: [12.5], "bad": [15], "wide": [4, 16]}
    for name, members in experiments.items():
        for index in (0, 1):
            builder.add_forecast(name, "feeder", index, members)
    builder.add_forecast("partial", "feeder", 0, [10])
    (builder.write(root / "data") / "gridscore.yml").write_text(SETTINGS)
    return root, command("build", root / "data", "--out", root / "out", "--select", "+leaderboard")


def test_failure_reports_experiment_and_difference(failed):
    assert failed[1].status == 1
    assert [line.strip() for line in failed[1].err.splitlines() if line.startswith("  ")] == [
        "absent is not on the leaderboard. Check the name.",
        f"{SPECIAL_NAME} is behind good on ncrps by 15 points of capacity: "
        "25.000% against 10.000%.",
        f"{SPECIAL_NAME} is behind good on nmae by 15 points of capacity: 25.000% against 10.000%.",
        "partial has no rank: its status is low_coverage.",
        "wide is behind good on ncrps by 20 points of capacity: 30.000% against 10.000%.",
    ]


def test_failure_publishes_nothing(failed):
    assert [path.name for path in (failed[0] / "out").iterdir()] == [".work"]


@pytest.mark.parametrize(
    ("tolerance", "expected_count", "expected_ending"),
    [
        (14.9, 3, "The tolerance is 14.9."),
        (15, 1, "The tolerance is 15."),
        (20, 0, ""),
        (
            "significant",
            3,
            "4 weeks, and the board has 2: set must_not_trail_tolerance to a number.",
        ),
    ],
)
def test_tolerance_allows_deficits_up_to_it(failed, tolerance, expected_count, expected_ending):
    shortfalls = list_shortfalls(failed[0] / "out", tolerance)
    deficits = [line for line in shortfalls if "is behind" in line]
    assert [line.endswith(expected_ending) for line in deficits] == [True] * expected_count
    assert len(shortfalls) == expected_count + 2


def test_better_or_equal_rank_passes(build, failed):
    data_dir, out_dir = failed[0] / "data", failed[0] / "out"
    checks = {"good": ["replica", "bad"], "replica": "good"}
    build(data_dir, "+leaderboard", out_dir, must_not_trail=checks).assert_success()
    [failure] = build(data_dir, "+leaderboard", out_dir, must_not_trail={"bad": "good"}).failures
    assert failure.startswith(CHECK)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("must_not_trail: good", "must map experiments to baselines"),
        ("must_not_trail: {good: good}", "its own baseline"),
        ("must_not_trail: {good: []}", "empty list"),
        ("must_not_trail_tolerance: -1", "`significant`, or 0 or more points"),
        ("must_not_trail_tolerance: 5%", "`significant`, or 0 or more points"),
        ("must_not_trail_on: []", "empty list"),
        ("must_not_trail_on: crps", "Did you mean `ncrps`?"),
    ],
)
def test_vacuous_check_is_rejected(command, tmp_path, setting, message):
    result = command("build", tmp_path, "--out", tmp_path / "out", "--vars", setting)
    assert (result.status, message in result.err) == (2, True)
