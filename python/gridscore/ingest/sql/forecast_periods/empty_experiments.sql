-- Drop the index rows that have no forecast left, and refuse an experiment that has no others.
insert into violations by name
with lengths as (
    select
        *,
        coalesce(max_stated_seconds, period_options.period_seconds, valid_step_seconds, 0)
            as length_seconds
    from forecast_index
    left join series_steps using (time_series_id)
)

select
    min(file) as file,
    'valid_time' as column_name,
    'no_period_matches' as rule,
    format('no forecast of {} fills a period of the observations.', experiment_name) as problem,
    min(format(
        'Series {} has forecasts of {:g} minutes, and is scored every {:g}.',
        time_series_id, length_seconds / 60, step_seconds / 60
    )) as example,
    if(
        bool_and(length_seconds > step_seconds and length_seconds % step_seconds = 0),
        format(
            'Set `step_minutes: {:g}` to score every experiment on means over that time',
            max(length_seconds) / 60
        ),
        'Check `step_minutes`, `period_minutes`, `time_label` and `input_timezone`'
    ) || ', or list it in `exclude_experiments`.' as remedy
from lengths
group by experiment_name
having sum(n_rows) = 0;

delete from forecast_index where n_rows = 0;
