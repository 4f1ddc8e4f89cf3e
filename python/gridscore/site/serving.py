"""Serve a built site on the loopback interface, under its base path."""

from contextlib import suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from gridscore.errors import GridscoreError

LOOPBACK = "127.0.0.1"


def create_server(site: Path, base_path: str, port: int) -> ThreadingHTTPServer:
    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments: Any) -> None:
            # A browser closes its pending connections when it leaves a page.
            with suppress(ConnectionError):
                super().__init__(*arguments, directory=str(site))

        def send_head(self) -> Any:
            if self.path.startswith(f"{base_path}/"):
                return super().send_head()
            if self.path in ("/", base_path):
                self.send_response(HTTPStatus.FOUND)
                self.send_header("Location", f"{base_path}/")
                self.end_headers()
            else:
                self.send_error(HTTPStatus.NOT_FOUND)
            return None

        def translate_path(self, path: str) -> str:
            return super().translate_path(path.removeprefix(base_path))

        def end_headers(self) -> None:
            # After a rebuild, a browser must not show cached results.
            self.send_header("Cache-Control", "no-cache")
            super().end_headers()

        def log_message(self, *_: Any) -> None:
            pass

    class Server(ThreadingHTTPServer):
        # A page requests dozens of files at once.
        request_queue_size = 128

    try:
        return Server((LOOPBACK, port), Handler)
    except (OSError, OverflowError) as error:
        raise GridscoreError(
            f"Cannot serve on port {port}: {error}. Choose another --port."
        ) from None
