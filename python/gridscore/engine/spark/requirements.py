"""Check the prerequisites of a Spark build before it starts."""

import os
import re
import shutil
import socket
import subprocess
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from gridscore.errors import GridscoreError, UsageError
from gridscore.settings import Settings

_MIN_JAVA_VERSION = 17
_CONNECT_TIMEOUT_SECONDS = 5
_GLOB_CHARACTERS = "*[]{}\\"


def is_local(master: str) -> bool:
    return master.partition("[")[0] == "local"


def check_requirements(settings: Settings) -> None:
    if not all(find_spec(module) for module in ("pyspark", "dbt.adapters.spark")):
        raise UsageError("The engine `spark` needs its extra: pip install 'gridscore[spark]'")
    if set(settings["out_dir"]) & set(_GLOB_CHARACTERS):
        raise UsageError(
            f"Spark takes any of {_GLOB_CHARACTERS} in a path as a pattern, so it cannot work in "
            f"{settings['out_dir']}. Choose another --out."
        )
    _check_java()
    _check_master(settings["spark_master"] or "local")


def _check_java() -> None:
    """Search as Spark does: under JAVA_HOME if that is set, and otherwise on the PATH."""
    home = os.environ.get("JAVA_HOME")
    requirement = f"Spark needs Java {_MIN_JAVA_VERSION} or later"
    advice = "Install it, as with `apt install default-jre-headless`, or point JAVA_HOME at it."
    java = shutil.which(Path(home, "bin", "java") if home else "java")
    if not java:
        location = f"under JAVA_HOME ({home})" if home else "on the PATH"
        raise GridscoreError(f"{requirement}, and there is none {location}. {advice}")
    process = subprocess.run([java, "-XX:-UsePerfData", "-version"], capture_output=True, text=True)
    version = re.search(r'version "(\d+)', process.stderr)
    if not version or int(version[1]) < _MIN_JAVA_VERSION:
        raise GridscoreError(
            f"{requirement}, but {java} reports:\n{process.stderr.strip()}\n{advice}"
        )


def _check_master(master: str) -> None:
    """Probe a standalone cluster's ports, since Spark would retry for a minute."""
    if not master.startswith("spark://"):
        return
    for address in master.removeprefix("spark://").split(","):
        try:
            parts = urlsplit(f"//{address}")
            if not (parts.hostname and parts.port):
                raise ValueError("it must be of the form spark://HOST:PORT")
            socket.create_connection((parts.hostname, parts.port), _CONNECT_TIMEOUT_SECONDS).close()
            return
        except (OSError, ValueError) as error:
            reason = error
    raise GridscoreError(
        f"The Spark cluster {master} cannot be reached: {reason}. "
        "Start it, or correct the setting `spark_master`."
    )
