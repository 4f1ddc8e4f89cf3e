"""Read one pair's comparison. Its formulas are in sql/, and its text in comparison_findings."""

from dataclasses import dataclass
from pathlib import Path

from gridscore.api.marts import Marts, Row, quote_literal


@dataclass(frozen=True)
class Pair:
    experiment_name: str
    reference_name: str
    board: str
    horizon_slice: str
    metric_name: str


def _render_query(marts: Marts, name: str, pair: Pair, **context: str) -> str:
    literals = {column: quote_literal(value) for column, value in vars(pair).items()}
    template = (Path(__file__).parent / "sql" / f"{name}.sql").read_text("utf-8")
    return marts.render_sql(template, pair=literals, metric_name=pair.metric_name, **context)


def read_scores(marts: Marts, pair: Pair) -> dict[str, list[Row]]:
    """Return the pair's scores by dimension: `all`, `series`, `lead_band` and `population`."""
    scores: dict[str, list[Row]] = {}
    losses = _render_query(marts, "pair_losses", pair)
    for row in marts.run_query(_render_query(marts, "pair_scores", pair, losses=losses)):
        scores.setdefault(row["dimension"], []).append(row)
    return scores


def read_comparison(marts: Marts, pair: Pair) -> Row:
    """Return the pair's row of `comparisons` with its findings. They must share a point."""
    if not (rows := marts.read_rows("comparisons", **vars(pair))):
        # The mart holds only ranked pairs. Any other goes through the same test.
        from gridscore.stats.boards import compare_pair

        losses = _render_query(marts, "pair_losses", pair)
        blocks = marts.run_query(f"from ({losses}) where is_block")
        rows = [vars(pair) | compare_pair(blocks) | {"block_unit": blocks[0]["breakdown"]}]
    relation = marts.derive_relation("comparison_findings", comparisons=rows)
    return rows[0] | marts.run_query(f"from {relation}")[0]
