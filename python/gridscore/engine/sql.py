"""Values into and out of DuckDB."""

import glob
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyRelation

type Row = dict[str, Any]


def quote_literal(text: str) -> str:
    """Quote text for SQL. A bound parameter would import pandas, which takes most of a second."""
    return "'" + text.replace("'", "''") + "'"


def escape_paths(paths: Iterable[Path | str]) -> list[str]:
    """Return patterns that DuckDB's readers take as one file each."""
    return [glob.escape(str(path)) for path in paths]


def format_paths(paths: Iterable[Path | str]) -> str:
    """Return a SQL list that names exactly these files."""
    return f"[{', '.join(map(quote_literal, escape_paths(paths)))}]"


def convert_to_rows(relation: DuckDBPyRelation) -> list[Row]:
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]
