"""One board's scores, split into the parts that each block and each series contribute."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gridscore.settings import get_definition
from gridscore.stats.resampling import Values
from gridscore.stats.significance import ROUNDING, compare_losses


@dataclass(frozen=True)
class Board:
    """One metric's scores, on points that every experiment has."""

    # By experiment and block. A row adds up to the experiment's score, the mean over series.
    losses: Values
    # By experiment and series.
    series_scores: Values

    @classmethod
    def from_rows(
        cls,
        experiments: NDArray[Any],
        series: NDArray[Any],
        blocks: NDArray[Any],
        sums: Values,
        n_points: Values,
    ) -> Self:
        """Arrange one row per experiment, series and block. Each axis is in its keys' order."""
        indices = tuple(
            np.unique(keys, return_inverse=True)[1] for keys in (experiments, series, blocks)
        )
        grid = np.zeros((2, *(positions.max() + 1 for positions in indices)))
        grid[0][indices], grid[1][indices] = sums, n_points
        if (grid[1] != grid[1][0]).any():
            raise ValueError("The experiments of a comparison do not have the same points.")
        parts = grid[0] / grid[1][0].sum(axis=-1, keepdims=True)
        return cls(losses=parts.mean(axis=1), series_scores=parts.sum(axis=2))

    @property
    def status(self) -> str:
        return "ok" if self.losses.shape[-1] >= get_definition("min_blocks") else "too_few_blocks"

    def compare_pairs(self, firsts: NDArray[np.intp], seconds: NDArray[np.intp]) -> dict[str, Any]:
        """Return the columns of `comparisons` for the experiments at these indices."""
        comparison = compare_losses(self.losses[firsts], self.losses[seconds])
        gaps = self.series_scores[firsts] - self.series_scores[seconds]
        return {
            "status": self.status,
            "difference": comparison.difference,
            **{
                name: np.where(self.status == "ok", getattr(comparison, name), np.nan)
                for name in ("ci_low", "ci_high", "p_value")
            },
            "n_series_won": (gaps <= -ROUNDING).sum(axis=-1),
            "n_series_lost": (gaps >= ROUNDING).sum(axis=-1),
            "n_series": gaps.shape[-1],
            "n_blocks": self.losses.shape[-1],
        }


def compare_pair(blocks: list[dict[str, Any]]) -> dict[str, Any]:
    """Return one pair's difference and uncertainty, from the rows of pair_losses.sql."""
    columns = {name: np.array([row[name] for row in blocks]) for name in blocks[0]}
    board = Board.from_rows(
        experiments=np.repeat([0, 1], len(blocks)),
        series=np.tile(columns["time_series_id"], 2),
        blocks=np.tile(columns["part"], 2),
        sums=np.concatenate([columns["loss"], columns["reference_loss"]]),
        n_points=np.tile(columns["n_points"], 2),
    )
    pair = board.compare_pairs(np.array([0]), np.array([1]))
    values = {name: np.asarray(column).item() for name, column in pair.items()}
    return {
        name: None if isinstance(value, float) and np.isnan(value) else value
        for name, value in values.items()
    }
