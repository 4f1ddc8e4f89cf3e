"""Earlier releases' outputs still open, and their documented interface still exists.

Every test runs for each directory of compatibility/. To add a release or a format version, see
compatibility/generate_fixture.py.
"""

import csv
import io
import json
import re
import tarfile
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest
from mlflow import MlflowClient

from gridscore import FORMAT_VERSION, settings
from gridscore.api.marts import Marts
from gridscore.cli.main import main
from gridscore.site.building import write_project

FIXTURES = sorted(path.parent for path in Path(__file__).parent.glob("compatibility/*/*.tar.xz"))
RECORD_NAME = "final_test_reads.jsonl"
HEADLINE_FILTER = (
    "board = 'all' and fold_id = 'all' and horizon_slice = 'all' and population = 'all'"
)


@dataclass(frozen=True)
class Release:
    archive_path: Path
    interface: dict

    def extract_outputs(self, directory):
        """Return OUT. The data directory is its sibling `data`."""
        with tarfile.open(self.archive_path) as archive:
            archive.extractall(directory)
        return directory / "out"


@pytest.fixture(scope="module", params=FIXTURES, ids=lambda path: path.name)
def release(request):
    interface = json.loads((request.param / "interface.json").read_bytes())
    return Release(request.param / "outputs.tar.xz", interface)


@pytest.fixture(scope="module")
def run_command(command):
    def run(*arguments):
        result = command(*arguments)
        assert result.status == 0, result.err
        return result.out

    return run


@pytest.fixture(scope="module")
def stored(release, tmp_path_factory):
    """OUT as the release wrote it. Tests only read it."""
    return release.extract_outputs(tmp_path_factory.mktemp("stored"))


@pytest.fixture(scope="module")
def rebuilt(release, run_command, tmp_path_factory):
    """A copy of that OUT, after a build of the same data with the current code."""
    output_directory = release.extract_outputs(tmp_path_factory.mktemp("rebuilt"))
    run_command("build", output_directory.with_name("data"), "--out", output_directory)
    return output_directory


@pytest.fixture(params=["stored", "rebuilt"])
def output_directory(request, stored, rebuilt):
    return stored if request.param == "stored" else rebuilt


def connect_database(output_directory):
    return duckdb.connect(output_directory / "gridscore.duckdb", read_only=True)


def connect_parquet(output_directory):
    connection = duckdb.connect()
    for path in output_directory.glob("marts/*.parquet"):
        connection.read_parquet(str(path)).create_view(path.stem)
    return connection


def list_columns(connection):
    sql = "select table_name, column_name, data_type from information_schema.columns"
    return set(connection.sql(sql).fetchall())


def read_build_info(output_directory, column):
    with connect_database(output_directory) as database:
        return database.sql(f"select {column} from build_info").fetchall()[0][0]


def read_runs(output_directory):
    """Return the experiment name, tags and first value of each metric of each run, by run id."""
    client = MlflowClient(f"sqlite:///{output_directory / 'mlflow.db'}")
    return {
        run.info.run_id: {
            ("experiment", experiment.name),
            *(("tag", name) for name in run.data.tags),
            *(
                ("metric", key, client.get_metric_history(run.info.run_id, key)[0].value)
                for key in run.data.metrics
            ),
        }
        for experiment in client.search_experiments()
        for run in client.search_runs([experiment.experiment_id])
    }


def test_earlier_format_versions_have_fixtures(tmp_path):
    versions = {
        read_build_info(
            Release(path / "outputs.tar.xz", {}).extract_outputs(tmp_path / path.name),
            "format_version",
        )
        for path in FIXTURES
    }
    assert versions >= {1, *range(1, FORMAT_VERSION)}


def test_stored_marts_are_readable_and_complete(release, stored):
    with connect_database(stored) as database, connect_parquet(stored) as copies:
        for mart, row_count in release.interface["row_counts"].items():
            assert len(database.table(mart).fetchall()) == row_count, mart
            assert len(copies.table(mart).fetchall()) == row_count, mart


@pytest.mark.parametrize("connect", [connect_database, connect_parquet])
def test_documented_queries_run(release, output_directory, connect):
    assert release.interface["queries"]
    with connect(output_directory) as connection:
        for query in release.interface["queries"]:
            try:
                connection.sql(query["sql"]).fetchall()
            except duckdb.Error as error:
                pytest.fail(f"{query['page']}:\n{query['sql']}\n{error}")


def test_show_prints_stored_scores(stored, run_command):
    output = run_command("show", "--out", stored, "--format", "csv")
    actual = {
        row["experiment_name"]: float(row["nmae"]) for row in csv.DictReader(io.StringIO(output))
    }
    with connect_database(stored) as database:
        sql = f"select experiment_name, nmae from leaderboard where {HEADLINE_FILTER}"
        assert actual == pytest.approx(dict(database.sql(sql).fetchall()))
    assert "ensemble" in actual


@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [
        ("show", "ensemble+inflated"),
        ("show --metric rmse", "manual_heuristic"),
        ("compare ensemble vendor", "vendor"),
        ("show --costs", "An earlier release priced these results"),
        ("diagnose", "vendor"),
        ("verdict", "replace_manual"),
    ],
)
def test_commands_read_stored_marts(stored, run_command, arguments, expected_text):
    assert expected_text in run_command(*arguments.split(), "--out", stored)


def test_site_queries_read_stored_marts(stored, tmp_path):
    write_project(Marts(stored), tmp_path, "", has_observations=True)
    [path] = tmp_path.rglob("leaderboard.parquet")
    assert len(duckdb.read_parquet(str(path)).select("experiment").distinct()) == 4


@pytest.mark.parametrize("connect", [connect_database, connect_parquet])
def test_build_preserves_marts_columns_and_types(stored, rebuilt, connect):
    assert read_build_info(rebuilt, "build_id") != read_build_info(stored, "build_id")
    with connect(stored) as before, connect(rebuilt) as after:
        removed = {name for _, name, _ in list_columns(before) - list_columns(after)}
    # CHANGELOG.md gives the upgrade step for these.
    parts = ["tau", "cost_gbp", "unmet_fraction", "saving_gbp"]
    assert removed <= {"saving_gbp", *(f"like_for_like_{part}" for part in parts)}


@pytest.mark.parametrize(
    "sql",
    [
        "select experiment_name, metric_key from mlflow_metrics",
        "select metric_name, metric_param, horizon_slice from forecast_metrics",
        "select metric_name, slice from protocol_scores",
        "select population from populations",
        "select issue from data_issues",
    ],
)
def test_build_preserves_keys(stored, rebuilt, sql):
    with connect_database(stored) as before, connect_database(rebuilt) as after:
        expected = set(before.sql(sql).fetchall())
        assert expected
        assert expected - set(after.sql(sql).fetchall()) == set()


def test_build_preserves_final_test_files(stored, rebuilt):
    for path in [stored / RECORD_NAME, *stored.glob("final-test/**/*.*")]:
        assert (rebuilt / path.relative_to(stored)).read_bytes() == path.read_bytes()


def test_final_test_extends_stored_record(release, run_command, tmp_path):
    output_directory = release.extract_outputs(tmp_path)
    record = (output_directory / RECORD_NAME).read_text()
    arguments = ["ensemble+inflated", tmp_path / "data", "--against", "manual_heuristic"]
    output = run_command("final-test", *arguments, "--out", output_directory)

    assert json.loads(record)["read_at"] in output
    # The stored read was of the same month, for another champion.
    assert "already_read" in output
    first, second = (output_directory / RECORD_NAME).read_text().splitlines(keepends=True)
    assert (first, json.loads(second)["champion"]) == (record, "ensemble+inflated")


def test_mlflow_reuses_stored_runs(release, output_directory, run_command, tmp_path):
    original = release.extract_outputs(tmp_path / "original")
    updated = release.extract_outputs(tmp_path / "updated")
    for path in output_directory.glob("marts/*.parquet"):
        path.copy_into(updated / "marts")
    run_command("mlflow", "--out", updated)

    before, after = read_runs(original), read_runs(updated)
    # Four experiments, each with a parent run and one fold.
    assert len(before) == 8
    assert after.keys() == before.keys()
    for run_id, contents in before.items():
        assert contents - after[run_id] == set()


@pytest.mark.parametrize("is_logged_again", [False, True])
def test_mlflow_migrates_all_runs_of_epoch(
    release, rebuilt, run_command, tmp_path, is_logged_again
):
    output_directory = release.extract_outputs(tmp_path)
    client = MlflowClient(f"sqlite:///{output_directory / 'mlflow.db'}")
    stored_epoch = read_build_info(output_directory, "epoch_id")
    experiment_id = client.get_experiment_by_name("vendor").experiment_id
    # No current experiment has this name, as if its forecasts had been removed.
    client.rename_experiment(experiment_id, "retired")
    foreign_id = client.create_run(experiment_id, tags={"epoch_id": stored_epoch}).info.run_id
    if is_logged_again:
        path = str(output_directory / "marts" / "build_info.parquet")
        edited = duckdb.read_parquet(path).select("* replace ('edited' as data_credit)").df()
        edited.to_parquet(path)
        assert "6 updated" in run_command("mlflow", "--out", output_directory)
    for path in rebuilt.glob("marts/*.parquet"):
        path.copy_into(output_directory / "marts")

    run_command("mlflow", "--out", output_directory)
    runs = client.search_runs([each.experiment_id for each in client.search_experiments()])
    epochs = {run.info.run_id: run.data.tags["epoch_id"] for run in runs}
    assert epochs.pop(foreign_id) == stored_epoch
    # The eight stored runs, and two for the experiment that takes the name `vendor`.
    assert list(epochs.values()) == [read_build_info(rebuilt, "epoch_id")] * 10


def test_settings_keep_their_names_and_defaults(release):
    expected = release.interface["settings"]
    assert {name: settings.get_defaults().get(name, "missing") for name in expected} == expected


def test_commands_keep_their_options(release, capsys):
    assert "build" in release.interface["commands"]
    for name, options in release.interface["commands"].items():
        with pytest.raises(SystemExit, match="0"):
            main([name, "--help"])
        assert set(options) - set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) == set(), name
