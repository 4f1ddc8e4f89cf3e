{#- A batch holds its series' whole history. A point takes the memory of this many observations. -#}
{% set observations_per_point = 12 %}

with row_sets as (
    select * from {{ ref('int_baseline_row_sets') }}
    where
        exists (
            select 1 from {{ ref('int_job_scope') }}
            where is_built_in_baseline and is_scored
        )
        and not exists (select 1 from {{ ref('int_row_violations') }})
),

months as (
    select
        fold_id,
        time_series_id,
        origin_month,
        -- Each day's live forecasts leave the batches of earlier months as they are.
        case when fold_id = 'live' then origin_month end as live_month,
        max(n_points) as n_points
    from row_sets
    group by fold_id, time_series_id, origin_month
),

weighted as (
    select
        months.* exclude (n_points),
        months.n_points + series.n_readings / {{ observations_per_point }} / count(*) over (
            partition by months.fold_id, months.live_month, months.time_series_id
        ) as work
    from months
    inner join {{ ref('int_series') }} as series on months.time_series_id = series.time_series_id
),

batched as (
    select * from ({{ assign_batches(
        'weighted', 150000, 'time_series_id, origin_month', 'fold_id, live_month'
    ) }})
)

select
    hash(row(fold_id, live_month, batch)) as batch_id,
    fold_id,
    min(time_series_id) as first_series_id,
    max(time_series_id) as last_series_id,
    max(last_valid_time) as last_valid_time,
    list(struct_pack(time_series_id, origin_month, experiment_name, next_day_leads)) as row_sets,
    list_distinct(flatten(list(partition_files))) as partition_files,
    'points of the baselines' as partition_label
from row_sets
inner join batched using (fold_id, time_series_id, origin_month)
group by fold_id, live_month, batch
