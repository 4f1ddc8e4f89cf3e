"""Open a text file, and split its lines into fields."""

import codecs
import csv
import gzip
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO, TextIO

from gridscore.ingest.limits import check_expansion
from gridscore.ingest.listing import InputFile
from gridscore.ingest.problems import MAX_LINE_BYTES, describe_long_line, explain_read_errors

_CHUNK_LENGTH = 1 << 20


@dataclass(frozen=True)
class TextFile:
    _raw: BinaryIO
    _text: TextIO
    _is_uncompressed_utf_8: bool

    @property
    def is_plain(self) -> bool:
        """Whether DuckDB can read the file itself, judging by the lines read so far.

        It can read gzip, but does not verify the checksum, and it misreads CR CR LF.
        """
        return self._is_uncompressed_utf_8 and self._text.newlines in (None, "\n", "\r\n")

    def read_line(self) -> str:
        line = self._text.readline(MAX_LINE_BYTES)
        if len(line) == MAX_LINE_BYTES:
            raise describe_long_line()
        return line.lstrip("\ufeff")

    def copy_rest(self, target: TextIO) -> None:
        length = 0
        while chunk := self._text.read(_CHUNK_LENGTH):
            length += target.write(chunk)
            check_expansion(self._raw.tell(), length)


@contextmanager
def open_text(file: InputFile, encoding: str) -> Iterator[TextFile]:
    # A sheet has been written as UTF-8.
    encoding = "utf-8" if file.is_workbook else codecs.lookup(encoding).name
    with explain_read_errors(), file.path.open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if file.is_gzip else raw
        is_utf_8 = encoding in ("utf-8", "utf-8-sig")
        with io.TextIOWrapper(stream, encoding) as text:
            yield TextFile(raw, text, is_utf_8 and not file.is_gzip)


def split_row(lines: Sequence[str], delimiter: str) -> tuple[list[str], int]:
    """Return the fields of the row that starts `lines`, and how many lines its quotes span."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        return next(reader, []), reader.line_num
    except csv.Error:  # A field is longer than the csv module allows.
        return lines[0].split(delimiter), 1
