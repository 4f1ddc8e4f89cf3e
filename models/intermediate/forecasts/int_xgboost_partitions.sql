with experiment as (
    select * from {{ ref('int_experiments') }}
    where producer = 'xgboost_quantile'
),

runs as (
    select
        batch_id,
        fold_id,
        time_series_id,
        origin,
        max(valid_time) as last_valid_time,
        count(*) as n_points
    from {{ ref('int_baseline_points') }}
    where exists (select 1 from experiment)
    group by all
),

fold_series as (
    select distinct
        fold_id,
        time_series_id
    from runs
),

weather_runs as (
    select
        time_series_id as series_id,
        init_time,
        {{ add_weather_lag('init_time') }} as available_time,
        count(distinct ensemble_member) as n_members,
        list(distinct feature_name) as feature_names
    from {{ ref('stg_weather_forecasts') }}
    where exists (select 1 from experiment)
    group by all
),

fits as (
    select
        fold_id,
        time_series_id,
        train_start,
        train_end,
        max(n_members) as n_members,
        list_sort(list_distinct(flatten(list(feature_names) filter (available_time <= train_end))))
            as weather_names
    from fold_series
    inner join {{ ref('int_fold_training') }} using (fold_id)
    left join weather_runs on coalesce(series_id, time_series_id) = time_series_id
    group by fold_id, time_series_id, train_start, train_end
),

-- Each weather member is a row to predict, so a batch is split by origin.
weighted_runs as (
    select
        runs.*,
        runs.n_points * greatest(fits.n_members, 1) as work
    from runs
    inner join fits using (fold_id, time_series_id)
),

partitions as (
    select
        fold_id,
        time_series_id,
        false as is_training,
        batch_id,
        min(origin) as first_origin,
        max(origin) as last_origin,
        max(last_valid_time) as last_valid_time
    from ({{ assign_batches('weighted_runs', 100000, 'origin', 'batch_id, time_series_id') }})
    group by batch_id, fold_id, time_series_id, batch
    union all by name
    select
        fold_id,
        time_series_id,
        true as is_training,
        train_start as first_time,
        train_end as last_origin,
        train_end as last_valid_time
    from fits
)

select
    experiment.experiment_name,
    experiment.representation,
    partitions.* exclude (fold_id, first_time),
    greatest(partitions.first_time, timestamp '1900-01-01') as first_time,
    fold_id as given_fold_id,
    series.series_number,
    -- The model is for the step at the end of its training.
    coalesce(
        list_filter(steps.step_changes, lambda item: item.span_start < train_end)[-1].step_seconds,
        steps.step_seconds
    ) as step_seconds,
    coalesce(fits.weather_names, []) as weather_names,
    hash(row(fold_id, time_series_id, batch_id, first_origin)) as partition_id,
    'the features of ' || time_series_id as partition_label
from partitions
cross join experiment
inner join fits using (fold_id, time_series_id)
inner join {{ ref('int_series') }} as series using (time_series_id)
inner join {{ ref('stg_series_steps') }} as steps using (time_series_id)
