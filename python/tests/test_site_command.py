"""`gridscore site` with a stub for Evidence's slow build."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest
import yaml

from gridscore.api.marts import Marts
from gridscore.cli.main import main
from gridscore.errors import GridscoreError
from gridscore.site import REPORTS_DIR, building, packages
from gridscore.site.serving import create_server
from harness import ROOT


@pytest.fixture
def out_dir(demo, tmp_path):
    """The demo's marts with no rows."""
    (tmp_path / "marts").mkdir()
    for path in (demo.out_dir / "marts").iterdir():
        pq.write_table(pq.read_schema(path).empty_table(), tmp_path / "marts" / path.name)
    return tmp_path


@pytest.fixture
def builds(monkeypatch):
    projects = []

    def compile_stub(project):
        projects.append(project)
        (project / "build").mkdir()
        (project / "build" / f"page-{len(projects)}.html").touch()
        return project / "build"

    monkeypatch.setattr(building, "_compile_project", compile_stub)
    return projects


def run_site_command(out_dir, *options):
    return main(["site", "--out", str(out_dir), *options])


def test_site_rebuilds_only_on_change_and_preserves_user_files(out_dir, builds):
    assert run_site_command(out_dir) == run_site_command(out_dir) == 0
    assert len(builds) == 1
    (out_dir / "site" / "CNAME").write_text("mine")
    assert run_site_command(out_dir, "--base-path", "forecasts/") == 0
    assert [path.name for path in (out_dir / "site").glob("*.html")] == ["page-2.html"]
    assert (out_dir / "site" / "CNAME").read_text() == "mine"


def test_no_observations_replaces_existing_site(out_dir, builds, demo, capsys):
    shutil.copy(demo.out_dir / "marts" / "build_info.parquet", out_dir / "marts")
    assert run_site_command(out_dir) == run_site_command(out_dir, "--no-observations") == 0
    assert [path.name for path in (out_dir / "site").glob("*.html")] == ["page-2.html"]
    assert capsys.readouterr().out.endswith("--serve --no-observations\n")


def read_site_data(marts_directory, project, has_observations):
    building.write_project(
        Marts(marts_directory.parent), project, "", has_observations=has_observations
    )
    tables = {path.stem: pq.read_table(path) for path in project.rglob("*.parquet")}
    return tables | {path.stem: json.loads(path.read_bytes()) for path in project.glob("*/*.json")}


def test_no_observations_makes_site_data_independent_of_values_in_series_units(demo, tmp_path):
    unitless = "('nmae', 'mase', 'spread_skill_ratio', 'picp', 'exceedance_rate', 'brier')"
    in_series_units = re.compile(r"observed|p\d+|historical_p\d+|(?!firm_rating).*_mwh?")
    (tmp_path / "marts").mkdir()
    for path in (demo.out_dir / "marts").iterdir():
        mart, expressions = duckdb.read_parquet(str(path)), []
        for name in mart.columns:
            value = f'"{name}"'
            if in_series_units.fullmatch(name):
                value = f"2 * {name}"
            elif name in ("metric_value", "value_before", "value_after") and "metric_name" in mart:
                value = f"if(metric_name in {unitless}, 1, 2) * {name}"
            elif name == "example":
                value = "'The observation is 12.5'"
            expressions.append(f'{value} as "{name}"')
        mart.select(", ".join(expressions)).write_parquet(str(tmp_path / "marts" / path.name))

    expected = read_site_data(demo.out_dir / "marts", tmp_path / "expected", False)
    assert read_site_data(tmp_path / "marts", tmp_path / "actual", False) == expected
    assert expected["fan_charts"].num_rows == 0
    assert expected["leaderboard"].num_rows == len(pd.read_parquet(path.with_stem("leaderboard")))


def test_pages_workflow_omits_observations():
    page = (ROOT / "docs" / "operations.md").read_text("utf-8")
    [workflow] = [text for text in re.findall(r"```yaml\n(.*?)```", page, re.S) if "pages" in text]
    steps = yaml.safe_load(workflow)["jobs"]["site"]["steps"]
    [command] = [step["run"] for step in steps if "gridscore site" in step.get("run", "")]
    assert "--no-observations" in command.split()


def test_missing_node_is_reported_and_preserves_site(out_dir, monkeypatch, capsys):
    (out_dir / "site").mkdir()
    (out_dir / "site" / "written-by-gridscore.json").write_text('{"names": ["index.html"]}')
    (out_dir / "site" / "index.html").write_text("last")
    monkeypatch.setenv("PATH", "")
    assert run_site_command(out_dir) == 1
    assert "Install Node.js 26 or later" in capsys.readouterr().err
    assert (out_dir / "site" / "index.html").read_text() == "last"


def test_foreign_site_directory_is_rejected(out_dir, builds, capsys):
    (out_dir / "site").mkdir()
    (out_dir / "site" / "index.html").write_text("mine")
    assert run_site_command(out_dir) == 1
    assert "did not write" in capsys.readouterr().err
    assert (out_dir / "site" / "index.html").read_text() == "mine"


def test_missing_marts_error_suggests_build(out_dir, builds, capsys):
    (out_dir / "marts" / "leaderboard.parquet").unlink()
    assert run_site_command(out_dir) == run_site_command(out_dir / "nothing") == 1
    assert capsys.readouterr().err.count("`gridscore build") == 2
    assert not (out_dir / "nothing").exists()


@pytest.mark.parametrize("path", ["https://example.org/a", "/a b", "/../a", "/series", "/d"])
def test_invalid_base_path_is_rejected(tmp_path, path):
    assert run_site_command(tmp_path, "--base-path", path) == 2


def test_read_only_install_is_staged_writable(out_dir, monkeypatch):
    install = shutil.copytree(REPORTS_DIR, out_dir / "install")
    for path in [install, *install.rglob("*")]:
        path.chmod(0o555)
    monkeypatch.setattr(building, "REPORTS_DIR", install)
    building.write_project(Marts(out_dir), out_dir / "project", "", has_observations=True)
    assert all(path.stat().st_mode & 0o200 for path in (out_dir / "project").rglob("*"))


def test_packages_install_once_after_failure_and_under_concurrency(tmp_path, monkeypatch):
    installs = []

    def run(command, directory, failure, scratch=None):
        if command[0] == "npm":
            installs.append(directory)
            (directory / "node_modules").mkdir()
            scratch.mkdir()
            if len(installs) == 1:
                raise GridscoreError(failure)

    monkeypatch.setattr(packages, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(packages, "run_command", run)
    with pytest.raises(GridscoreError):
        packages.install_packages()
    with ThreadPoolExecutor() as pool:
        (directory,) = set(pool.map(lambda _: packages.install_packages(), range(4)))
    assert directory.is_dir() and len(installs) == 2


def test_lock_file_names_no_registry():
    assert '"resolved"' not in (REPORTS_DIR / "package-lock.json").read_text()


def test_server_binds_loopback_under_base_path(tmp_path):
    (tmp_path / "index.html").write_text("home")
    fetch = build_opener(ProxyHandler({})).open
    with create_server(tmp_path, "/base", 0) as server, ThreadPoolExecutor() as pool:
        pool.submit(server.serve_forever, 0.01)
        try:
            host, port = server.server_address
            assert host == "127.0.0.1"
            assert fetch(f"http://{host}:{port}/").read() == b"home"
            with pytest.raises(HTTPError, match="404"):
                fetch(f"http://{host}:{port}/index.html")
            with pytest.raises(GridscoreError, match="another --port"):
                create_server(tmp_path, "", port)
        finally:
            server.shutdown()
