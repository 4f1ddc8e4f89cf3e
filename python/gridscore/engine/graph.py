"""dbt's graph and results as plain values, so that the engine is testable without dbt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from gridscore.errors import UsageError

INPUT_TEST_NAME = "inputs_are_valid"


@dataclass(frozen=True)
class Node:
    name: str
    kind: str = "model"
    parent_ids: tuple[str, ...] = ()
    description: str = ""
    is_mart: bool = False
    is_ephemeral: bool = False


@dataclass(frozen=True)
class Graph:
    nodes: Mapping[str, Node]
    selected_ids: frozenset[str]
    invocation_id: str = ""

    def get_ancestor_ids(self, node_ids: Iterable[str]) -> set[str]:
        """Return `node_ids` and the ids of all nodes that they depend on, except sources."""
        visited_ids: set[str] = set()
        pending = list(node_ids)
        while pending:
            if (node_id := pending.pop()) in self.nodes and node_id not in visited_ids:
                visited_ids.add(node_id)
                pending += self.nodes[node_id].parent_ids
        return visited_ids

    def are_selected(self, node_ids: Iterable[str]) -> bool:
        return all(each in self.selected_ids or self.nodes[each].is_ephemeral for each in node_ids)

    def has_selected(self, name: str) -> bool:
        return any(self.nodes[each].name == name for each in self.selected_ids)

    def selects_only_ancestors(self, name: str) -> bool:
        """Whether the model `name` is selected, and no model that it does not depend on."""
        ancestor_ids = self.get_ancestor_ids(
            each for each in self.selected_ids if self.nodes[each].name == name
        )
        other_kinds = {self.nodes[each].kind for each in self.selected_ids - ancestor_ids}
        return bool(ancestor_ids) and other_kinds <= {"test"}

    def get_marts_to_publish(self) -> list[Node]:
        """Return the selected marts. Raise UsageError if one could be stale or unchecked."""
        mart_ids = sorted(each for each in self.selected_ids if self.nodes[each].is_mart)
        has_parents = self.are_selected(self.get_ancestor_ids(mart_ids))
        if mart_ids and not (has_parents and self.has_selected(INPUT_TEST_NAME)):
            raise UsageError(
                "Nothing was published, because a parent or the input checks were not selected. "
                "Select a mart with its parents, as in +forecast_metrics."
            )
        return [self.nodes[each] for each in mart_ids]


@dataclass(frozen=True)
class Failure:
    node_name: str
    message: str
    # The query of a test that returned rows. None if the node raised an error.
    failing_rows_sql: str | None = None


@dataclass(frozen=True)
class RunResult:
    node_count: int
    failures: list[Failure]
