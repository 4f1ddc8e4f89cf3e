"""Other dbt projects use the score macros and the marts, without gridscore's Python."""

import json
import shutil
import subprocess
import sys
import tarfile

import duckdb
import pytest

from gridscore import PACKAGE_DIR
from harness import ROOT

# None in sys.modules makes any import of gridscore fail.
DBT_WITHOUT_GRIDSCORE = """
import sys
sys.modules["gridscore"] = None
from dbt.cli.main import dbtRunner
sys.exit(not all(dbtRunner().invoke([step]).success for step in sys.argv[1:]))
"""


def copy_example(name, destination):
    ignored_files = shutil.ignore_patterns("dbt_packages", "target", "*.duckdb", "package-lock.yml")
    return shutil.copytree(ROOT / "examples" / name, destination, ignore=ignored_files)


def run_dbt(directory, *commands):
    arguments = [sys.executable, "-c", DBT_WITHOUT_GRIDSCORE, *commands]
    result = subprocess.run(arguments, cwd=directory, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "WARNING" not in result.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    directory = copy_example("dbt_package", tmp_path_factory.mktemp("package") / "project")
    packages = directory / "packages.yml"
    packages.write_text(packages.read_text().replace("../..", json.dumps(str(ROOT))))
    run_dbt(directory, "deps", "build")
    return directory


def query(project, sql):
    with duckdb.connect(project / "my_forecasts.duckdb", read_only=True) as database:
        return database.sql(sql).fetchall()


def test_scores_match_hand_arithmetic(project):
    scores = {feeder: rest for feeder, *rest in query(project, "from ensemble_scores")}
    assert scores == {
        # 1, 2, 4, 8 against 3: errors sum to 9 and pairs to 23. p10 is 1.3 and p90 is 6.8.
        "east": pytest.approx([9 / 4 - 23 / 12, 0.1 * 3.8, 1, (1 / 4) ** 2]),
        # 6, 8 and a null against 10: errors sum to 6 and the pair is 2 apart. p90 is 7.8.
        "north": pytest.approx([6 / 2 - 2 / 2, 0.9 * 2.2, 0, 1]),
        "south": [None] * 4,
        "west": pytest.approx([3, 0.1 * 3, 0, 0]),
    }


def test_package_builds_no_gridscore_models(project):
    tables = query(project, "select table_name from information_schema.tables order by all")
    assert tables == [("ensemble_scores",), ("members",), ("observations",)]
    assert not (project / "gridscore-out").exists()


def test_user_mart_builds_on_shipped_sources(tmp_path, monkeypatch):
    with tarfile.open(ROOT / "python/tests/compatibility/0.2.0/outputs.tar.xz") as archive:
        archive.extract("out/gridscore.duckdb", tmp_path)
    database_path = tmp_path / "out" / "gridscore.duckdb"
    monkeypatch.setenv("GRIDSCORE_DATABASE", str(database_path))
    directory = copy_example("dbt_mart", tmp_path / "project")
    shutil.copy(PACKAGE_DIR / "sources.yml", directory / "models")

    # This connection's shared lock would make a writable attach fail.
    with duckdb.connect(database_path, read_only=True) as published:
        run_dbt(directory, "build")
        expected = published.sql("""
            select horizon_slice, min(nmae) from leaderboard
            where board = 'all' and fold_id = 'all' and population = 'all' and status = 'ok'
            group by all
        """).fetchall()

    with duckdb.connect(directory / "my_marts.duckdb", read_only=True) as database:
        actual = database.sql("select horizon_slice, nmae from horizon_winners").fetchall()
    assert len(expected) > 1
    assert dict(actual) == dict(expected)
