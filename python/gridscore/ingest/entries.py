"""The cache entries of inputs. Each is a directory with a manifest.

An entry holds no absolute path, so it stays valid wherever the data and output directories move.
"""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from gridscore.engine.cache import Cache
from gridscore.ingest.batches import Batch
from gridscore.ingest.database import Record

# The manifest of each entry.
type Entries = dict[Path, Record]

_MANIFEST_FILE = "manifest.json"


def ensure_entry(cache: Cache, entry: Path, write: Callable[[Path], Record]) -> Record:
    """Return the manifest of `entry`, which `write` fills if the cache lacks it."""
    is_cached = (entry / _MANIFEST_FILE).exists()
    return _read_manifest(entry) if is_cached else write_entry(cache, entry, write, [])


def write_entry(cache: Cache, entry: Path, write: Callable[[Path], Record], batch: Batch) -> Record:
    """Return the manifest of `entry`, once `write` has filled it from the files of `batch`."""
    directory = cache.get_temp_path(entry)
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir()
    manifest = write(directory) | {"fingerprints": [each.fingerprint for each in batch]}
    (directory / _MANIFEST_FILE).write_text(json.dumps(manifest, default=str), encoding="utf-8")
    # An interrupted prune can leave an entry without its manifest.
    shutil.rmtree(entry, ignore_errors=True)
    cache.commit_entry(entry, [each.file.path for each in batch])
    return _read_manifest(entry)


def reuse_entries(cache: Cache, owner: str, files: Batch) -> tuple[Entries, Batch]:
    """Reserve each cached batch whose files are all unchanged, and return the other files."""
    entries = {}
    unread = {file.fingerprint: file for file in files}
    for path in sorted((cache.directory / owner).glob(f"*/{_MANIFEST_FILE}")):
        manifest = _read_manifest(path.parent)
        if unread.keys() >= set(manifest["fingerprints"]):
            entries[cache.reserve_entry(owner, path.parent.name)] = manifest
            for fingerprint in manifest["fingerprints"]:
                del unread[fingerprint]
    return entries, list(unread.values())


def list_fingerprints(entries: Entries) -> list[str]:
    return sorted(each for manifest in entries.values() for each in manifest["fingerprints"])


def _read_manifest(entry: Path) -> Record:
    return dict(json.loads((entry / _MANIFEST_FILE).read_bytes()))
