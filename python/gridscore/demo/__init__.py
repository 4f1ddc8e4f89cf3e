"""The simulated demo: a data directory with a known distribution and known forecast faults."""

import hashlib
from pathlib import Path

from gridscore.errors import GridscoreError

# Lists the directory's files before they are written, and gains the version once they all are.
_RECORD = ".written-by-gridscore-demo"
_COMPLETE = "complete: "


def write_demo(directory: Path) -> None:
    """Write the demo, unless the directory already holds this version of it."""
    record = directory / _RECORD
    if (
        not record.is_file()
        and directory.exists()
        and (directory.is_file() or any(directory.iterdir()))
    ):
        raise GridscoreError(
            f"The demo would overwrite {directory}, which gridscore did not write. "
            "Choose another --out."
        )
    lines = record.read_text(encoding="utf-8").splitlines() if record.is_file() else []
    written = [directory / line for line in lines if not line.startswith(_COMPLETE)]
    last_line = _COMPLETE + _compute_version()
    if last_line in lines and all(path.is_file() for path in written):
        return

    from gridscore.demo.files import FILES, write_files

    for path in written:
        if path.is_file():
            path.unlink()
    directory.mkdir(parents=True, exist_ok=True)
    record.write_text("".join(f"{name}\n" for name in FILES), encoding="utf-8")
    write_files(directory)
    with record.open("a", encoding="utf-8") as stream:
        stream.write(f"{last_line}\n")


def _compute_version() -> str:
    """Fingerprint this package's source, so that any change to the simulation rewrites it."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
