with series as (
    select
        fold_id,
        time_series_id,
        list(distinct experiment_name) as experiment_names,
        list(distinct partition_file) as partition_files,
        sum(n_points) as work
    from {{ ref('int_eligible_aggregates') }}
    where is_contested and is_representative
    group by fold_id, time_series_id
)

select
    fold_id,
    min(time_series_id) as first_series_id,
    max(time_series_id) as last_series_id,
    list_distinct(flatten(list(experiment_names))) as experiment_names,
    list_distinct(flatten(list(partition_files))) as partition_files,
    'shared points' as partition_label
from ({{ assign_batches('series', 1000000, order_by='time_series_id', partition_by='fold_id') }})
group by fold_id, batch
