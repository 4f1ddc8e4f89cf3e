"""The manual is complete and current, and its queries run on the demo."""

import re

import duckdb
import pytest
import yaml

from generate_reference import SOURCES_PATH, render_files
from gridscore.cli.main import COMMANDS
from harness import ROOT

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
QUERIES = re.findall(r"^### ([^\n]+)\n.*?```sql\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE)


@pytest.fixture(scope="module")
def published(demo):
    with duckdb.connect(demo.out_dir / "gridscore.duckdb", read_only=True) as database:
        yield database


def test_all_marts_and_columns_are_described(published):
    described = {
        (table["name"], column["name"])
        for table in yaml.safe_load(SOURCES_PATH.read_bytes())["sources"][0]["tables"]
        for column in table["columns"]
        if table["description"] and column["description"]
    }
    columns = published.sql("select table_name, column_name from information_schema.columns")
    actual = set(columns.fetchall())
    assert ("leaderboard", "nmae") in actual
    assert actual - described == set()


def test_generated_files_are_current():
    stale_paths = [path for path, text in render_files().items() if path.read_text("utf-8") != text]
    assert not stale_paths, "Run `python scripts/generate_reference.py`."


def test_settings_and_commands_are_documented():
    names = yaml.safe_load((ROOT / "dbt_project.yml").read_bytes())["vars"].keys() - {"definitions"}
    settings_page = (ROOT / "docs" / "settings.md").read_text("utf-8")
    commands_page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in settings_page] == []
    assert [name for name in COMMANDS if f"| `{name}" not in commands_page] == []


def list_anchors(path):
    headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_relative_links_resolve():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("*/README.md")]
    broken_links = []
    for page in pages:
        for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in list_anchors(target)):
                broken_links.append(f"{page.name}: {name}#{anchor}")
    assert broken_links == []


def test_descriptions_are_not_truncated_at_comma():
    """In a one-line mapping, YAML takes the words after an unquoted comma for another key."""
    for path in (ROOT / "models").rglob("*.yml"):
        for model in yaml.safe_load(path.read_bytes()).get("models", []):
            for column in model.get("columns", []):
                assert None not in column.values(), f"{path.name}: {column}"


def test_documented_snippet_reads_new_build_on_rerun(tmp_path, monkeypatch, capsys):
    [snippet] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gridscore-out").mkdir()
    namespace, open_connections = {}, []
    for build_name in ("first_build", "second_build"):
        # A build publishes by renaming a new file over the old one.
        with duckdb.connect(tmp_path / "new.duckdb") as database:
            database.execute("create table leaderboard as select ? as name", [build_name])
        (tmp_path / "new.duckdb").replace("gridscore-out/gridscore.duckdb")
        exec(snippet, namespace)
        open_connections.append(namespace["marts"])
        assert build_name in capsys.readouterr().out


def test_all_documented_queries_are_collected():
    assert len(QUERIES) == PAGE.count("```sql") > 0


@pytest.mark.parametrize("sql", [pytest.param(sql, id=title) for title, sql in QUERIES])
def test_documented_query_returns_rows(published, sql):
    rows = published.sql(sql).fetchall()
    assert rows
    assert all(any(value is not None for value in column) for column in zip(*rows, strict=True))
