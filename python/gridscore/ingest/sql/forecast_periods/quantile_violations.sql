-- The quantile of a mean is not the mean of the quantiles, so finer quantiles cannot be scored.
insert into violations by name
with finer as (
    select
        time_series_id,
        nominal_seconds,
        step_seconds,
        count(*) as point_count,
        min(new_valid_time) as period_end
    from forecast_periods
    where outcome = 'averaged_forecast' and getvariable('representation') like '%quantiles'
    group by all
),

first_case as (
    select finer.*, observation_step_seconds, file
    from finer
    inner join group_index using (time_series_id)
    asof inner join step_spans
        on finer.time_series_id = step_spans.time_series_id and period_end > span_start
    order by finer.time_series_id, period_end, last_valid_time < period_end, first_valid_time, file
    limit 1
)

select
    file,
    'valid_time' as column_name,
    'finer_quantiles' as rule,
    (select sum(point_count) from finer) as n_rows,
    format(
        'the quantiles of {} cover shorter periods than are scored, and quantiles cannot be '
        || 'averaged.', getvariable('experiment_name')
    ) as problem,
    format(
        'Series {} is forecast every {:g} minutes, and its period ending {} UTC lasts {:g}.',
        time_series_id, nominal_seconds / 60, strftime(period_end, '%Y-%m-%d %H:%M'),
        step_seconds / 60
    ) as example,
    if(
        nominal_seconds % observation_step_seconds = 0 and nominal_seconds % 60 = 0,
        format('Set `step_minutes: {:g}`, or give', nominal_seconds / 60),
        'Give'
    ) || format(
        ' quantiles of the {:g}-minute mean. Ensemble members and point forecasts can be averaged.',
        step_seconds / 60
    ) as remedy
from first_case
returning rule;
