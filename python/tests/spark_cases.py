"""Simulated edge cases for a second engine, and detection of the engine that wrote a file."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import write_deltalake

from harness import write_tables

# These builds are mostly start-up and planning, which Java's quick compiler does best.
ON_SPARK = {
    "engine": "spark",
    "spark_config": {
        "spark.sql.shuffle.partitions": 2,
        "spark.driver.extraJavaOptions": (
            "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m"
        ),
    },
}
PORTABLE_MODELS = [
    "int_ensemble_aggregates",
    "int_quantile_aggregates",
    "int_training_forecasts",
    "int_generated_ensemble_aggregates",
    "int_generated_quantile_aggregates",
]

SPECIAL_NAME = "o'b\\n ${env:HOME} {{ 1 }} [a]*%s é漢\\"
SERIES = ["7", "8", SPECIAL_NAME, "exactly8"]
FOLD = "fold '${x}\\"
START, HOUR, DAY = pd.Timestamp("2025-01-20"), pd.Timedelta(hours=1), pd.Timedelta(days=1)
ORIGIN, VALID_TIME = "power_fcst_init_time", "valid_time"


def count_rows_by_writer(built, model):
    """Count a model's rows by the library that wrote their files."""
    counts = {"Spark": 0, "DuckDB": 0}
    for path in built.out_dir.glob(f".work/cache/*/{model}/*"):
        footer = pq.read_metadata(path)
        is_spark = b"org.apache.spark.version" in (footer.metadata or {})
        counts["Spark" if is_spark else "DuckDB"] += footer.num_rows
    return counts


def _make_observations(rng):
    """Whole numbers, so that members tie with observations and thresholds. Series 8 exports."""
    times = pd.date_range(START - 60 * DAY, START + 24 * DAY, freq="h")
    frames = [
        pd.DataFrame(
            {
                "time_series_id": name,
                "time": times,
                "power": (-1.0 if name == "8" else 1.0) * rng.integers(5, 15, len(times)),
            }
        )
        for name in SERIES
    ]
    return pd.concat(frames).sample(frac=0.98, random_state=0)


def _make_forecasts(rng, series=SERIES, **within_point):
    """Runs before, in and after both folds, with leads on the edges of the slices."""
    keys = {
        "time_series_id": series,
        ORIGIN: pd.date_range(START - 10 * DAY, periods=18, freq="2D"),
        "lead": [0, 1, 6, 12, 24, 30, 36, 168],
    }
    axes = keys | within_point
    rows = pd.MultiIndex.from_product(axes.values(), names=list(axes)).to_frame(index=False)
    rows[VALID_TIME] = rows[ORIGIN] + rows.pop("lead") * HOUR
    sign = np.where(rows.time_series_id.astype(str) == "8", -1.0, 1.0)
    rise = 6 * rows.get("quantile_level", 0.5)
    rows["power_fcst"] = sign * rng.integers(7, 14, len(rows)) + rise - 3
    return rows


def _drop_random_values(rng, rows):
    rows = rows.sample(frac=0.8, random_state=0)
    return rows.assign(power_fcst=rows.power_fcst.mask(rng.random(len(rows)) < 0.1))


def _cast_columns(rows, **types):
    table = pa.Table.from_pandas(rows, preserve_index=False)
    return table.cast(pa.schema({f.name: types.get(f.name, f.type) for f in table.schema}))


def _get_time_types(*unit):
    return dict.fromkeys((ORIGIN, VALID_TIME), pa.timestamp(*unit))


def _write_base(directory, rng):
    write_tables(
        directory,
        observations=_make_observations(rng),
        series={
            "time_series_id": SERIES,
            "constraint_direction": ["high", "low", "high", "low"],
            "firm_rating_mw": [12.0, 12.0, None, None],
        },
        folds={
            "fold_id": [FOLD, "later", "reserved"],
            "role": ["leaderboard", "leaderboard", "final_test"],
            "val_start": [START, START + 14 * DAY, START + 20 * DAY],
            "val_end": [START + 14 * DAY - HOUR, START + 20 * DAY - HOUR, START + 22 * DAY],
        },
        events={
            "time_series_id": [SPECIAL_NAME],
            "event_type": ["switching"],
            "start_time": [START - 9 * DAY],
            "end_time": [START - 8 * DAY],
        },
    )
    (directory / "forecasts").mkdir()
    return directory / "forecasts"


def write_edge_cases(directory):
    """Write every form and many Parquet types, and return the settings to build them with."""
    rng = np.random.default_rng(0)
    files = _write_base(directory, rng)

    # One experiment in two files that differ in every type. Its member ids do not fit a word.
    members = [0, 1, 63, 64, 65, 128, 2_000_000_000]
    numbered = _drop_random_values(rng, _make_forecasts(rng, [7, 8, 9], ensemble_member=members))
    types = {"time_series_id": pa.uint16(), "ensemble_member": pa.uint32()} | _get_time_types("us")
    numbered = _cast_columns(
        numbered.assign(experiment_name=SPECIAL_NAME), power_fcst=pa.float32(), **types
    )
    unreadable = pa.array(np.zeros(len(numbered), np.float16))
    pq.write_table(numbered.append_column("half", unreadable), files / "a [1]*{b}:c.parquet")
    named = _make_forecasts(rng, SERIES[2:], ensemble_member=range(-2, 3)).assign(
        experiment_name=SPECIAL_NAME
    )
    # Outliers, values within rounding of a whole observation, a stray and exact repeats.
    named.loc[300::35, "power_fcst"] = 1e6
    named["power_fcst"] = np.nextafter(named.power_fcst, np.inf)
    named.loc[0, ORIGIN] = pd.Timestamp("1970-01-01")
    named = _drop_random_values(rng, named)
    named = pd.concat([named, named[::7]])
    pq.write_table(_cast_columns(named, **_get_time_types("ms", "UTC")), files / "named.parquet")

    # Arrow writes these NaNs as they are, where pandas would write nulls.
    flat = _cast_columns(_make_forecasts(rng, ensemble_member=range(3)), ensemble_member=pa.uint8())
    values = np.repeat(rng.choice([np.nan, 0, 9, 14], len(flat) // 3), 3)
    flat = flat.drop_columns("power_fcst").append_column(
        "power_fcst", pa.array(values.astype(np.float16))
    )
    pq.write_table(flat, files / "flat.parquet", use_deprecated_int96_timestamps=True)

    large = _make_forecasts(rng, ensemble_member=range(70)).assign(fold_id=FOLD)
    write_deltalake(
        files / "delta", _cast_columns(large.assign(power_fcst=0.0), **_get_time_types("us", "UTC"))
    )
    write_deltalake(
        files / "delta", _cast_columns(large, **_get_time_types("us", "UTC")), mode="overwrite"
    )

    # These members are found to be placed, and scored a second time.
    placed = _make_forecasts(np.random.default_rng(1), ensemble_member=range(5))
    placed["power_fcst"] = placed.power_fcst[::5].repeat(5).to_numpy() + placed.ensemble_member - 2
    placed.to_parquet(files / "placed.parquet", index=False)

    levels = [0.01, 0.1, 0.3, 0.5, 0.9, 0.99]
    crossed = _drop_random_values(rng, _make_forecasts(rng, quantile_level=levels))
    # Only some points give their mean.
    crossed["mean"] = np.where(crossed[VALID_TIME].dt.hour % 2, 10.5, np.nan)
    pd.concat([crossed, crossed[::7]]).to_csv(files / "crossed.csv", index=False)
    pooled = _make_forecasts(rng, ensemble_member=range(3), quantile_level=[0.1, 0.5, 0.9])
    pooled.loc[pooled[ORIGIN] == START, "power_fcst"] = np.nan
    pq.write_table(
        _cast_columns(_drop_random_values(rng, pooled), **_get_time_types("ns")),
        files / "pooled.parquet",
    )

    # Live files of two months are partitions of their own, with the same series.
    live = _make_forecasts(rng, ensemble_member=range(2)).assign(
        experiment_name="flat", fold_id="live"
    )
    for month, rows in live.groupby(live[ORIGIN].dt.month):
        rows.to_parquet(files / f"live-{month}.parquet", index=False)

    # So many earlier runs that the series is cut into chunks.
    early = pd.date_range(end=START - 11 * DAY, periods=70_000, freq="min")
    long = {"time_series_id": "7", ORIGIN: early, VALID_TIME: early.ceil("h"), "power_fcst": 9.0}
    point = pd.concat([_make_forecasts(rng), pd.DataFrame(long)])
    point.to_parquet(files / "point.parquet", index=False)
    return {
        "inflate": [SPECIAL_NAME],
        "recalibrate": ["crossed"],
        "holdout_start": str(START + 23 * DAY),
        "min_coverage": 0.3,
        "memory_limit_gb": 0.25,
    }


def write_invalid_forecasts(directory):
    """Write forecasts that break each rule that only a pass over their rows can check."""
    rng = np.random.default_rng(0)
    files = _write_base(directory, rng)
    ensemble = _make_forecasts(rng, ensemble_member=[0, 100])
    quantiles = _make_forecasts(rng, quantile_level=[0.1, 0.9])
    crowd = ensemble.iloc[[0] * 10_001].assign(ensemble_member=range(10_001))
    faulty = {
        "small_repeat": pd.concat([ensemble, ensemble.iloc[[400]].assign(power_fcst=-1.0)]),
        "large_repeat": pd.concat([ensemble, ensemble.iloc[[401]].assign(power_fcst=-1.0)]),
        "level_repeat": pd.concat([quantiles, quantiles.iloc[[400]].assign(power_fcst=np.nan)]),
        "infinite": ensemble.replace({"power_fcst": {7.0: np.inf, -7.0: -np.inf}}),
        "infinite_quantile": quantiles.assign(
            power_fcst=quantiles.power_fcst.mask(quantiles.index == 400, -np.inf)
        ),
        "filled": ensemble.assign(power_fcst=ensemble.power_fcst.mask(ensemble.index == 400, 1e36)),
        "backwards": ensemble.assign(valid_time=ensemble[VALID_TIME] - HOUR),
        "crowd": crowd,
        "descending": quantiles.assign(power_fcst=-quantiles.quantile_level),
    }
    for name, rows in faulty.items():
        rows.to_parquet(files / f"{name}.parquet", index=False)
    return set(faulty)
