"""Render the adoption protocol's report on a contrast."""

import difflib

from gridscore.api.marts import Marts, Row
from gridscore.cli.terminal.contrast import Contrast
from gridscore.cli.terminal.tables import escape_markdown_text
from gridscore.cli.terminal.verdict_sections import SECTIONS
from gridscore.errors import GridscoreError, UsageError


def _format_verdict(marts: Marts, verdict: Row) -> str:
    contrast = Contrast.from_marts(marts, verdict)
    (build,) = marts.read_rows("build_info")
    parts = [
        f"# {verdict['outcome']}: {escape_markdown_text(verdict['contrast_name'])}",
        "**The data is simulated.**" if build["is_simulated"] else "",
        *(part for section in SECTIONS for part in section(contrast)),
        escape_markdown_text(build["data_credit"] or ""),
    ]
    return "\n\n".join(part for part in parts if part)


def render_verdicts(marts: Marts, name: str | None) -> str:
    """Return the report on the named contrast, or of each one."""
    verdicts = {row["contrast_name"]: row for row in marts.read_rows("adoption_verdicts")}
    if not verdicts:
        raise GridscoreError("There are no verdicts. Add a `contrasts` table, and build again.")
    if name is not None and name not in verdicts:
        (nearest,) = difflib.get_close_matches(name, verdicts, n=1, cutoff=0)
        raise UsageError(f"No contrast is named {name}. Did you mean {nearest}?")
    selected = list(verdicts.values()) if name is None else [verdicts[name]]
    return "\n\n".join(_format_verdict(marts, verdict) for verdict in selected)
