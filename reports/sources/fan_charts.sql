select
    get_url_key(experiment_name) as experiment,
    get_url_key(time_series_id) as series,
    week,
    -- As a number, no browser shifts it to its own time zone.
    cast(epoch_ms(valid_time) as double) as valid_time,
    cast(epoch_ms(origin) as double) as origin,
    round(columns('^(observed|p\d+)$'), 4)
from fan_charts
order by all
