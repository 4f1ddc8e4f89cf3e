"""What each job gives the models."""

import pytest

from gridscore.engine.graph import Graph, Node
from gridscore.engine.job import Job

NODES = {
    "aggregates": Node("int_score_aggregates"),
    "metrics": Node("forecast_metrics", parent_ids=("aggregates",)),
    "board": Node("leaderboard", parent_ids=("aggregates",)),
    "test": Node("inputs_are_valid", kind="test"),
}


@pytest.mark.parametrize(
    ("job", "selected_ids", "expected"),
    [
        (Job(settings={}), ["aggregates", "metrics", "test"], "metrics"),
        (Job(settings={}), ["aggregates", "metrics", "board"], "all"),
        (Job(settings={}), ["aggregates"], "all"),
        (Job.for_check({}), ["aggregates"], "none"),
    ],
)
def test_required_columns_follow_job_and_selection(job, selected_ids, expected):
    parameters = job.get_sql_parameters(Graph(NODES, frozenset(selected_ids)))
    assert parameters["required_columns"] == expected


@pytest.mark.parametrize(
    ("job", "expected_roles", "reads_reserved"),
    [
        (Job(settings={}), {}, False),
        (Job.for_export({}, "a"), {"a": "export"}, False),
        (Job.for_final_test({}, "a", "b"), {"a": "champion", "b": "reference"}, True),
    ],
)
def test_only_final_test_reads_reserved_data(job, expected_roles, reads_reserved):
    parameters = job.get_sql_parameters()
    assert {each["name"]: each["role"] for each in parameters["experiments"]} == expected_roles
    assert parameters["reads_reserved"] is reads_reserved
