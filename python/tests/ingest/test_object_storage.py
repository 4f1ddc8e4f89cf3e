"""DATA and `table_paths` as S3 URLs, against seaweedfs on loopback."""

import base64
import json
import os
import shutil
import struct
import time
import uuid
import zlib
from dataclasses import dataclass

import duckdb
import pyarrow as pa
import pytest
from deltalake import write_deltalake
from ingest_harness import (
    KEYS,
    OBSERVATION_HEADER,
    POINT,
    make_ensemble_table,
    open_sources,
    read_sources,
    write_files,
)

import s3_server
from gridscore.engine.output_directory import validate_output_directory
from gridscore.errors import GridscoreError, UsageError
from gridscore.ingest import object_storage

# Tests run with CI unset, so it is read on import.
IS_CI = os.environ.get("CI") == "true"
OBSERVATIONS = f"{OBSERVATION_HEADER}7,2025-01-13 00:00,10\n7,2025-01-13 00:30,12\n"
VENDOR = f"{KEYS},power_fcst\n{POINT},15\n"
FILES = {"observations.csv": OBSERVATIONS, "forecasts/vendor.csv": VENDOR}
LARGE_FILE = VENDOR + f"{POINT},15\n" * 10_000


@dataclass
class Prefix:
    filesystem: object
    path: str

    @property
    def url(self):
        return f"s3://{self.path}"

    def put_objects(self, contents):
        for name, content in contents.items():
            with self.filesystem.open_output_stream(f"{self.path}/{name}", None) as stream:
                stream.write(content.encode() if isinstance(content, str) else content)

    def upload_directory(self, directory):
        files = [path for path in directory.rglob("*") if path.is_file()]
        self.put_objects({path.relative_to(directory): path.read_bytes() for path in files})


@pytest.fixture(scope="module")
def server_port(tmp_path_factory):
    if not shutil.which("weed"):
        (pytest.fail if IS_CI else pytest.skip)("seaweedfs (`weed`) is not on PATH: see .ci/run")
    with s3_server.run_seaweedfs(tmp_path_factory.mktemp("seaweedfs")) as port:
        yield port


@pytest.fixture
def proxy(server_port, monkeypatch):
    with s3_server.Proxy(server_port) as proxy:
        s3_server.isolate_credentials(monkeypatch, proxy.port)
        yield proxy


@pytest.fixture
def prefix(proxy, server_port):
    filesystem = s3_server.connect_filesystem(server_port)
    filesystem.create_dir("grid")
    return Prefix(filesystem, f"grid/{uuid.uuid4().hex}")


def read_forecasts(sources):
    """Return each experiment's values."""
    raw = read_sources(sources)
    assert raw.query("from raw.violations") == []
    return {
        name: [value for (value,) in raw.read_forecast_rows(name, ["power_fcst"])]
        for (name,) in raw.query("select distinct experiment_name from raw.forecast_files")
    }


def read_mae(output_directory):
    metrics = duckdb.read_parquet(str(output_directory / "marts/forecast_metrics.parquet"))
    return set(metrics.filter("metric_name = 'mae'").select("metric_value").fetchall())


def assert_absent(secret, text, directory):
    assert secret not in text
    files = [path for path in directory.rglob("*") if path.is_file()]
    assert [path for path in files if secret.encode() in path.read_bytes()] == []


def test_url_has_the_digest_of_the_same_local_files(prefix, proxy, tmp_path):
    inputs = FILES | {
        "gridscore.yml": "input_timezone: {observations: UTC+1}",
        "forecasts/experiment_name=a%2Fb é+[1]/part.parquet": make_ensemble_table([1, 2]),
    }
    unused = ["notes.csv", "archive/old.csv", "forecasts/_old.csv", "forecasts/notes.md"]
    local = write_files(tmp_path / "data", inputs | dict.fromkeys(unused, "unused"))
    prefix.upload_directory(local)
    prefix.filesystem.create_dir(f"{prefix.path}/weather")

    sources = open_sources(f"{prefix.url}/", tmp_path / "out")
    assert proxy.take_downloads() == sorted(f"{prefix.path}/{name}" for name in inputs)
    assert sources.compute_digest() == open_sources(local).compute_digest()
    assert read_forecasts(sources) == {"a/b é+[1]": [1, 2], "vendor": [15]}
    first_time = read_sources(sources).query("select min(time)::text from raw.observations")
    assert first_time == [("2025-01-12 23:00:00",)]


def test_only_changed_objects_are_downloaded_again(prefix, proxy, tmp_path):
    prefix.put_objects(FILES | {"forecasts/retired.csv": VENDOR})
    digest = open_sources(prefix.url, tmp_path / "first").compute_digest()
    proxy.take_downloads()
    # As a CI cache restores it.
    out = shutil.copytree(tmp_path / "first", tmp_path / "out", copy_function=shutil.copyfile)
    assert open_sources(prefix.url, out).compute_digest() == digest
    assert proxy.take_downloads() == []

    prefix.filesystem.delete_file(f"{prefix.path}/forecasts/retired.csv")
    # These have one size, and at least two are written within one second.
    for value in (16, 17, 18):
        prefix.put_objects({"forecasts/vendor.csv": f"{KEYS},power_fcst\n{POINT},{value}\n"})
        assert read_forecasts(open_sources(prefix.url, out)) == {"vendor": [value]}
        assert proxy.take_downloads() == [f"{prefix.path}/forecasts/vendor.csv"]
    assert len(list(out.glob(".work/downloads/*"))) == 2


@pytest.mark.parametrize(
    ("partition", "expected"),
    [("", {"a b": [3, 4], "c": [5, 6]}), ("/experiment_name=c", {"c": [5, 6]})],
)
def test_only_live_delta_files_are_downloaded(prefix, proxy, tmp_path, partition, expected):
    def write_version(mode, **experiments):
        tables = [make_ensemble_table(v, experiment_name=name) for name, v in experiments.items()]
        table = pa.concat_tables(tables)
        write_deltalake(tmp_path / "delta", table, mode=mode, partition_by=["experiment_name"])
        prefix.upload_directory(tmp_path / "delta")

    def list_data_downloads():
        return [path for path in proxy.take_downloads() if path.endswith(".parquet")]

    write_version("append", c=[1, 2])
    write_version("overwrite", **{"a b": [3, 4], "c": [5, 6]})
    data = write_files(tmp_path / "data", {"observations.csv": OBSERVATIONS})
    paths = {"forecasts": prefix.url + partition}
    assert read_forecasts(open_sources(data, tmp_path / "out", table_paths=paths)) == expected
    assert len(list_data_downloads()) == len(expected)

    write_version("overwrite", c=[7, 8])
    assert read_forecasts(open_sources(data, tmp_path / "out", table_paths=paths)) == {"c": [7, 8]}
    assert len(list_data_downloads()) == 1


def test_delta_deletion_vector_is_downloaded_and_applied(prefix, tmp_path):
    directory, vector_id = tmp_path / "delta", uuid.UUID(int=1)
    features = {"delta.enableDeletionVectors": "true"}
    write_deltalake(directory, make_ensemble_table([1, 2]), configuration=features)
    # deltalake cannot write one. After the magic number is a roaring bitmap of the row index 0.
    bitmap = struct.pack("<IQIIIHHIH", 1681511377, 1, 0, 12346, 1, 0, 0, 16, 0)
    vector = struct.pack(">BI", 1, len(bitmap)) + bitmap + struct.pack(">I", zlib.crc32(bitmap))
    (directory / f"deletion_vector_{vector_id}.bin").write_bytes(vector)
    [log] = directory.glob("_delta_log/*.json")
    actions = [json.loads(line) for line in log.read_text().splitlines()]
    next(action["add"] for action in actions if "add" in action)["deletionVector"] = {
        "storageType": "u",
        "pathOrInlineDv": base64.z85encode(vector_id.bytes).decode(),
        "offset": 1,
        "sizeInBytes": len(bitmap),
        "cardinality": 1,
    }
    log.write_text("\n".join(map(json.dumps, actions)))
    prefix.upload_directory(directory)
    data = write_files(tmp_path / "data", {"observations.csv": OBSERVATIONS})
    sources = open_sources(data, table_paths={"forecasts": prefix.url})
    assert read_forecasts(sources) == {"forecasts": [2]}


@pytest.mark.parametrize("suffix", ["", "/data"])
def test_unsupported_table_is_refused_without_download(prefix, proxy, tmp_path, suffix):
    prefix.put_objects({"metadata/1.metadata.json": "{}", "data/part.parquet": "PAR1"})
    data = write_files(tmp_path / "data", {"observations.csv": OBSERVATIONS})
    raw = read_sources(open_sources(data, table_paths={"forecasts": prefix.url + suffix}))
    assert "Iceberg" in str(raw.query("from raw.violations"))
    assert proxy.take_downloads() == []


def test_relative_table_path_starts_from_the_url(prefix, tmp_path):
    settings = "table_paths: {observations: ../meters/2025.csv}"
    prefix.put_objects({"meters/2025.csv": OBSERVATIONS})
    prefix.put_objects({"data/gridscore.yml": settings, "data/forecasts/vendor.csv": VENDOR})
    raw = read_sources(open_sources(f"{prefix.url}/data", tmp_path / "out"))
    assert raw.query("select power from raw.observations order by time") == [(10,), (12,)]


def test_local_table_path_replaces_the_table_in_data(tmp_path, monkeypatch):
    write_files(tmp_path, {"shared/acme.csv": VENDOR, "runs/experiment_name=b/1.csv": VENDOR})
    settings = {"gridscore.yml": "table_paths: {forecasts: ../shared/acme.csv}"}
    data = write_files(tmp_path / "data", FILES | settings)
    sources = open_sources(data)
    assert read_forecasts(sources) == {"acme": [15]}
    assert "('ignored_file', 'forecasts'" in str(read_sources(sources).query("from raw.issues"))

    monkeypatch.chdir(tmp_path)
    for path, name in [("shared", "acme"), ("runs", "b"), ("runs/experiment_name=b", "b")]:
        assert read_forecasts(open_sources(data, table_paths={"forecasts": path})) == {name: [15]}
    with pytest.raises(GridscoreError, match="absent for `forecasts`, which does not exist"):
        open_sources(data, table_paths={"forecasts": "absent"})
    with pytest.raises(UsageError, match="read as input"):
        validate_output_directory(tmp_path / "runs/out", data, [tmp_path / "runs"])


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("s3://absent/data", "s3://absent/data. The bucket does not exist"),
        ("s3://absent", "s3://absent. The bucket does not exist"),
        ("{url}/fore", "No object has this key or prefix"),
        ("{url}/observations.csv", "is a file, not a directory"),
        ("{url}/forecasts", "gridscore.yaml is not read"),
    ],
)
def test_wrong_url_is_explained(prefix, tmp_path, url, message):
    prefix.put_objects(FILES | {"forecasts/gridscore.yaml": "{}"})
    with pytest.raises(GridscoreError, match=message):
        open_sources(url.format(url=prefix.url), tmp_path)


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("AWS_ACCESS_KEY_ID", "hunter2", "Access was refused"),
        ("AWS_SECRET_ACCESS_KEY", "hunter2", "Access was refused"),
        ("AWS_ENDPOINT_URL", "http://me:hunter2@127.0.0.1:{port}", "must hold no credentials"),
    ],
)
def test_refused_credential_is_not_shown(
    prefix, proxy, tmp_path, monkeypatch, variable, value, message
):
    prefix.put_objects(FILES)
    monkeypatch.setenv(variable, value.format(port=proxy.port))
    with pytest.raises(GridscoreError, match=message) as caught:
        open_sources(prefix.url, tmp_path)
    assert_absent("hunter2", str(caught.value), tmp_path)


@pytest.mark.parametrize(
    "url",
    [
        "s3://me:hunter2@grid/data",
        "s3://me:a/hunter2@grid/data",
        "s3://grid/data?secret_key=hunter2",
        "https://me:hunter2@127.0.0.1/data",
    ],
)
def test_credential_in_url_is_refused_and_not_shown(command, proxy, tmp_path, url):
    setting = f"table_paths: {{forecasts: '{url}'}}"
    for arguments in [(url,), (tmp_path, "--vars", setting), (tmp_path, "--vars", setting[:-1])]:
        result = command("build", *arguments, "--out", tmp_path / "out")
        assert result.status == 2
        assert_absent("hunter2", result.out + result.err, tmp_path)


@pytest.mark.parametrize("fault", ["disconnect", "stall"])
def test_broken_transfer_fails_in_time_and_is_not_kept(prefix, proxy, tmp_path, monkeypatch, fault):
    monkeypatch.setattr(object_storage, "TIMEOUT_SECONDS", 1)
    monkeypatch.setattr(object_storage, "MAX_ATTEMPTS", 1)
    prefix.put_objects(FILES | {"forecasts/vendor.csv": LARGE_FILE})
    proxy.fault, start = fault, time.monotonic()
    with pytest.raises(GridscoreError, match=r"vendor\.csv\. The connection failed"):
        open_sources(prefix.url, tmp_path)
    assert time.monotonic() - start < 30

    proxy.fault = None
    open_sources(prefix.url, tmp_path)
    copies = {path.read_text() for path in tmp_path.glob(".work/downloads/*")}
    assert copies == {OBSERVATIONS, LARGE_FILE}


def test_object_replaced_during_download_is_refused(prefix, proxy, tmp_path):
    prefix.put_objects({"observations.csv": OBSERVATIONS})
    revised = {"observations.csv": OBSERVATIONS.replace(",12", ",13")}
    proxy.on_download = lambda _: prefix.put_objects(revised)
    with pytest.raises(GridscoreError, match="changed during its download"):
        open_sources(prefix.url, tmp_path)
    assert list(tmp_path.glob(".work/downloads/*")) == []


def test_command_follows_the_bucket_and_keeps_results_on_failure(command, prefix, proxy, tmp_path):
    prefix.put_objects(FILES | {"gridscore.yml": "baselines: []"})
    arguments = ("build", prefix.url, "--out", tmp_path, "--select", "+forecast_metrics")
    result = command(*arguments)
    assert result.status == 0, result.err
    # The forecast is 15 and the observation 12.
    assert read_mae(tmp_path / "selected") == {(3,)}
    assert "Nothing has changed" in command(*arguments).out
    for secret in (s3_server.ACCESS_KEY, s3_server.SECRET_KEY):
        assert_absent(secret, result.out + result.err, tmp_path)

    prefix.put_objects({"forecasts/vendor.csv": LARGE_FILE})
    proxy.fault = "disconnect"
    result = command(*arguments)
    assert (result.status, "The connection failed" in result.err) == (1, True)
    assert read_mae(tmp_path / "selected") == {(3,)}
