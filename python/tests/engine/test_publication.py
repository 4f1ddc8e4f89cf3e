"""Publishing replaces the marts and preserves all that users have stored beside them."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest

from gridscore.engine.graph import Graph, Node
from gridscore.engine.publishing import Publication
from gridscore.errors import GridscoreError

ANALYST = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1])
for line in sys.stdin:
    print(connection.execute(line).fetchall(), flush=True)
connection.close()
"""


def prepare(directory, value, names=("scores",)):
    marts = [Node(name, description=f"It's {name}.", is_mart=True) for name in names]
    publication = Publication(directory, Path(tempfile.mkdtemp(dir=directory.parent)))
    with duckdb.connect() as connection:
        for name in names:
            connection.execute(f"create table {name} as select {value} as value")
        publication.write(connection, marts, Graph({m.name: m for m in marts}, frozenset(), "id"))
    return publication


def publish(directory, value, names=("scores",)):
    return prepare(directory, value, names).commit()


def query(directory, sql):
    with duckdb.connect(directory / "gridscore.duckdb") as connection:
        return connection.execute(sql).fetchall()


@contextmanager
def open_analyst(directory):
    """Yield another process that has the database open for writing."""
    command = [sys.executable, "-c", ANALYST, directory / "gridscore.duckdb"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        execute(child, "select 1")
        yield child


def execute(analyst, sql):
    print(sql, file=analyst.stdin, flush=True)
    reply = analyst.stdout.readline()
    assert reply
    return reply.strip()


def list_files(directory):
    return sorted(path.name for path in directory.iterdir())


@pytest.fixture
def directory(tmp_path):
    publish(tmp_path / "out", 1, ["scores", "obsolete"])
    return tmp_path / "out"


def test_user_objects_are_preserved_and_obsolete_marts_are_dropped(directory):
    query(
        directory,
        """
        create schema team; create sequence ids start 7; create macro twice(x) as 2 * x;
        create table team.scores (id int primary key default nextval('ids'), note text);
        insert into team.scores (note) values ('first');
        create table "my notes" as select 5 as n; comment on table "my notes" is 'mine';
        create view doubled as select twice(value) from scores;
        create index by_value on scores (value); comment on column scores.value is 'it''s MW';
        """,
    )
    assert publish(directory, 4) == []
    query(directory, "insert into team.scores (note) values ('second')")
    assert query(directory, "from team.scores") == [(7, "first"), (8, "second")]
    assert query(directory, "from doubled") == [(8,)]
    assert query(directory, "select index_name from duckdb_indexes()") == [("by_value",)]
    assert query(directory, "select comment from duckdb_columns() where comment > ''") == [
        ("it's MW",)
    ]
    tables = "select table_name, comment from duckdb_tables() where schema_name = 'main'"
    assert sorted(query(directory, tables)) == [("my notes", "mine"), ("scores", "It's scores.")]
    assert list_files(directory / "marts") == ["scores.parquet"]
    [(tags,)] = query(directory, "select tags from duckdb_databases() where not internal")
    assert tags["storage_version"].startswith("v1.0.0")


def test_user_table_with_name_of_new_mart_is_not_overwritten(directory):
    query(directory, "create table Alerts as select 5; comment on table alerts is 'mine'")
    with pytest.raises(GridscoreError, match=r"`Alerts`.*name of a mart"):
        publish(directory, 2, ["scores", "alerts"])
    assert query(directory, "from alerts, scores") == [(5, 1)]


def test_unmerged_write_ahead_log_is_preserved(directory):
    with open_analyst(directory) as analyst:
        execute(analyst, "create table mine as select 5")
        analyst.kill()
    assert (directory / "gridscore.duckdb.wal").exists()
    assert publish(directory, 2) == []
    assert list_files(directory) == ["gridscore.duckdb", "marts"]
    assert query(directory, "from mine, scores") == [(5, 2)]


@pytest.mark.parametrize("has_written_before", [False, True])
@pytest.mark.parametrize("is_killed", [False, True])
@pytest.mark.parametrize("rebuild_count", [0, 1])
def test_writes_through_open_connection_reach_later_build(
    directory, has_written_before, is_killed, rebuild_count
):
    query(directory, "create table mine as select 1 as n")
    with open_analyst(directory) as analyst:
        if has_written_before:
            execute(analyst, "insert into mine values (10)")
        [warning] = publish(directory, 2)
        assert "Reconnect" in warning
        assert execute(analyst, "from scores") == "[(1,)]"
        execute(analyst, "insert into mine values (100)")
        for _ in range(rebuild_count):
            publish(directory, 2)
        execute(analyst, "insert into mine values (1000)")
        if is_killed:
            analyst.kill()
    assert publish(directory, 3) == []
    expected_sum = 1111 if has_written_before else 1101
    assert query(directory, "select sum(n), min(value) from mine, scores") == [(expected_sum, 3)]
    assert list_files(directory) == ["gridscore.duckdb", "marts"]


def test_diverged_databases_are_both_preserved(directory):
    with open_analyst(directory) as analyst:
        publish(directory, 2)
        execute(analyst, "create table late as select 5")
    query(directory, "create table other as select 6")
    [warning] = publish(directory, 3)
    [retained] = directory.glob("gridscore.retained-*.duckdb")
    assert str(retained) in warning
    assert query(directory, f"attach '{retained}' as old; from old.late, other") == [(5, 6)]


def test_write_between_copy_and_rename_is_preserved(directory):
    publication = prepare(directory, 2)
    query(directory, "create table mine as select 5")
    assert publication.commit()
    publish(directory, 3)
    assert query(directory, "from mine, scores") == [(5, 3)]


@pytest.mark.parametrize("name", ["gridscore.duckdb", "marts/scores.parquet"])
def test_foreign_file_is_not_overwritten(tmp_path, name):
    (tmp_path / "out" / "marts").mkdir(parents=True)
    (tmp_path / "out" / name).write_text("mine")
    with pytest.raises(GridscoreError, match="did not write"):
        publish(tmp_path / "out", 1)
    assert (tmp_path / "out" / name).read_text() == "mine"
