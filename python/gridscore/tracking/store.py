"""Connect to an MLflow store, and report failures without disclosing its credentials."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Self
from urllib.parse import quote, urlsplit

import sqlalchemy
from mlflow import MlflowClient
from mlflow.exceptions import MlflowException, get_error_code
from mlflow.store.db.db_types import DATABASE_ENGINES
from mlflow.utils.credentials import get_default_host_creds
from mlflow.utils.rest_utils import http_request
from mlflow.utils.uri import is_databricks_uri, is_http_uri
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from gridscore.errors import GridscoreError, UsageError, redact_secrets

# MLflow's defaults retry a dead server for minutes. The user's environment overrides these.
_CONNECT_ENVIRONMENT = {
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "2",
    "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR": "1",
    "MLFLOW_HTTP_REQUEST_TIMEOUT": "10",
}
_LOGGING_ENVIRONMENT = {"MLFLOW_HTTP_REQUEST_MAX_RETRIES": "4", "MLFLOW_HTTP_REQUEST_TIMEOUT": "60"}
# A missing database driver raises ImportError, and a non-numeric port ValueError.
_STORE_ERRORS = (MlflowException, SQLAlchemyError, ImportError, OSError, ValueError)
_AUTHORISATION_ERROR = (
    "You are not authorised. Check the credentials, such as MLFLOW_TRACKING_USERNAME and "
    "MLFLOW_TRACKING_PASSWORD or MLFLOW_TRACKING_TOKEN, and their permissions."
)
_OVERLOAD_ERROR = "The server is busy or unavailable, and retries failed. Try again later."
_ADVICE_BY_STATUS: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: _AUTHORISATION_ERROR,
    HTTPStatus.FORBIDDEN: _AUTHORISATION_ERROR,
    HTTPStatus.TOO_MANY_REQUESTS: _OVERLOAD_ERROR,
    HTTPStatus.SERVICE_UNAVAILABLE: _OVERLOAD_ERROR,
}
_MAX_REASON_LENGTH = 400


@contextmanager
def _set_environment_defaults(defaults: dict[str, str]) -> Iterator[None]:
    added = {name: value for name, value in defaults.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


def _describe_root_cause(error: BaseException) -> str:
    """Prefer the operating system's message, such as `Connection refused`, to its wrappers'."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, TimeoutError):
            return "The request timed out"
        if isinstance(cause, OSError) and cause.strerror:
            return cause.strerror
        cause = cause.__cause__ or cause.__context__
    return str(error).partition("\n")[0]


def _parse_uri(uri: str) -> sqlalchemy.URL:
    try:
        url = sqlalchemy.make_url(uri)
        # An unescaped delimiter in a password makes parsers disagree on the host.
        is_valid = urlsplit(uri).hostname == (url.host and url.host.lower())
    except ArgumentError, ValueError:
        is_valid = False
    if not is_valid:
        raise UsageError(
            "--tracking-uri takes a URI such as http://localhost:5000, sqlite:///runs.db or "
            "databricks. Percent-encode any `/`, `?`, `#` or `@` in a password."
        )
    return url


def _check_server_status(uri: str) -> None:
    """Raise with the HTTP status, which MLflow's client drops if a proxy responds in JSON."""
    response = http_request(
        get_default_host_creds(uri),
        "/api/2.0/mlflow/experiments/search",
        "POST",
        json={"max_results": 1},
        raise_on_status=False,
    )
    if (status := response.status_code) in _ADVICE_BY_STATUS:
        raise MlflowException(f"HTTP status {status}", get_error_code(status))


@dataclass(frozen=True)
class Store:
    uri: str
    # The URI without its credentials.
    label: str
    secrets: tuple[str, ...] = ()
    # Set only for the default store.
    database_path: Path | None = None

    @classmethod
    def from_uri(cls, uri: str | None, output_directory: Path) -> Self:
        """Return the store at `uri`, or the default store in `output_directory` if it is None."""
        if uri is None:
            path = output_directory.resolve() / "mlflow.db"
            uri = sqlalchemy.URL.create("sqlite", database=str(path)).render_as_string()
            return cls(uri, uri, database_path=path)
        if is_databricks_uri(uri):
            return cls(uri, uri)
        url = _parse_uri(uri)
        query_values = [value for values in url.normalized_query.values() for value in values]
        # A user name without a password is a token.
        secrets = [secret for secret in (url.password or url.username, *query_values) if secret]
        secrets += [*(quote(secret, safe="") for secret in secrets), urlsplit(uri).password or ""]
        public_url = url._replace(username=None, password=None).set(query={})
        return cls(uri, public_url.render_as_string(), tuple(secrets))

    @property
    def artifact_directory(self) -> Path | None:
        """The directory of the default store's artifacts, in place of ./mlruns."""
        return self.database_path and self.database_path.with_name("mlflow-artifacts")

    @contextmanager
    def open_client(self) -> Iterator[MlflowClient]:
        with (
            self._translate_errors("Cannot reach", "Check that it is running, and --tracking-uri."),
            _set_environment_defaults(_CONNECT_ENVIRONMENT),
        ):
            client = self._connect()
        with (
            self._translate_errors("Could not finish logging to", "Run this again to resume."),
            _set_environment_defaults(_LOGGING_ENVIRONMENT),
        ):
            yield client

    def _connect(self) -> MlflowClient:
        is_new_file = self.database_path is not None and not self.database_path.exists()
        try:
            if is_http_uri(self.uri):
                _check_server_status(self.uri)
            elif urlsplit(self.uri).scheme.partition("+")[0] in DATABASE_ENGINES:
                # MLflow would retry a database that is down for over a minute.
                sqlalchemy.create_engine(self.uri, poolclass=sqlalchemy.NullPool).connect().close()
            client = MlflowClient(self.uri)
            client.search_experiments(max_results=1)
        except BaseException:
            # MLflow cannot open a database whose creation was interrupted.
            if self.database_path and is_new_file:
                self.database_path.unlink(missing_ok=True)
            raise
        return client

    @contextmanager
    def _translate_errors(self, summary: str, advice: str) -> Iterator[None]:
        try:
            yield
        except _STORE_ERRORS as error:
            reason = redact_secrets(_describe_root_cause(error), self.secrets)
            if self.database_path:
                advice = "Repair or move that file, or name another store with --tracking-uri."
            elif isinstance(error, MlflowException):
                advice = _ADVICE_BY_STATUS.get(error.get_http_status_code(), advice)
            raise GridscoreError(
                f"{summary} the MLflow store at {self.label}\n"
                f"  {reason[:_MAX_REASON_LENGTH]}\n  {advice}"
            ) from None
