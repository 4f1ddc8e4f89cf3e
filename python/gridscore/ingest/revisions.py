"""Apply the setting `revision_column`: of the rows that share a key, the latest counts."""

from collections import defaultdict
from dataclasses import asdict, replace

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from gridscore.engine.fingerprints import compute_digest
from gridscore.ingest.batches import Batch, MatchedFile
from gridscore.ingest.database import Record, fetch_records
from gridscore.ingest.problems import Issue
from gridscore.ingest.tables import ENERGY_UNITS

_KEYS = {
    "observations": ("time_series_id", "is_start_labelled", "time"),
    "forecasts": (
        *("experiment_name", "fold_id", "time_series_id", "power_fcst_init_time", "valid_time"),
        *("ensemble_member", "quantile_level"),
    ),
}


def is_revised_forecast(file: MatchedFile) -> bool:
    return file.layout.table_name == "forecasts" and "revision" in file.layout.types


def link_revised_forecasts(files: Batch) -> Batch:
    """Make each revised file's fingerprint depend on all of them, as any may supersede its rows."""
    shared = compute_digest([file.fingerprint for file in files if is_revised_forecast(file)])
    return [
        replace(file, fingerprint=compute_digest(file.fingerprint, shared))
        if is_revised_forecast(file)
        else file
        for file in files
    ]


def group_revised_forecasts(files: Batch) -> list[Batch]:
    """Return one batch, of any size, for the revised files whose periods are read alike."""
    groups = defaultdict(list)
    for file in filter(is_revised_forecast, files):
        options = file.layout.options
        is_energy = options.units in ENERGY_UNITS
        key = (options.time_label, options.period_minutes, options.assumed_lead_hours, is_energy)
        groups[key].append(file)
    return list(groups.values())


def select_latest_revisions(
    database: DuckDBPyConnection, table_name: str, rows: DuckDBPyRelation
) -> tuple[DuckDBPyRelation, list[Record]]:
    """Return `rows` without those that are superseded, and an issue for each file and series.

    A row with no `revision` is older than any that has one. Rows that tie are all kept.
    """
    keys = _KEYS[table_name]
    rows.create_view("revised_rows")
    is_forecast = table_name == "forecasts"
    # Hashes find the few points that have several revisions, which spares the others a sort.
    point_keys = [name for name in keys if name not in ("ensemble_member", "quantile_level")]
    key_hash = f"hash({', '.join(point_keys)})"
    database.execute(f"""
        create or replace table repeated_hashes as
        select {key_hash} as key_hash from revised_rows
        where {"n_input_rows > 0" if is_forecast else "true"}
        group by all
        having min(revision) < max(revision) or count(revision) between 1 and count(*) - 1;

        create or replace table repeated_revisions as
        select
            *,
            revision is not distinct from max(revision) over (partition by {", ".join(keys)})
                as is_latest
        from revised_rows
        semi join repeated_hashes on key_hash = {key_hash};
    """)
    superseded = fetch_records(
        database,
        f"""
        select
            file,
            time_series_id,
            {"experiment_name" if is_forecast else "null"} as experiment_name,
            cast({"sum(n_input_rows)" if is_forecast else "count(*)"} as bigint) as n_rows,
            min(concat('Series ', time_series_id, ' at ', {point_keys[-1]}))
                as example
        from repeated_revisions
        where not is_latest
        group by all
        """,
    )
    latest = database.sql(f"""
        from revised_rows anti join repeated_hashes on key_hash = {key_hash}
        union all
        select * exclude (is_latest) from repeated_revisions where is_latest
    """)
    return latest, [asdict(Issue("superseded_row", table_name, **row)) for row in superseded]
