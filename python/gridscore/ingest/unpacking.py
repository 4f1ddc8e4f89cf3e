"""Replace archives, workbooks and some Delta tables by plain files, which the cache keeps."""

import shutil
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError

from gridscore.engine.cache import Cache
from gridscore.engine.fingerprints import compute_digest
from gridscore.ingest import delta
from gridscore.ingest.limits import check_archive
from gridscore.ingest.listing import FileList, InputFile
from gridscore.ingest.options import get_read_options
from gridscore.ingest.problems import UnusableFileError, explain_read_errors
from gridscore.ingest.workbooks import write_sheet
from gridscore.settings import Settings

# zipfile raises RuntimeError for an encrypted member, or an unknown compression method.
_CONTAINER_ERRORS = (BadZipFile, RuntimeError, CalamineError)


def unpack_files(listing: FileList, settings: Settings, cache: Cache) -> FileList:
    """Return a copy of `listing` in which each file is text or Parquet."""
    unpacker = _Unpacker(FileList(listing.output_directory), settings, cache)
    unpacker.add_files(listing)
    return unpacker.result


class _Unpacker:
    def __init__(self, result: FileList, settings: Settings, cache: Cache) -> None:
        self.result = result
        self._settings = settings
        self._cache = cache

    def add_files(self, listing: FileList) -> None:
        self.result.violations += listing.violations
        self.result.issues += listing.issues
        for table, files in listing.files.items():
            # The files of a Delta snapshot share their table's name.
            sources_by_name = defaultdict(list)
            for file in files:
                sources_by_name[file.name].append(file)
            for name, sources in sources_by_name.items():
                try:
                    self._add_file(table, sources[0], [source.path for source in sources])
                except UnusableFileError as error:
                    self.result.violations.append(error.to_violation(table, name))
                    self.result.advice |= {name: error.settings} if error.settings else {}

    def _add_file(self, table: str, file: InputFile, paths: list[Path]) -> None:
        if file.snapshot:
            write = partial(delta.write_snapshot, file.snapshot)
            file = replace(file, path=self._get_entry(paths, write, file.snapshot))
        elif file.is_workbook:
            options = get_read_options(self._settings, table, {}, file.name)
            sheet, mark = options.sheet_name, options.decimal_mark
            write = partial(write_sheet, file.path, sheet_name=sheet, decimal_mark=mark)
            path = self._get_entry(paths, write, sheet, mark)
            file = replace(file, path=path)
        elif file.is_archive:
            self._add_members(table, file)
            return
        self.result.files[table].append(file)

    def _add_members(self, table: str, archive: InputFile) -> None:
        """An archive is read as a directory. Its only file, if it has one, takes its name."""
        directory = self._get_entry([archive.path], partial(_extract_archive, archive.path))
        members = FileList(self.result.output_directory)
        members.add_entry(table, PurePosixPath(archive.name), directory, archive.partition)
        files = members.files[table]
        if len(files) == 1:
            files[0] = replace(files[0], stem=archive.stem)
        elif not (files or members.violations):
            raise UnusableFileError(
                "empty_file",
                "the archive holds no table.",
                "It has no .csv, .tsv, .parquet or .xlsx file.",
                "Add one, or remove the archive.",
            )
        self.add_files(members)

    def _get_entry(self, paths: list[Path], write: Callable[[Path], None], *key: object) -> Path:
        """Return the cache entry that `write` makes from `paths`, and make it if it is absent."""
        digests = self._cache.file_digests
        name = compute_digest([digests.get_digest(path) for path in paths], key)
        entry = self._cache.reserve_entry("unpacked", name)
        # An interrupted prune can leave part of a directory, so a marker says that it is whole.
        marker = self._cache.reserve_entry("unpacked", f"{name}.complete")
        if not (entry.exists() and marker.exists()):
            shutil.rmtree(entry, ignore_errors=True)
            try:
                with explain_read_errors(*_CONTAINER_ERRORS):
                    write(self._cache.get_temp_path(entry))
            finally:
                digests.verify_unchanged(paths)
            self._cache.commit_entry(entry)
            marker.touch()
        return entry


def _extract_archive(path: Path, target: Path) -> None:
    with ZipFile(path) as archive:
        check_archive(archive.infolist(), path.stat().st_size)
        target.mkdir(exist_ok=True)
        # This keeps every member under `target`, and verifies its checksum.
        archive.extractall(target)
