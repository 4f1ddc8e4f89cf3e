"""Decision windows and daily scores, computed gate by gate in pandas."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pandas as pd

ZONE = ZoneInfo("Europe/London")
ORIGIN = "power_fcst_init_time"
POINT_KEYS = ["time_series_id", "gate", "valid_time"]
DAY = pd.Timedelta(days=1)


def convert_to_utc(day, clock_time):
    local = datetime.combine(day, time.fromisoformat(clock_time), ZONE)
    return pd.Timestamp(local.astimezone(UTC)).tz_localize(None)


def iterate_gates(window, days):
    """Yield each gate, the range of period starts that it covers, and that of its next day."""
    for day in days:
        for gate in {convert_to_utc(day, clock_time) for clock_time in window["gate_closure"]}:

            def get_midnight(days_ahead, day=day):
                return convert_to_utc(day + timedelta(days_ahead), "00:00")

            if "hours_ahead" in window:
                start, end = (gate + pd.Timedelta(hours=hours) for hours in window["hours_ahead"])
                yield gate, (start, end), (gate, gate)
            else:
                first, last = window["days_ahead"]
                covered = max(gate, get_midnight(first)), get_midnight(last + 1)
                yield gate, covered, (get_midnight(1), get_midnight(2))


def select_window_points(runs, window):
    """Return the latest run at each gate. `runs` has `start_time` and `is_assumed` columns."""
    days = sorted(
        {(t - n * DAY).date() for t in runs.start_time.dt.floor("D").unique() for n in range(-1, 5)}
    )
    candidates = []
    for gate, covered, next_day in iterate_gates(window, days):
        rows = runs[runs.start_time.between(*covered, inclusive="left")]
        is_exempt = (
            rows.is_assumed
            & (rows.valid_time - rows[ORIGIN] >= DAY)
            & rows.start_time.between(*next_day, inclusive="left")
        )
        candidates.append(rows[(rows[ORIGIN] <= gate) | is_exempt].assign(gate=gate))
    ordered = pd.concat(candidates).sort_values(ORIGIN)
    return ordered.drop_duplicates(["experiment_name", *POINT_KEYS], keep="last")


def compute_daily_scores(points, series):
    """`points` have `observed`, `median`, `mean`, `crps` and `tail_quantile` columns."""
    day = points.start_time.dt.tz_localize("UTC").dt.tz_convert(ZONE).dt.tz_localize(None)
    keys = ["experiment_name", "fold_id", "time_series_id", "day"]
    rows = []
    for key, group in points.assign(day=day.dt.floor("D")).groupby(keys):
        capacity, sign, limit = series.loc[key[2], ["effective_capacity_mw", "sign", "limit"]]
        observed, median = group.observed.to_numpy(), group["median"].to_numpy()
        times = group.valid_time.to_numpy()
        observed_index = min(range(len(group)), key=lambda i: (-sign * observed[i], times[i]))
        is_last = group.is_last_gate.to_numpy()
        forecast_index = min(
            range(len(group)), key=lambda i: (not is_last[i], -sign * median[i], times[i])
        )
        rows.append(
            dict(zip(keys, key, strict=True))
            | {
                "n_points": len(group),
                "mae": abs(median - observed).mean(),
                "nmae": abs(median - observed).mean() / capacity,
                "mbe": (group["mean"].to_numpy() - observed).mean(),
                "ncrps": group.crps.mean() / capacity,
                "peak_observed": observed[observed_index],
                "peak_forecast": median[forecast_index],
                "peak_timing_error_minutes": (times[forecast_index] - times[observed_index])
                / pd.Timedelta(minutes=1),
                "is_exceedance_observed": (sign * (observed - limit) > 0).any(),
                "is_exceedance_forecast": (
                    sign * (group.tail_quantile.to_numpy() - limit) > 0
                ).any(),
            }
        )
    return pd.DataFrame(rows)
