"""The simulated demo has its documented properties, and modifies only its own files."""

import duckdb
import numpy as np
import pytest
import yaml

import gridscore.demo
from gridscore.demo import files, write_demo
from gridscore.errors import GridscoreError


@pytest.fixture(scope="module")
def demo_data(tmp_path_factory):
    directory = tmp_path_factory.mktemp("demo")
    write_demo(directory)
    return directory


def read_leaderboard_points(demo_data, experiment, series="true"):
    """Return the leaderboard fold's observations, rows of members and leads in hours."""
    points = duckdb.execute(
        f"""
        select power, list(power_fcst) as members,
            (epoch(valid_time) - epoch(power_fcst_init_time)) / 3600 as lead_hours
        from read_parquet($1) as forecasts
        inner join read_parquet($2) as observations using (time_series_id)
        where valid_time = time and {series}
        group by time_series_id, power_fcst_init_time, valid_time, power
        order by time_series_id, power_fcst_init_time, valid_time
        """,
        [
            str(demo_data / f"forecasts/experiment_name={experiment}/fold_id=year_2025/*.parquet"),
            str(demo_data / "observations.parquet"),
        ],
    ).df()
    return points.power.to_numpy(), np.stack(points.members), points.lead_hours.to_numpy()


def compute_spread_skill(observed, members):
    m = members.shape[1]
    variance = members.var(axis=1, ddof=1).mean() * (m + 1) / m
    return np.sqrt(variance / np.mean((members.mean(axis=1) - observed) ** 2))


def test_calibrated_experiment_has_uniform_ranks(demo_data):
    # The solar farm is left out: at night its members all tie at zero.
    observed, members, leads = read_leaderboard_points(
        demo_data, "calibrated", "time_series_id != 4"
    )
    ranks = (members < observed[:, None]).sum(axis=1)
    assert np.bincount(ranks) / len(ranks) == pytest.approx(np.full(32, 1 / 32), rel=0.15)
    spreads = []
    for is_in_slice in (leads <= 36, (leads > 36) & (leads <= 168), leads > 168):
        assert compute_spread_skill(observed[is_in_slice], members[is_in_slice]) == pytest.approx(
            1, abs=0.06
        )
        spreads.append(members[is_in_slice].std(axis=1).mean())
    assert spreads[0] < spreads[1] < spreads[2]
    assert set(leads) == set(range(1, 337))


def test_narrow_experiment_has_half_spread(demo_data):
    observed, members, _ = read_leaderboard_points(demo_data, "too_narrow")
    assert compute_spread_skill(observed, members) == pytest.approx(0.5, abs=0.025)


@pytest.mark.parametrize(
    ("experiment", "series", "share_above_median"),
    # The normal distribution leaves 24% above 0.7 standard deviations.
    [("biased", 5, 0.75), ("alarmist", 5, 0.25), ("alarmist", 6, 0.75)],
)
def test_shifted_experiments_have_expected_bias(demo_data, experiment, series, share_above_median):
    observed, members, _ = read_leaderboard_points(
        demo_data, experiment, f"time_series_id = {series}"
    )
    is_above = observed > np.median(members, axis=1)
    assert is_above.mean() == pytest.approx(share_above_median, abs=0.06)


def test_late_experiment_lags_by_one_hour(demo_data):
    observed, members, _ = read_leaderboard_points(demo_data, "late", "time_series_id = 7")
    median = np.median(members, axis=1)
    assert np.abs(median[1:] - observed[:-1]).mean() < 0.7 * np.abs(median - observed).mean()


def test_vendor_is_calibrated_with_larger_error(demo_data):
    observed, quantiles, _ = read_leaderboard_points(
        demo_data, "vendor_quantiles", "time_series_id != 4"
    )
    coverage = (observed[:, None] <= np.sort(quantiles)).mean(axis=0)
    assert coverage[2:-2] == pytest.approx([0.1, 0.25, 0.5, 0.75, 0.9], abs=0.02)
    assert [coverage[0], 1 - coverage[-1]] == pytest.approx([0.01, 0.01], abs=0.003)
    _, members, _ = read_leaderboard_points(demo_data, "calibrated", "time_series_id != 4")
    vendor, best = (np.abs(np.median(x, axis=1) - observed).mean() for x in (quantiles, members))
    assert vendor > best


def test_data_is_labelled_simulated(demo_data):
    assert yaml.safe_load((demo_data / "gridscore.yml").read_text())["is_simulated"] is True
    assert "simulated" in (demo_data / "README.md").read_text()


def test_second_call_modifies_no_file(demo_data):
    before = {path: path.stat().st_mtime_ns for path in demo_data.rglob("*")}
    write_demo(demo_data)
    assert {path: path.stat().st_mtime_ns for path in demo_data.rglob("*")} == before


def test_directory_with_foreign_files_is_rejected(tmp_path):
    (tmp_path / "series.csv").write_text("mine")
    with pytest.raises(GridscoreError, match="did not write"):
        write_demo(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.fixture
def few_files(monkeypatch):
    names = ["observations.parquet", "series.csv", *list(files.FILES)[-1:]]
    few = {name: files.FILES[name] for name in names}
    monkeypatch.setattr(files, "FILES", few)
    return few


def test_interrupted_write_is_repeated_identically(demo_data, tmp_path, few_files, monkeypatch):
    def interrupt(path):
        path.write_text("half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setitem(few_files, "series.csv", interrupt)
        write_demo(tmp_path)
    assert not (tmp_path / "observations.parquet").exists()
    write_demo(tmp_path)
    for name in few_files:
        assert (tmp_path / name).read_bytes() == (demo_data / name).read_bytes()


def test_new_version_removes_only_its_own_files(tmp_path, few_files, monkeypatch):
    write_demo(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    del few_files["series.csv"]
    monkeypatch.setattr(gridscore.demo, "_compute_version", lambda: "next")
    write_demo(tmp_path)
    assert not (tmp_path / "series.csv").exists()
    assert (tmp_path / "notes.txt").read_text() == "mine"
