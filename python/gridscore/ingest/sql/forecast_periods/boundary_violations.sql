-- Offsets do not name a zone. Without one, local days would be compared with days of UTC, and a
-- zone that is UTC in winter would be scored in winter alone.
insert into violations by name
with first_files as (
    select time_series_id, min(file) as file from group_index group by time_series_id
)

select
    min(file) as file,
    'valid_time' as column_name,
    'period_boundaries' as rule,
    count(*) as n_rows,
    format(
        'the periods of {} are not those to which the observations are averaged.',
        getvariable('experiment_name')
    ) as problem,
    min(format(
        'Series {} has a forecast that ends at {} UTC, inside a period that ends at {} UTC. '
        || 'Periods of `step_minutes` count from midnight in {}.',
        time_series_id, strftime(new_valid_time, '%Y-%m-%d %H:%M'),
        strftime(period_end, '%Y-%m-%d %H:%M'), coalesce(timezone, 'UTC')
    )) as example,
    if(
        count(timezone) = 0,
        'If the forecasts follow a local clock, name its zone, as in '
        || '`input_timezone: {forecasts: Europe/London}`. Times with an offset keep it.',
        'That is the `input_timezone` of the observations, or else of the forecasts. Give both '
        || 'tables one zone, with offsets on the times that are written in another.'
    ) || ' Otherwise list the experiment in `exclude_experiments`.' as remedy
from forecast_periods
inner join first_files using (time_series_id)
where is_off_grid and outcome = 'kept' and 3600 % step_seconds <> 0
having count(*) > 0;
