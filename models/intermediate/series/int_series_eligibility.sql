{#- A time marks a period's end, so an observation at midnight belongs to the day before. -#}
{% set moment = 'interval 1 microsecond' %}

with series as (
    select
        *,
        max(last_time) over () as overall_last_time
    from {{ ref('int_series') }}
),

folds as (
    select * from {{ ref('int_folds') }}
    where role not in ('live', 'final_test')
)

select
    folds.fold_id,
    folds.role as fold_role,
    series.time_series_id,
    series.time_series_type,
    case
        when series.lasting_fault is not null then series.lasting_fault
        when not folds.is_declared then 'ok'
        when
            series.first_time is null
            or series.first_time - to_seconds(series.step_seconds)
            > folds.val_start - interval 6 month
            then 'short_history'
        when
            cast(series.last_time - {{ moment }} as date)
            < cast(least(folds.val_end, series.overall_last_time) - {{ moment }} as date)
            then 'readings_end_early'
        else 'ok'
    end as status
from folds
cross join series
