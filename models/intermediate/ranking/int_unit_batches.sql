with series as (
    select
        time_series_id,
        list(distinct experiment_name) as experiment_names,
        list(distinct partition_file) filter (not is_contested) as partition_files,
        sum(n_points) as work
    from {{ ref('int_eligible_aggregates') }}
    where
        is_representative
        and is_window in (select chunks.is_window from {{ ref('int_unit_chunks') }} as chunks)
    group by time_series_id
)

select
    min(time_series_id) as first_series_id,
    max(time_series_id) as last_series_id,
    list_distinct(flatten(list(experiment_names))) as experiment_names,
    list_distinct(flatten(list(partition_files))) as partition_files,
    'coverage' as partition_label
from ({{ assign_batches('series', get_points_per_gb(), order_by='time_series_id') }})
group by batch
