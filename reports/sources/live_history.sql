select
    get_url_key(experiment_name) as experiment,
    get_url_key(board) as board,
    get_url_key(horizon_slice) as horizon,
    chart,
    trailing_window,
    -- As a number, no browser shifts it to its own time zone.
    cast(epoch_ms(as_of) as double) as x,
    round(y, 4) as y,
    round(if(chart = 'exceedance_rate_p95', exceedance_rate_p95_reference, null), 4) as expected
from (select * from monitoring where time_series_id is null)
unpivot include nulls (y for chart in (nmae, nmbe, spread_skill_ratio, exceedance_rate_p95))
order by all
