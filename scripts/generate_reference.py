"""Generate the reference of marts and the shipped dbt sources from the marts' YAML."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[1]
PAGE_PATH = ROOT / "docs" / "marts.md"
SOURCES_PATH = ROOT / "python" / "gridscore" / "sources.yml"
NOTICE = "Generated from models/marts by scripts/generate_reference.py. Do not edit."

type Model = dict[str, Any]


def load_marts() -> dict[str, list[Model]]:
    """Return the marts by topic, which is the name of their directory."""
    marts_by_topic: dict[str, list[Model]] = {}
    for path in sorted((ROOT / "models" / "marts").rglob("*.yml")):
        for model in yaml.safe_load(path.read_bytes()).get("models", []):
            marts_by_topic.setdefault(path.parent.name, []).append(model)
    return marts_by_topic


def get_description(node: dict[str, Any]) -> str:
    """Return the description of a model or column on one line."""
    return " ".join(node["description"].split())


def iterate_page_lines(marts_by_topic: dict[str, list[Model]]) -> Iterator[str]:
    yield f"<!-- {NOTICE} -->\n\n# Marts and columns\n"
    yield "Each mart is a table of `OUT/gridscore.duckdb` and a file in `OUT/marts/`."
    yield "[Python and SQL](python.md) shows how to query them.\n"
    yield "| Topic | Marts |\n|---|---|"
    for topic, marts in marts_by_topic.items():
        links = ", ".join(f"[`{mart['name']}`](#{mart['name']})" for mart in marts)
        yield f"| {topic} | {links} |"
    for marts in marts_by_topic.values():
        for mart in marts:
            yield f"\n## {mart['name']}\n\n{get_description(mart)}\n"
            yield "| Column | Type | Description |\n|---|---|---|"
            for column in mart["columns"]:
                description = get_description(column).replace("|", r"\|")
                yield f"| `{column['name']}` | {column['data_type']} | {description} |"


def render_sources(marts_by_topic: dict[str, list[Model]]) -> str:
    tables = [
        {
            "name": mart["name"],
            "description": get_description(mart),
            "columns": [
                {key: column[key] for key in ("name", "data_type")}
                | {"description": get_description(column)}
                for column in mart["columns"]
            ],
        }
        for marts in marts_by_topic.values()
        for mart in marts
    ]
    source = {
        "name": "gridscore",
        "description": "The marts of OUT/gridscore.duckdb, attached under the alias `gridscore`.",
        "database": "gridscore",
        "schema": "main",
        "tables": tables,
    }
    # An unlimited width keeps each column on one line.
    text = yaml.safe_dump(
        {"sources": [source]},
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=float("inf"),
    )
    return f"# {NOTICE}\n{text}"


def render_files() -> dict[Path, str]:
    """Return the content of each generated file, by path."""
    marts_by_topic = load_marts()
    return {
        PAGE_PATH: "\n".join(iterate_page_lines(marts_by_topic)) + "\n",
        SOURCES_PATH: render_sources(marts_by_topic),
    }


if __name__ == "__main__":
    for output_path, content in render_files().items():
        output_path.write_text(content, encoding="utf-8")
