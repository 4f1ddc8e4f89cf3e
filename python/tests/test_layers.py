"""Data moves one way through the models, and no input is rendered into the scoring SQL."""

from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import PurePath

import pytest

from gridscore import parsed_project, settings

LAYERS = ["staging", "intermediate", "marts"]


@pytest.fixture(scope="module")
def edges(parsed):
    """The paths under models/ of each model and of each model that it reads."""
    nodes = parsed_project.read_manifest().nodes
    paths = {
        key: PurePath(node.path) for key, node in nodes.items() if node.resource_type == "model"
    }
    pairs = [
        (path, paths[parent])
        for key, path in paths.items()
        for parent in nodes[key].depends_on.nodes
        if parent in paths
    ]
    assert {child.parts[0] for child, _ in pairs} >= {"intermediate", "marts"}
    return pairs


def test_models_do_not_read_later_layers(edges):
    backward_edges = [
        f"{child} reads {parent}"
        for child, parent in edges
        if LAYERS.index(parent.parts[0]) > LAYERS.index(child.parts[0])
    ]
    assert backward_edges == []


def test_intermediate_directories_form_no_cycle(edges):
    upstream = defaultdict(set)
    for child, parent in edges:
        if child.parts[0] == parent.parts[0] == "intermediate" and child.parent != parent.parent:
            upstream[child.parent.name].add(parent.parent.name)
    # A cycle raises an error that lists its directories.
    assert next(TopologicalSorter(upstream).static_order()) == "series"


def test_scoring_sql_is_independent_of_inputs(parsed):
    manifest = parsed_project.read_manifest()
    resources = manifest.nodes | manifest.macros
    reached, pending = set(), ["model.gridscore.forecast_metrics"]
    producers = settings.get_definition("producers").values()
    pending += [f"macro.gridscore.{producer['macro']}" for producer in producers]
    pending.append("macro.gridscore.produce_baseline")
    while pending:
        if (key := pending.pop()) not in reached and key in resources:
            reached.add(key)
            depends_on = resources[key].depends_on
            pending += [*depends_on.macros, *getattr(depends_on, "nodes", ())]
    assert "macro.gridscore.join_observations" in reached
    # Settings and rows reach Jinja only through this query.
    assert "macro.gridscore.fetch_value" not in reached
