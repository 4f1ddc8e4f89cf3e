"""What the commands that show one board share: its keys, their validation and the data notice."""

from collections.abc import Collection
from dataclasses import dataclass

from gridscore.api.marts import Marts
from gridscore.errors import UsageError

WINDOW_HINT = (
    "A decision window has a leaderboard and comparisons only, and only if a run meets its gate."
)


@dataclass(frozen=True)
class BoardSelection:
    board: str = "all"
    fold_id: str | None = None
    horizon_slice: str = "all"
    population: str = "all"


def get_default_fold(fold_ids: Collection[str]) -> str:
    """Return the pooled fold, or the first if there are only dev folds."""
    return "all" if "all" in fold_ids else min(fold_ids, default="all")


def validate_choice(column: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        hint = f" {WINDOW_HINT}" if column == "horizon_slice" else ""
        raise UsageError(
            f"No {column} is {value}. Choose from: {', '.join(sorted(choices))}.{hint}"
        )


def read_experiment_notices(marts: Marts, names: Collection[str] | None = None) -> list[str]:
    """Return the notices of suspected leakage and assumed origins, for all or for `names`."""
    rows = marts.read_rows("experiments") if marts.is_published("experiments") else []
    rows = [row for row in rows if names is None or row["experiment_name"] in names]
    return [
        f"{row['experiment_name']} is suspected of leakage, so do not rely on its scores. "
        f"{row['leakage_evidence']}"
        for row in rows
        if row["is_leakage_suspected"]
    ] + [
        f"{row['experiment_name']} has assumed origins. {row['origin_caveat']}"
        for row in rows
        if row["is_origin_assumed"]
    ]


def read_data_notices(marts: Marts) -> list[str]:
    """Return the notices that must accompany any result of this data."""
    if not marts.is_published("build_info"):
        return []
    [build] = marts.read_rows("build_info", "is_simulated, data_credit")
    notices = ["This data is simulated." * build["is_simulated"], build["data_credit"]]
    return [" ".join(filter(None, notices))] if any(notices) else []
