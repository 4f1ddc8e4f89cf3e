"""Choose the metric that orders a board."""

from gridscore import RANKED_METRICS
from gridscore.api.marts import Marts
from gridscore.errors import GridscoreError

METRIC_LABELS = {"nmae": "NMAE", "ncrps": "nCRPS", "ntwcrps": "ntwCRPS", "npinball": "nPinball"}


def resolve_rank_metric(marts: Marts, metric_name: str | None = None) -> str:
    """Return `metric_name`, or else the `rank_by` that is stored with the results."""
    if metric_name is None and marts.is_published("build_info"):
        metric_name = marts.read_rows("build_info", "settings ->> 'rank_by' as name")[0]["name"]
    metric_name = metric_name or "nmae"
    if f"rank_{RANKED_METRICS[metric_name]}" in marts.list_missing_columns("leaderboard"):
        raise GridscoreError(
            f"The results in {marts.directory} are from a release that did not rank by "
            f"{metric_name}. Run `gridscore build` again."
        )
    return metric_name
