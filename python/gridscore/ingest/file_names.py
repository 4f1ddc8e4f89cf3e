"""Read column values from a file's name, as the setting `filename_pattern` says."""

import re
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath

from gridscore.ingest.listing import InputFile, get_stem
from gridscore.ingest.problems import UnusableFileError
from gridscore.ingest.tables import TABLES
from gridscore.settings.reading import PATTERN_FIELD

# Narrower than any text, so that an id before or after a time may hold digits and underscores.
_TIME_TEXT = r"(?:\d{4}|\d\d?[-.]\w{2,3}[-.]\d{4})[\dT:._ -]*?Z?"


def apply_filename_pattern(
    file: InputFile, table_name: str, pattern: str, given_columns: set[str]
) -> InputFile:
    """Return `file` with the values in its name, for the columns that are not `given_columns`."""
    fields = PATTERN_FIELD.findall(pattern)
    needed = [name for name in fields if name in TABLES[table_name].columns.keys() - given_columns]
    if not needed:
        return file
    if not (match := _compile_pattern(table_name, pattern).search(file.name)):
        raise UnusableFileError(
            "unmatched_name",
            "the file's name does not match `filename_pattern`.",
            f"The pattern is {pattern}, and the file has no column `{needed[0]}`.",
            "Correct the pattern, in which `*` is any text, or set it for some files alone in "
            "`file_overrides`.",
            needed[0],
        )
    values = {name: match[fields.index(name) + 1] for name in needed}
    stem, path = file.stem, PurePosixPath(file.name)
    if any(value in stem for value in values.values()):
        # The files of one experiment differ in these values, so they are no part of its name.
        literal_text = get_stem(re.sub(r"\{[^{}]*\}|\*", "", PurePosixPath(pattern).name))
        directories = [
            name for name in path.parent.parts if "=" not in name and get_stem(name) != stem
        ]
        stem = literal_text.strip("_-. ") or (directories[-1] if directories else stem)
    return replace(file, partition=file.partition | values, stem=stem)


@cache
def _compile_pattern(table_name: str, pattern: str) -> re.Pattern[str]:
    columns = TABLES[table_name].columns
    parts = []
    for index, text in enumerate(PATTERN_FIELD.split(pattern)):
        if index % 2 == 0:
            parts.append("[^/]*?".join(map(re.escape, text.split("*"))))
        elif text in columns and columns[text].sql_type == "TIMESTAMP":
            parts.append(f"({_TIME_TEXT})")
        else:
            parts.append("([^/]+?)")
    # The name of an archive serves its members.
    return re.compile(rf"(?:^|/){''.join(parts)}(?:\Z|(?<=\.zip)/)")
