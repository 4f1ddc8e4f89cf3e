"""Read DATA/gridscore.yml, and parse settings from YAML without respelling any value."""

from pathlib import Path, PurePath
from typing import Any

import yaml

from gridscore.errors import GridscoreError, UsageError, format_suggestion
from gridscore.ingest.object_storage import SCHEME, ObjectStore, is_url

FILE_NAME = "gridscore.yml"


class _Loader(yaml.SafeLoader):
    """Keeps as text any scalar that YAML would respell, such as 1.10, 007, 11:00 or NO.

    Only a setting's validator knows whether it is a name, and converts it if it is not.
    """

    def construct_lossless_scalar(self, node: yaml.ScalarNode) -> Any:
        value = yaml.SafeLoader.yaml_constructors[node.tag](self, node)
        return value if str(value).lower() == node.value else node.value

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"`{key.value}` is set twice. Merge the two, or remove the one"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


for _type in ("bool", "int", "float"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_type}", _Loader.construct_lossless_scalar)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def parse_settings_yaml(text: str | bytes, origin: str) -> dict[str, Any]:
    """Return the mapping in `text`. Errors call it `origin`."""
    try:
        settings = yaml.load(text, _Loader) or {}
    except yaml.MarkedYAMLError as error:
        # Its own message quotes the line, which may hold a secret.
        mark = error.problem_mark
        position = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise UsageError(f"{origin} is not valid YAML: {error.problem}{position}.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise UsageError(f"{origin} is not valid YAML: {error}") from None
    if not isinstance(settings, dict):
        raise UsageError(f"{origin} must be a YAML mapping, such as `time_label: start`.")
    return settings


def read_settings_file(data_directory: str) -> dict[str, Any]:
    """Return the settings that are saved in a local directory or under an S3 prefix."""
    path = data_directory.removeprefix(SCHEME)
    if is_url(data_directory):
        store = ObjectStore()
        entries = store.list_entries(path, is_recursive=False)
        is_file, read_bytes = entries.get(path), store.read_bytes
    elif Path(path).exists():
        entries = {str(entry): entry.is_file() for entry in Path(path).glob("*.y*ml")}
        is_file, read_bytes = Path(path).is_file(), lambda path: Path(path).read_bytes()
    else:
        raise GridscoreError(f"The data directory {data_directory} does not exist.")
    if is_file:
        raise GridscoreError(f"The data directory {data_directory} is a file, not a directory.")
    for entry in map(PurePath, entries):
        if entry.name == FILE_NAME:
            return parse_settings_yaml(read_bytes(str(entry)), f"{data_directory}/{FILE_NAME}")
    for entry in map(PurePath, entries):
        if entry.match("*.y*ml") and format_suggestion(entry.stem, [PurePath(FILE_NAME).stem]):
            raise UsageError(
                f"{data_directory}/{entry.name} is not read. Did you mean `{FILE_NAME}`?"
            )
    return {}
