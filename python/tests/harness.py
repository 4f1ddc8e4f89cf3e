"""Build data directories in this process."""

import contextlib
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pandas as pd

from gridscore.cli import main as cli
from gridscore.engine import runner
from gridscore.engine.job import Job
from gridscore.engine.session import Session
from gridscore.engine.workspace import Workspace

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Build:
    out_dir: Path
    failures: list[str]

    def query(self, sql, *parameters):
        """Query the working database, which holds every model that ran."""
        with duckdb.connect(Workspace(self.out_dir).database, read_only=True) as database:
            return database.execute(sql, parameters).df()

    def assert_success(self):
        assert not self.failures, "\n".join(self.failures)
        return self


@dataclass
class CommandResult:
    status: int
    out: str
    err: str


def run_build(data_dir, out_dir, select, given):
    """Run dbt even if nothing has changed. `given` may have `job`, the other fields of the Job."""
    settings = {"data_dir": data_dir, "out_dir": out_dir, **given}
    selection = [select] if isinstance(select, str) else select
    fields = settings.pop("job", {})
    with Session(Job(settings=settings, selection=selection, **fields)) as session:
        failures = runner.execute(session).failures
    return Build(out_dir, [f"{each.node_name}: {each.message}" for each in failures])


def start_build(data_dir, out_dir, select, given, **options):
    """Start the command in a process of its own, whose log can be read as it runs."""
    command = [sys.executable, "-m", "gridscore", "build", data_dir, "--out", out_dir, "--verbose"]
    return subprocess.Popen(
        [*command, "--select", select, "--vars", json.dumps(given)],
        env=os.environ | {"PYTHONPATH": str(ROOT / "python"), "PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **options,
    )


def run_command(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = cli.main([str(argument) for argument in arguments])
    return CommandResult(status, out.getvalue(), err.getvalue())


def write_tables(directory, **tables):
    """Write each data frame, or dictionary of columns, as NAME.parquet."""
    directory.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        pd.DataFrame(table).to_parquet(directory / f"{name}.parquet", index=False)
    return directory


def assert_same_marts(one, other):
    """Assert that all published marts are equal, except for the build's metadata."""

    def read_marts(built):
        result = {}
        for path in (built.out_dir / "marts").glob("*.parquet"):
            columns = "epoch_id" if path.stem == "build_info" else "*"
            result[path.stem] = duckdb.read_parquet(str(path)).select(columns).order("all").df()
        return result

    expected, actual = read_marts(one), read_marts(other)
    assert "leaderboard" in expected
    assert expected.keys() == actual.keys()
    for name, mart in expected.items():
        pd.testing.assert_frame_equal(mart, actual[name], rtol=1e-9, atol=1e-12, obj=name)
