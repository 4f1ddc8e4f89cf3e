"""Build the site in a temporary directory, and rename it to OUT/site once it is complete."""

import hashlib
import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import yaml

from gridscore.api.marts import Marts
from gridscore.engine.workspace import Workspace
from gridscore.errors import GridscoreError, UsageError
from gridscore.site import REPORTS_DIR, packages
from gridscore.site.sources import write_sources

_MARKER = "written-by-gridscore.json"
_EVIDENCE_DIRECTORIES = ["_app", "api", "data"]


def normalise_base_path(base_path: str) -> str:
    """Return `base_path` as Evidence requires: empty, or with a leading and no trailing slash."""
    path = f"/{base_path.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w-][\w.-]*)*", path, re.ASCII):
        raise UsageError(
            "--base-path takes a path such as /forecasts, of letters, digits, `.`, `_` and `-`."
        )
    # Evidence does not add the base path to a URL that already starts with it.
    for name in [*_EVIDENCE_DIRECTORIES, *(page.stem for page in REPORTS_DIR.glob("pages/*.md"))]:
        if path and f"/{name}".startswith(path):
            raise UsageError(f"--base-path {path} clashes with the site's /{name}. Choose another.")
    return path


def write_project(marts: Marts, project: Path, base_path: str, *, has_observations: bool) -> None:
    """Write an Evidence project that lacks only node_modules."""
    # File by file, since copytree would carry over the modes of a read-only install.
    for source in REPORTS_DIR.rglob("*"):
        if source.is_file():
            target = project / source.relative_to(REPORTS_DIR)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    # Evidence would interpret this directory as its own connections.
    shutil.rmtree(project / "sources")
    with (project / "evidence.config.yaml").open("a", encoding="utf-8") as config:
        yaml.safe_dump({"deployment": {"basePath": base_path}}, config)
    write_sources(marts, project, has_observations=has_observations)


def build_site(output_directory: Path, base_path: str, *, has_observations: bool) -> Path:
    """Return OUT/site, building it unless it already shows these marts with these options."""
    marts, site = Marts(output_directory), output_directory / "site"
    marts.read_rows("build_info")
    workspace = Workspace(output_directory.resolve())
    with workspace.lock():
        previous = _read_marker(site)
        workspace.clear_scratch()
        project = workspace.scratch / "site"
        try:
            write_project(marts, project, base_path, has_observations=has_observations)
            fingerprint = _compute_fingerprint(project)
            if previous.get("fingerprint") != fingerprint:
                new_site = _compile_project(project)
                names = sorted(path.name for path in new_site.iterdir())
                marker = json.dumps({"fingerprint": fingerprint, "names": names})
                (new_site / _MARKER).write_text(marker, encoding="utf-8")
                _replace_site(new_site, site, [*previous.get("names", []), *names, _MARKER])
        finally:
            workspace.clear_scratch()
    return site


def _read_marker(site: Path) -> dict[str, Any]:
    if not site.is_symlink():
        if (site / _MARKER).is_file():
            return dict(json.loads((site / _MARKER).read_text(encoding="utf-8")))
        if not site.exists() or (site.is_dir() and not any(site.iterdir())):
            return {}
    raise GridscoreError(f"gridscore did not write {site}. Move it, or choose another --out.")


def _compute_fingerprint(project: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(project.rglob("*")):
        if path.is_file():
            digest.update(bytes(path.relative_to(project)) + path.read_bytes())
    return digest.hexdigest()


def _compile_project(project: Path) -> Path:
    packages.require_node()
    (project / "node_modules").symlink_to(packages.install_packages(), target_is_directory=True)
    print("Building the site. This takes a minute or two.", file=sys.stderr)
    packages.run_command(
        ["node", "node_modules/@evidence-dev/evidence/cli.js", "build:strict"],
        project,
        "The site did not build, and any earlier one is unchanged",
        project / "temporary",
    )
    # Without this, GitHub Pages hides the directory _app.
    (project / "build" / ".nojekyll").touch()
    return project / "build"


def _replace_site(new_site: Path, site: Path, generated_names: list[str]) -> None:
    """Replace the site, keeping the user's top-level entries, such as CNAME or .git."""
    if not site.exists():
        new_site.rename(site)
        return
    for path in site.iterdir():
        if path.name in generated_names:
            continue
        if path.is_dir():
            shutil.copytree(path, new_site / path.name, symlinks=True)
        else:
            shutil.copy2(path, new_site / path.name, follow_symlinks=False)
    old_site = site.rename(new_site.with_name("old_site"))
    try:
        new_site.rename(site)
    except BaseException:
        old_site.rename(site)
        raise
