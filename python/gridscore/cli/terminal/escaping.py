"""Escape the control characters of users' text, which a terminal would interpret."""

import io
import re
from typing import TextIO

# C0, DEL, C1, and the Unicode controls that reorder bidirectional text.
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def escape_controls(text: str) -> str:
    return CONTROL_CHARACTER.sub(lambda match: repr(match[0])[1:-1], text)


def escape_multiline(text: str) -> str:
    """Escape every control character but the line feed."""
    return "\n".join(map(escape_controls, text.split("\n")))


class EscapingStream(io.TextIOBase):
    """Escapes all that a command, or a library such as dbt, writes to `stream`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(escape_multiline(text))
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        """Leave `stream` open, and unflushed: the finalizer calls this."""
