"""Parse the dbt project into the wheel."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ParseProject(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(self.root, "python")))
        from gridscore import parsed_project

        if version == "editable":
            parsed_project.refresh()
            return
        # The source directory may be read-only.
        self._scratch = tempfile.TemporaryDirectory()
        parsed = Path(self._scratch.name, parsed_project.PATH.name)
        parsed_project.write_manifest(parsed)
        build_data["force_include"][str(parsed)] = f"gridscore/project/{parsed.name}"
