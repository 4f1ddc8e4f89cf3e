"""Detect a build that would only repeat the last one, so that dbt need not start."""

import json
from pathlib import Path

from gridscore.engine.fingerprints import compute_digest, get_file_state
from gridscore.engine.publishing import MARTS
from gridscore.engine.session import Session


def _compute_published_digest(directory: Path) -> str:
    paths = [*directory.glob("gridscore*.duckdb"), *(directory / MARTS).glob("*.parquet")]
    return compute_digest([get_file_state(path) for path in sorted(paths) if path.is_file()])


class LastBuild:
    def __init__(self, session: Session) -> None:
        self._path = session.workspace.root / "last_build.json"
        self._input_digest = compute_digest(
            session.input_digest,
            # The order of `decision_windows` and `file_overrides` matters.
            json.dumps(session.settings),
            list(session.job.selection),
            session.cache.code_digest,
        )

    def _get_state(self, directory: Path) -> dict[str, str]:
        digest = compute_digest(self._input_digest, _compute_published_digest(directory))
        return {"directory": str(directory), "digest": digest}

    def find_up_to_date_directory(self) -> Path | None:
        """Return the last build's directory, if its inputs and published files are unchanged."""
        saved = json.loads(self._path.read_bytes()) if self._path.exists() else {}
        directory = Path(saved.get("directory", self._path.parent))
        return directory if saved == self._get_state(directory) else None

    def save(self, directory: Path) -> None:
        temp_path = self._path.with_suffix(".tmp")
        temp_path.write_text(json.dumps(self._get_state(directory)), encoding="utf-8")
        temp_path.replace(self._path)
