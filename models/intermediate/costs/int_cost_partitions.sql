with aggregates as (
    select * from {{ ref('int_window_aggregates') }}
    where window_number = 1 and fold_id != 'live'
)

select * from ({{ batch_aggregate_files('aggregates') }})
