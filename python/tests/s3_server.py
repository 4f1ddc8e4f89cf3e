"""A real S3 server on loopback, and a proxy that records its requests and can break a transfer."""

import json
import os
import re
import select
import socket
import socketserver
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import unquote

HOST = "127.0.0.1"
ACCESS_KEY = "test-access-key-41d8"
SECRET_KEY = "test-secret-key-9f27"
_START_TIMEOUT_SECONDS = 120


def find_free_ports(count):
    with ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


def isolate_credentials(patch, port):
    """Leave only the test's credentials and endpoint in the environment."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        patch.delenv(name)
    for name, value in {
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "AWS_ACCESS_KEY_ID": ACCESS_KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
        "AWS_REGION": "us-east-1",
        "AWS_ENDPOINT_URL": f"http://{HOST}:{port}",
    }.items():
        patch.setenv(name, value)


def connect_filesystem(port):
    from pyarrow import fs

    return fs.S3FileSystem(
        access_key=ACCESS_KEY,
        secret_key=SECRET_KEY,
        region="us-east-1",
        endpoint_override=f"http://{HOST}:{port}",
        allow_bucket_creation=True,
    )


@contextmanager
def run_seaweedfs(directory):
    """Yield the port of its S3 gateway."""
    credentials = [{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}]
    identity = {"name": "test", "credentials": credentials, "actions": ["Admin"]}
    (directory / "s3.json").write_text(json.dumps({"identities": [identity]}))
    services = ("master", "volume", "filer", "s3")
    names = [f"{service}.port{suffix}" for service in services for suffix in ("", ".grpc")]
    ports = dict(zip(names, find_free_ports(len(names)), strict=True))
    command = [
        *("weed", "server", "-dir=.", f"-ip={HOST}", f"-ip.bind={HOST}"),
        *("-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-master.raftHashicorp"),
        *("-s3", "-s3.config=s3.json", f"-s3.ip.bind={HOST}", "-s3.port.iceberg=0"),
        *("-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock"),
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    log_path = directory / "weed.log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(directory)}
    environment["AWS_EC2_METADATA_DISABLED"] = "true"
    with (
        log_path.open("wb") as log,
        subprocess.Popen(command, cwd=directory, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            deadline = time.monotonic() + _START_TIMEOUT_SECONDS
            while not _is_listening(ports["s3.port"]):
                assert server.poll() is None and time.monotonic() < deadline, log_path.read_text()
                time.sleep(0.1)
            yield ports["s3.port"]
        finally:
            server.kill()


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex((HOST, port)) == 0


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, client, byte_count = self.server, self.request, 0
        with socket.create_connection((HOST, proxy.upstream_port)) as upstream, suppress(OSError):
            while True:
                source = select.select([client, upstream], [], [])[0][0]
                if not (data := source.recv(16384)):
                    return
                if source is client:
                    byte_count = 0
                    if match := re.match(rb"GET /([^ ?]+) ", data):
                        proxy.downloads.append(unquote(match[1].decode()))
                        proxy.on_download(proxy.downloads[-1])
                    upstream.sendall(data)
                elif proxy.fault and (byte_count := byte_count + len(data)) > proxy.FAULT_OFFSET:
                    if proxy.fault == "stall":
                        client.recv(1)
                    return
                else:
                    client.sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    """With `fault` set to "disconnect" or "stall", each response stops after FAULT_OFFSET bytes."""

    FAULT_OFFSET = 50_000
    daemon_threads = True

    def __init__(self, upstream_port):
        super().__init__((HOST, 0), _Relay)
        self.upstream_port = upstream_port
        self.port = self.server_address[1]
        self.fault = None
        # The BUCKET/KEY of each GetObject request.
        self.downloads = []
        self.on_download = lambda path: None
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def take_downloads(self):
        downloads, self.downloads = self.downloads, []
        return sorted(downloads)
