"""Read published marts from their Parquet copies, which no analyst's database lock can block."""

from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import yaml

from gridscore import PACKAGE_DIR, PROJECT_DIR, __version__
from gridscore.engine.sql import Row as Row
from gridscore.engine.sql import convert_to_rows, format_paths
from gridscore.engine.sql import quote_literal as quote_literal
from gridscore.errors import GridscoreError

# These marts read only other marts. Where results lack one, or any of its columns, its model's own
# SQL derives it.
DERIVABLE_MODELS = {path.stem: path for path in PROJECT_DIR.glob("models/marts/findings/*.sql")}


@cache
def _read_macros() -> str:
    return "".join(path.read_text("utf-8") for path in PROJECT_DIR.glob("macros/findings/*.sql"))


@cache
def _read_column_types() -> dict[str, dict[str, str]]:
    """Return each mart's columns and their types, as this release publishes them."""
    [source] = yaml.load((PACKAGE_DIR / "sources.yml").read_bytes(), yaml.CSafeLoader)["sources"]
    return {
        table["name"]: {column["name"]: column["data_type"] for column in table["columns"]}
        for table in source["tables"]
    }


def _get_empty_relation(mart: str) -> str:
    types = _read_column_types()[mart]
    nulls = ", ".join(f'null::{type_} as "{name}"' for name, type_ in types.items())
    return f"(select {nulls} where false)"


class Marts:
    def __init__(self, output_directory: Path) -> None:
        self.directory = output_directory / "marts"
        self._connection = duckdb.connect(config={"autoinstall_known_extensions": False})

    def is_published(self, mart: str) -> bool:
        return (self.directory / f"{mart}.parquet").is_file()

    def _get_scan(self, mart: str) -> str:
        if not self.is_published(mart):
            raise GridscoreError(
                f"{self.directory} has no {mart}. Run `gridscore build DATA` or `gridscore demo` "
                "first, or name the results with --out."
            )
        paths = format_paths([(self.directory / f"{mart}.parquet").resolve()])
        return f"read_parquet({paths}, hive_partitioning = false)"

    def list_missing_columns(self, mart: str) -> list[str]:
        """Return the columns that were added after the release that published `mart`."""
        stored = self._connection.sql(f"from {self._get_scan(mart)}").columns
        return [name for name in _read_column_types().get(mart, ()) if name not in stored]

    def get_empty_relations(self) -> dict[str, str]:
        """Return a relation with no rows for each mart that an earlier release's results lack."""
        # Every release's whole build has these.
        if not (self.is_published("build_info") and self.is_published("leaderboard")):
            return {}
        if self.list_values("build_info", "product_version") == [__version__]:
            return {}
        return {
            mart: _get_empty_relation(mart)
            for mart in _read_column_types()
            if not self.is_published(mart) and mart not in DERIVABLE_MODELS
        }

    def derive_relation(self, mart: str, **rows_by_mart: list[Row]) -> str:
        """Return the SQL of a findings mart's model. A parent that is not published has no rows.

        `rows_by_mart` replaces the rows of those parents.
        """

        def get_parent(name: str) -> str:
            if name in rows_by_mart:
                import pyarrow as pa

                self._connection.register(f"given_{name}", pa.Table.from_pylist(rows_by_mart[name]))
                return f"(from {_get_empty_relation(name)} union all by name from given_{name})"
            is_readable = self.is_published(name) or name in DERIVABLE_MODELS
            return self.get_relation(name) if is_readable else _get_empty_relation(name)

        return f"({self.render_sql(DERIVABLE_MODELS[mart].read_text('utf-8'), ref=get_parent)})"

    def get_relation(self, mart: str) -> str:
        """Return the SQL that represents `mart` in a FROM clause. Missing columns read as null."""
        is_derivable = mart in DERIVABLE_MODELS
        if is_derivable and (not self.is_published(mart) or self.list_missing_columns(mart)):
            return self.derive_relation(mart)
        types = _read_column_types().get(mart, {})
        nulls = "".join(
            f', null::{types[name]} as "{name}"' for name in self.list_missing_columns(mart)
        )
        return f"(select *{nulls} from {self._get_scan(mart)})"

    def render_sql(self, template: str, **context: Any) -> str:
        """Render `template` on these marts, with macros/findings. Pass users' text in `context`."""
        import jinja2

        from gridscore.settings import get_definition

        compiled = jinja2.Template(_read_macros() + template, undefined=jinja2.StrictUndefined)
        defaults = {"ref": self.get_relation, "get_definition": get_definition}
        return str(compiled.render(defaults | context))

    def run_query(self, sql: str) -> list[Row]:
        return convert_to_rows(self._connection.sql(sql))

    def read_rows(self, mart: str, columns: str = "*", **equal_to: str) -> list[Row]:
        """Return the rows of `mart` whose columns have the given values, in the mart's order."""
        filters = "".join(
            f" and {name} = {quote_literal(value)}" for name, value in equal_to.items()
        )
        return self.run_query(
            f"select {columns} from {self.get_relation(mart)} where true{filters}"
        )

    def list_values(self, mart: str, column: str) -> list[Any]:
        return sorted(row[column] for row in self.read_rows(mart, f"distinct {column}"))
