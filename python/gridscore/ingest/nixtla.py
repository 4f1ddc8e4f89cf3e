"""A data directory with no observations takes them from the `y` of its Nixtla frames."""

from dataclasses import replace

from gridscore.ingest.options import ReadOptions, get_read_options
from gridscore.settings import Settings

_HEADERS = {"time_series_id": "unique_id", "time": "ds", "power": "y"}


def get_nixtla_options(
    settings: Settings, file_name: str | None, series_units: dict[str | None, str]
) -> ReadOptions:
    """Return the options of a frame's `y`: its file's, with the observations' units and markers."""
    frame, own = (
        get_read_options(settings, table_name, {}, file_name, series_units)
        for table_name in ("forecasts", "observations")
    )
    return replace(
        frame,
        units=own.units or frame.units,
        series_units=own.series_units or frame.series_units,
        na_values=list(dict.fromkeys(frame.na_values + own.na_values)),
        headers=_HEADERS,
        split_times={},
        assumed_lead_hours=None,
        model_columns=[],
        exclude_experiments=(),
        shift_seconds=None,
        energy_seconds=None,
    )
