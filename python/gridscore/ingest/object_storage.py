"""Read objects from S3, with bounded waits and errors that hold no credential."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from gridscore.errors import GridscoreError, redact_secrets

if TYPE_CHECKING:
    from pyarrow import NativeFile
    from pyarrow.fs import S3FileSystem

SCHEME = "s3://"
# For a connection, and for a transfer that has stalled.
TIMEOUT_SECONDS = 10
MAX_ATTEMPTS = 3

# Each chunk is one request.
_CHUNK_BYTES = 16 << 20
_SECRET_VARIABLES = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")
# pyarrow gives the AWS error code only as text.
_ADVICE_BY_PATTERN = {
    "NO_SUCH_BUCKET": "The bucket does not exist. Check its name, and AWS_ENDPOINT_URL.",
    "configured region|PermanentRedirect|AuthorizationHeaderMalformed": (
        "Set AWS_REGION to the bucket's region."
    ),
    "ACCESS_DENIED|ACCESS_KEY|SIGNATURE|ExpiredToken|InvalidToken": (
        "Access was refused. Check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN, "
        "or AWS_PROFILE. They need s3:ListBucket and s3:GetObject."
    ),
    "NETWORK_CONNECTION|TIMEOUT": (
        "The connection failed. Check the network and AWS_ENDPOINT_URL, and run the command again."
    ),
}


def is_url(location: object) -> bool:
    return bool(re.match(r"\s*[a-z][a-z0-9+.-]+://", str(location), re.IGNORECASE))


def normalize_url(url: str) -> str:
    """Return `url` as s3://BUCKET/KEY. A ValueError never quotes it, as it may hold a secret."""
    scheme, _, path = url.strip().partition("://")
    path = path.rstrip("/")
    if scheme.lower() not in ("s3", "s3a"):
        raise ValueError(f"It must be a local path or an {SCHEME} URL.")
    if not re.fullmatch(r"\w[\w.-]*", path.partition("/")[0], re.ASCII) or "?" in path:
        raise ValueError(
            f"A URL must be {SCHEME}BUCKET/KEY, with no credentials, port or query. "
            "Give those in AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_ENDPOINT_URL."
        )
    if not is_valid_path(path):
        raise ValueError("A URL must have no empty, `.` or `..` segment.")
    return SCHEME + path


def is_valid_path(path: str) -> bool:
    """Return whether BUCKET/KEY is also a relative path that stays under its directory."""
    return {"", ".", ".."}.isdisjoint(path.split("/"))


def _get_variable(*names: str) -> str | None:
    return next(filter(None, map(os.environ.get, names)), None)


@contextmanager
def _explain_errors(path: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = redact_secrets(str(error), (os.environ.get(name, "") for name in _SECRET_VARIABLES))
        advice = [text for pattern, text in _ADVICE_BY_PATTERN.items() if re.search(pattern, cause)]
        summary = " ".join([f"Cannot read {SCHEME}{path}.", *advice[:1]])
        raise GridscoreError(f"{summary}\n  {cause}") from None


class ObjectStore:
    """The server and credentials that the AWS_* variables name. A path is BUCKET/KEY."""

    @cached_property
    def _filesystem(self) -> S3FileSystem:
        from pyarrow import fs

        # pyarrow finds the credentials itself, but not the endpoint.
        endpoint = _get_variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
        if "@" in (endpoint or ""):
            raise GridscoreError(
                "AWS_ENDPOINT_URL must hold no credentials. "
                "Give them in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
            )
        return fs.S3FileSystem(
            endpoint_override=endpoint,
            region=_get_variable("AWS_REGION", "AWS_DEFAULT_REGION"),
            connect_timeout=TIMEOUT_SECONDS,
            request_timeout=TIMEOUT_SECONDS,
            retry_strategy=fs.AwsStandardS3RetryStrategy(max_attempts=MAX_ATTEMPTS),
        )

    def list_entries(self, path: str, *, is_recursive: bool) -> dict[str, bool]:
        """Map each entry under `path`, or else `path` itself, to whether it is a file."""
        from pyarrow.fs import FileSelector, FileType

        with _explain_errors(path):
            selector = FileSelector(path, allow_not_found=True, recursive=is_recursive)
            entries = self._filesystem.get_file_info(selector)
            entries = entries or [self._filesystem.get_file_info(path)]
            if entries[0].type == FileType.NotFound:
                bucket = path.partition("/")[0]
                is_missing = self._filesystem.get_file_info(bucket).type == FileType.NotFound
                reason = "No object has this key or prefix."
                reason = _ADVICE_BY_PATTERN["NO_SUCH_BUCKET"] if is_missing else reason
                raise GridscoreError(f"Cannot read {SCHEME}{path}. {reason}")
        return {entry.path: entry.is_file for entry in entries}

    def get_etag(self, path: str) -> str:
        """Identify the object's content. Its modification time is only exact to the second."""
        with _explain_errors(path), self._filesystem.open_input_file(path) as source:
            return _get_etag(source)

    def read_chunks(self, path: str, etag: str) -> Iterator[bytes]:
        """Yield the object's content, then raise GridscoreError unless it still has `etag`."""
        with _explain_errors(path), self._filesystem.open_input_file(path) as source:
            etags = {etag, _get_etag(source)}
            while chunk := source.read(_CHUNK_BYTES):
                yield chunk
        if etags != {self.get_etag(path)}:
            raise GridscoreError(
                f"{SCHEME}{path} changed during its download. "
                "Run the command again when it is no longer being written."
            )

    def read_bytes(self, path: str) -> bytes:
        return b"".join(self.read_chunks(path, self.get_etag(path)))


def _get_etag(source: NativeFile) -> str:
    return str(source.metadata()["ETag"].decode())
