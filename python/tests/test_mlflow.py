"""`gridscore mlflow` against real stores: a SQLite file, and a server on loopback."""

import contextlib
import hashlib
import json
import math
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from data_builder import HOUR, START, DataBuilder
from gridscore.tracking import store
from gridscore.tracking.store import MlflowClient, Store

SPECIAL_NAME = "o'brien {{ 1+1 }} <b>/x"
DAY = 24
FOLD_DAYS = {"short": 200, "long": 220, "tuning": 240, "last": 260, "live": 280}


def compute_digest(text):
    return hashlib.md5(text.encode()).hexdigest()[:8]


@pytest.fixture(scope="module")
def published(build, tmp_path_factory):
    """Every observation is 10, so a forecast of 10 + e has an error of e."""
    builder, hours = DataBuilder(), 300 * DAY
    builder.add_series("a", [10] * hours, "Solar PV")
    builder.add_series("b", [10] * hours, "solar-pv")
    builder.add_series("c", [10] * hours, "All")
    builder.add_series("d", [10] * hours, "Primary (11 kV)")
    builder.add_series("young", [math.nan] * 190 * DAY + [10] * 110 * DAY, "Primary (11 kV)")

    def add_errors(fold, by_series, lead=HOUR, experiment=SPECIAL_NAME):
        for series, error in by_series.items():
            index = (FOLD_DAYS[fold] + 15) * DAY
            builder.add_forecast(experiment, series, index, [10 + error], lead, fold)

    add_errors("short", {"a": 1, "b": 2, "c": 3, "d": 6, "young": 500})
    add_errors("long", {"a": 4})
    add_errors("long", {"a": 8}, lead=14 * DAY * HOUR)
    add_errors("tuning", {"a": 50})
    add_errors("last", {"a": 700})
    add_errors("live", {"a": 900})
    add_errors("short", {"a": 1}, experiment="partial")
    starts = [START + day * DAY * HOUR for day in list(FOLD_DAYS.values())[:4]]
    folds = {
        "fold_id": list(FOLD_DAYS)[:4],
        "role": ["leaderboard", "leaderboard", "dev", "final_test"],
        "val_start": starts,
        "val_end": [start + 19 * DAY * HOUR for start in starts],
    }
    tags = {
        "experiment_name": [SPECIAL_NAME],
        "family": "trees",
        "cv_role": "mine",
        "cost (£)": "9",
    }
    data_dir = builder.write(tmp_path_factory.mktemp("data"), folds=folds, experiments=tags)
    select = ["+mlflow_metrics", "+leaderboard", "+experiments", "+folds", "+build_info"]
    return build(data_dir, select, baselines=[]).assert_success().out_dir / "selected"


@pytest.fixture(scope="module")
def logged(command, published, tmp_path_factory):
    """A directory of results, logged once to its default store from an empty working directory."""
    out_dir = tmp_path_factory.mktemp("logged") / "it's 100%41 [out]? #@"
    shutil.copytree(published, out_dir)
    with contextlib.chdir(tmp_path_factory.mktemp("elsewhere")):
        result = command("mlflow", "--out", out_dir)
        assert result.status == 0, result.err
        assert not any(Path().iterdir())
    assert list(out_dir.parent.iterdir()) == [out_dir]
    return out_dir


@pytest.fixture
def out_dir(logged, tmp_path):
    return shutil.copytree(logged, tmp_path / "out")


def create_client(out_dir):
    return MlflowClient(Store.from_uri(None, out_dir).uri)


def get_runs(client, name=SPECIAL_NAME, where=""):
    runs = client.search_runs([client.get_experiment_by_name(name).experiment_id], where)
    by_fold = {run.data.tags.get("fold_id", "parent"): run for run in runs}
    assert len(by_fold) == len(runs)
    return by_fold


def dump_store(out_dir):
    with contextlib.closing(sqlite3.connect(out_dir / "mlflow.db")) as database:
        return list(database.iterdump())


def rewrite_mart(out_dir, mart, columns="*", where="true"):
    """Change a published mart as a rebuild would."""
    path = out_dir / "marts" / f"{mart}.parquet"
    table = pd.read_parquet(path)
    duckdb.from_df(table).query("mart", f"select {columns} from mart where {where}").to_parquet(
        str(path)
    )


def test_fold_run_averages_eligible_series_by_type(logged):
    metrics = get_runs(create_client(logged))["short"].data.metrics
    assert {key: value for key, value in metrics.items() if key.startswith("mae_")} == {
        "mae__all": (1 + 2 + 3 + 6) / 4,
        "mae__all__intraday": 3,
        f"mae__solar_pv_{compute_digest('Solar PV')}": 1,
        f"mae__solar_pv_{compute_digest('solar-pv')}": 2,
        f"mae__all_{compute_digest('All')}": 3,
        "mae__primary_11_kv": 6,
    }
    assert metrics["nmae__all"] == pytest.approx(0.3)
    assert metrics["pinball_loss_p90__all"] == pytest.approx(0.1 * 3)


def test_only_allowlisted_metrics_are_logged(logged):
    metrics = get_runs(create_client(logged))["short"].data.metrics
    assert {key.split("__")[0] for key in metrics} == {
        *("mae", "nmae", "rmse", "mbe", "crps", "spread_skill_ratio", "mean_pinball_loss"),
        *("pinball_loss_p10", "pinball_loss_p50", "pinball_loss_p90", "mbe_p50", "mbe_p95"),
        *("picp_p10_p90", "interval_width_p10_p90", "exceedance_rate_p95"),
        *("twcrps_historical_p98", "brier_historical_p98"),
    }


def test_parent_run_averages_and_counts_leaderboard_folds(logged):
    parent = get_runs(create_client(logged))["parent"].data
    for key, mean, n_folds in [
        ("mae__all", (3 + 6) / 2, 2),
        ("mae__all__intraday", (3 + 4) / 2, 2),
        ("mae__all__extended_range", 8, 1),
        ("mae__primary_11_kv", 6, 1),
    ]:
        assert (parent.metrics[key], parent.metrics[f"n_folds/{key}"]) == (mean, n_folds)
    assert parent.tags["n_leaderboard_folds"] == "2"


def test_runs_are_nested_and_tagged(logged):
    client = create_client(logged)
    runs = get_runs(client)
    assert set(runs) == {"parent", "short", "long", "tuning"}
    [epoch] = pd.read_parquet(logged / "marts" / "build_info.parquet").epoch_id
    for fold, run in runs.items():
        tags, is_parent = run.data.tags, fold == "parent"
        assert run.info.status == "FINISHED"
        assert tags["cv_role"] == ("parent" if is_parent else "fold")
        assert tags.get("mlflow.parentRunId") == (None if is_parent else runs["parent"].info.run_id)
        assert (tags["epoch_id"], tags["family"], tags["coverage"]) == (epoch, "trees", "1.0")
        assert tags[f"cv_role_{compute_digest('cv_role')}"] == "mine"
        assert [value for name, value in tags.items() if name.startswith("cost")] == ["9"]
    assert runs["tuning"].data.tags["fold_role"] == "dev"
    assert client.get_experiment_by_name(SPECIAL_NAME).tags["family"] == "trees"
    partial = get_runs(client, "partial")["short"].data.tags
    assert (partial["coverage"], partial["board_status"]) == ("0.25", "low_coverage")


def test_logging_is_idempotent(command, out_dir):
    before = dump_store(out_dir)
    rewrite_mart(
        out_dir, "mlflow_metrics", "* replace (metric_value * (1 + 1e-15) as metric_value)"
    )
    assert "0 new, 0 updated, 6 unchanged" in command("mlflow", "--out", out_dir).out
    assert dump_store(out_dir) == before


def test_rebuild_updates_values_and_clears_obsolete_ones(command, out_dir):
    client = create_client(out_dir)
    parent_id = get_runs(client)["parent"].info.run_id
    client.log_metric(parent_id, "mae__train", 0.5)
    client.set_tag(parent_id, "note", "keep")
    rewrite_mart(
        out_dir,
        "mlflow_metrics",
        "* replace (metric_value / 2 as metric_value)",
        "horizon_slice != 'extended_range' and fold_id != 'tuning'",
    )
    rewrite_mart(out_dir, "experiments", "* replace ('{}' as tags)")
    assert "0 new, 6 updated" in command("mlflow", "--out", out_dir).out

    runs = get_runs(client)
    parent = runs["parent"].data
    assert parent.metrics["mae__all"] == 2.25
    assert [each.value for each in client.get_metric_history(parent_id, "mae__all")] == [4.5, 2.25]
    assert math.isnan(parent.metrics["mae__all__extended_range"])
    assert parent.metrics["n_folds/mae__all__extended_range"] == 0
    assert math.isnan(runs["tuning"].data.metrics["mae__all"])
    assert parent.tags["family"] == client.get_experiment_by_name(SPECIAL_NAME).tags["family"] == ""
    assert (parent.metrics["mae__train"], parent.tags["note"]) == (0.5, "keep")
    assert "0 new, 0 updated" in command("mlflow", "--out", out_dir).out


def test_new_epoch_creates_runs_and_preserves_old_runs(command, out_dir):
    client = create_client(out_dir)
    old = {fold: run.to_dictionary() for fold, run in get_runs(client).items()}
    rewrite_mart(out_dir, "build_info", "* replace ('next' as epoch_id)")
    assert "6 new, 0 updated" in command("mlflow", "--out", out_dir).out
    kept = get_runs(client, where="tags.epoch_id != 'next'")
    assert {fold: run.to_dictionary() for fold, run in kept.items()} == old
    assert get_runs(client, where="tags.epoch_id = 'next'").keys() == old.keys()


def test_foreign_tags_metrics_and_failed_runs_are_preserved(command, out_dir):
    client = create_client(out_dir)
    client.rename_experiment(client.get_experiment_by_name(SPECIAL_NAME).experiment_id, "archived")
    experiment_id = client.create_experiment(SPECIAL_NAME, tags={"family": "theirs"})

    def create_run(status, **tags):
        run_id = client.create_run(experiment_id, tags={"cv_role": "fold"} | tags).info.run_id
        client.set_terminated(run_id, status)
        return run_id

    run_ids = [
        create_run("FINISHED", cv_role="parent"),
        create_run("FINISHED", fold_id="short", coverage="theirs"),
        create_run("FAILED", fold_id="long"),
        create_run("KILLED", fold_id="tuning"),
    ]
    client.log_metric(run_ids[0], "mae__all", 99)
    expected = [client.get_run(run_id).to_dictionary() for run_id in run_ids]

    output = command("mlflow", "--out", out_dir).out
    assert "4 new, 0 updated" in output
    assert "kept the values that others set for family." in output
    assert "0 new, 0 updated" in command("mlflow", "--out", out_dir).out
    assert [client.get_run(run_id).to_dictionary() for run_id in run_ids] == expected
    assert client.get_experiment(experiment_id).tags["family"] == "theirs"
    assert get_runs(client, where="tags.family = 'trees'")["parent"].data.metrics["mae__all"] == 4.5


def test_values_that_others_set_on_logged_runs_are_preserved(command, out_dir):
    client = create_client(out_dir)
    runs = get_runs(client)
    parent_id, failed_id = runs["parent"].info.run_id, runs["long"].info.run_id
    client.log_metric(parent_id, "mae__all", 99)
    client.log_metric(parent_id, "twcrps_historical_p98__all__intraday", 98)
    client.set_tag(parent_id, "family", "edited")
    client.set_terminated(failed_id, "FAILED")
    failed_run = client.get_run(failed_id).to_dictionary()
    rewrite_mart(out_dir, "mlflow_metrics", "* replace (metric_value / 2 as metric_value)")

    assert "1 new, 5 updated" in command("mlflow", "--out", out_dir).out
    parent = client.get_run(parent_id).data
    assert (parent.metrics["mae__all"], parent.tags["family"]) == (99, "edited")
    assert parent.metrics["twcrps_historical_p98__all__intraday"] == 98
    assert parent.metrics["mae__all__intraday"] == 3.5 / 2
    assert client.get_run(failed_id).to_dictionary() == failed_run


def test_runs_of_release_0_2_are_updated_in_place(command, out_dir):
    client = create_client(out_dir)
    run = get_runs(client)["short"]
    client.delete_tag(run.info.run_id, "gridscore.signatures")
    tokens, _, scopes = zip(*(key.partition("__") for key in run.data.metrics), strict=True)
    record = {"tokens": tokens, "scopes": scopes, "tags": ["family", "gridscore.tokens"]}
    for name, values in record.items():
        client.set_tag(run.info.run_id, f"gridscore.{name}", ",".join(set(values)))
    client.log_metric(run.info.run_id, "mae__train", 7)
    assert "0 new, 0 updated" in command("mlflow", "--out", out_dir).out

    rewrite_mart(out_dir, "experiments", "* replace ('{}' as tags)")
    for expected in (1.5, 0.75):
        rewrite_mart(out_dir, "mlflow_metrics", "* replace (metric_value / 2 as metric_value)")
        assert "0 new" in command("mlflow", "--out", out_dir).out
        data = client.get_run(run.info.run_id).data
        assert (data.metrics["mae__all"], data.metrics["mae__train"]) == (expected, 7)
        assert data.tags["family"] == ""


def test_interrupted_logging_is_resumed(command, out_dir, monkeypatch):
    rewrite_mart(out_dir, "mlflow_metrics", "* replace (metric_value / 2 as metric_value)")
    log_batch = MlflowClient.log_batch

    def log_one_metric(client, run_id, metrics, **_):
        log_batch(client, run_id, metrics[:1])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(MlflowClient, "log_batch", log_one_metric)
        assert command("mlflow", "--out", out_dir).status == 130
    rewrite_mart(out_dir, "mlflow_metrics", "* replace (metric_value / 2 as metric_value)")
    output = command("mlflow", "--out", out_dir).out
    assert ("0 new, 6 updated" in output, "kept" in output) == (True, False)


def test_deleted_experiment_is_reported(command, out_dir):
    client = create_client(out_dir)
    client.delete_experiment(client.get_experiment_by_name("partial").experiment_id)
    result = command("mlflow", "--out", out_dir)
    assert result.status == 1
    assert "partial is deleted" in result.err


@pytest.fixture
def closed_port():
    """Bound, so that nothing else can take it, but not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def server(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with (tmp_path / "server.log").open("w") as log:
        process = subprocess.Popen(
            [
                *(sys.executable, "-m", "mlflow", "server", "--workers", "1"),
                *("--host", "127.0.0.1", "--port", str(port)),
                *("--backend-store-uri", "sqlite:///server.db"),
            ],
            cwd=tmp_path,
            env=os.environ
            | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false", "MLFLOW_MODEL_CATALOG_URI": ""},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        for _ in range(900):
            assert process.poll() is None, (tmp_path / "server.log").read_text()
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        yield f"127.0.0.1:{port}"
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_existing_server_runs_are_reused(command, published, server):
    client = MlflowClient(f"http://{server}")
    experiment_id = client.create_experiment(SPECIAL_NAME)
    theirs = {
        "parent": client.create_run(experiment_id, tags={"cv_role": "parent"}),
        "short": client.create_run(experiment_id, tags={"cv_role": "fold", "fold_id": "short"}),
    }
    client.log_metric(theirs["short"].info.run_id, "mae__train", 99, step=7)

    arguments = ("mlflow", "--out", published, "--tracking-uri", f"http://ann:hunter2@{server}")
    result = command(*arguments)
    assert "4 new, 2 updated" in result.out, result.err
    assert "hunter2" not in result.out + result.err
    runs = get_runs(client)
    assert all(runs[fold].info.run_id == run.info.run_id for fold, run in theirs.items())
    assert runs["parent"].data.metrics["mae__all"] == 4.5
    metrics = runs["short"].data.metrics
    assert (metrics["mae__all"], metrics["mae__train"]) == (3, 99)
    assert "0 new, 0 updated" in command(*arguments).out
    assert not (published / "mlflow.db").exists()

    wrong_path = command(*arguments[:-1], f"{arguments[-1]}/elsewhere")
    assert (wrong_path.status, "hunter2" in wrong_path.err) == (1, False)


@pytest.mark.parametrize(
    ("uri", "status", "message"),
    [
        ("http://ann:hunter2@{}/?token=hunter2", 1, "at http://{}/\n  Connection refused"),
        ("postgresql://ann:hunter2@{}/runs", 1, "Cannot reach the MLflow store at postgresql://{}"),
        ("htp://ann:hunter2@{}", 1, "Cannot reach"),
        ("http://ann:hunter2/x@{}", 2, "Percent-encode"),
        ("{}", 2, "takes a URI"),
        ("", 2, "takes a URI"),
    ],
)
def test_invalid_store_uri_is_reported(
    command, published, closed_port, monkeypatch, uri, status, message
):
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    address = f"127.0.0.1:{closed_port}"
    result = command("mlflow", "--out", published, "--tracking-uri", uri.format(address))
    assert result.status == status
    assert message.format(address) in result.err
    assert "hunter2" not in result.out + result.err


@contextlib.contextmanager
def serve_statuses(statuses, error_body=b"Refused"):
    """Yield the URI of a server that responds with `statuses`, which it consumes, and then 200."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status = statuses.pop(0) if statuses else 200
            self.send_response(status)
            self.end_headers()
            self.wfile.write(b"{}" if status == 200 else error_body)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server, ThreadPoolExecutor() as pool:
        pool.submit(server.serve_forever, 0.01)
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize("status", [429, 503])
def test_transient_status_is_retried(tmp_path, status):
    statuses = [status]
    with serve_statuses(statuses) as uri, Store.from_uri(uri, tmp_path).open_client() as client:
        assert statuses == []
        statuses.append(status)
        assert client.search_experiments() == []
        assert statuses == []


@pytest.mark.parametrize("body", [b"Refused", json.dumps({"detail": "Refused"}).encode()])
@pytest.mark.parametrize(
    ("status", "message"), [(401, "not authorised"), (403, "not authorised"), (503, "is busy")]
)
def test_persistent_status_is_explained(command, published, monkeypatch, status, message, body):
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")
    with serve_statuses([status] * 9, body) as uri:
        result = command("mlflow", "--out", published, "--tracking-uri", uri)
    assert (result.status, message in result.err, "is running" in result.err) == (1, True, False)


@pytest.mark.parametrize("uri", ["databricks", "databricks://team", "databricks://scope:prefix"])
def test_databricks_uri_is_passed_to_mlflow(command, out_dir, monkeypatch, uri):
    local_client, received = create_client(out_dir), []
    monkeypatch.setattr(store, "MlflowClient", lambda uri: received.append(uri) or local_client)
    assert "6 unchanged" in command("mlflow", "--out", out_dir, "--tracking-uri", uri).out
    assert received == [uri]


def test_non_database_file_is_preserved(command, out_dir):
    (out_dir / "mlflow.db").write_text("my notes, not a database")
    result = command("mlflow", "--out", out_dir)
    assert (result.status, "not a database" in result.err) == (1, True)
    assert (out_dir / "mlflow.db").read_text() == "my notes, not a database"


def test_logging_without_build_suggests_build(command, tmp_path):
    result = command("mlflow", "--out", tmp_path / "absent")
    assert (result.status, "gridscore build" in result.err) == (1, True)
    assert not (tmp_path / "absent").exists()
