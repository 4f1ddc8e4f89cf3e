with aggregates as (
    select * from {{ ref('int_eligible_aggregates') }}
    where is_contested
)

select * from ({{ batch_aggregate_files('aggregates') }})
