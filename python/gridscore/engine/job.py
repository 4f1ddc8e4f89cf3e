"""What `build`, `check`, `final-test` and `export` ask of the engine, and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, repeat
from pathlib import Path
from typing import Any, Literal, Self

from gridscore.engine.final_test_record import History
from gridscore.engine.graph import Failure, Graph
from gridscore.engine.sql import Row
from gridscore.errors import UsageError
from gridscore.settings import list_baselines


class Destination(Enum):
    NONE = auto()
    # OUT, or OUT/selected if the selection is not the whole project.
    MARTS = auto()
    FINAL_TEST = auto()
    EXPORTS = auto()


@dataclass(frozen=True, kw_only=True)
class Job:
    """One run of the dbt project. The defaults describe a whole build."""

    # They override DATA/gridscore.yml. Without `data_dir`, the job runs on the demo.
    settings: Mapping[str, Any]
    # dbt selectors. Empty selects every node.
    selection: Sequence[str] = ()
    # The experiments to test, champion first, or to export. Empty means all.
    experiments: Sequence[str] = ()
    # The scores to compute: all, those that forecast_metrics reads, or none. By default the
    # selection decides.
    required_columns: Literal["all", "metrics", "none"] | None = None
    destination: Destination = Destination.MARTS
    is_full_refresh: bool = False
    # Replaces the per-user record of final tests.
    record_path: Path | None = None

    @classmethod
    def for_check(cls, settings: Mapping[str, Any]) -> Self:
        return cls(
            settings=settings,
            selection=["+int_skipped_rows", "+int_violations"],
            required_columns="none",
            destination=Destination.NONE,
        )

    @classmethod
    def for_final_test(
        cls,
        settings: Mapping[str, Any],
        champion: str,
        reference: str | None = None,
        record_path: Path | None = None,
    ) -> Self:
        if reference == champion:
            raise UsageError("--against takes an experiment other than the champion.")
        references = [] if reference is None else [reference]
        baselines = [name for name in references if name in list_baselines()]
        selection = ["+forecast_metrics", "+int_final_test_history", "+build_info", "+experiments"]
        return cls(
            settings={
                **settings,
                "baselines": baselines,
                "board_reference": None,
                "must_not_trail": {},
            },
            selection=[*selection, "+holdout_checks"] if references else selection,
            experiments=[champion, *references],
            destination=Destination.FINAL_TEST,
            record_path=record_path,
        )

    @classmethod
    def for_export(cls, settings: Mapping[str, Any], experiment: str) -> Self:
        return cls(
            settings={**settings, "baselines": [], "board_reference": None},
            selection=["+int_exported_forecasts"],
            experiments=[experiment],
            destination=Destination.EXPORTS,
        )

    @property
    def reads_reserved(self) -> bool:
        return self.destination is Destination.FINAL_TEST

    def get_sql_parameters(self, graph: Graph | None = None) -> dict[str, Any]:
        """Return the column `job` of the model stg_settings."""
        is_metrics_only = graph and graph.selects_only_ancestors("forecast_metrics")
        roles = (
            chain(["champion"], repeat("reference")) if self.reads_reserved else repeat("export")
        )
        return {
            "experiments": [
                {"name": name, "role": role}
                for name, role in zip(self.experiments, roles, strict=False)
            ],
            "reads_reserved": self.reads_reserved,
            "required_columns": self.required_columns or ("metrics" if is_metrics_only else "all"),
        }


@dataclass
class JobResult:
    # Where the marts or the export were published. None if nothing was.
    path: Path | None = None
    # The last build's marts were up to date, so dbt did not run.
    is_unchanged: bool = False
    failures: list[Failure] = field(default_factory=list)
    # The rows that each failed test returned, by test name.
    failing_rows: dict[str, list[Row]] = field(default_factory=dict)
    log_directory: Path | None = None
    # Of a check: the skipped and repaired inputs.
    issues: list[Row] = field(default_factory=list)
    exported_row_count: int = 0
    # Of a final test: all reads of this data, ending with this one.
    history: History | None = None
    warnings: list[str] = field(default_factory=list)
