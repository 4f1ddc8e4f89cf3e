{{ config(materialized='view') }}

with experiments as (
    select * from {{ ref('int_experiments') }}
)

select
    partitions.* replace (
        experiments.experiment_name as experiment_name,
        experiments.experiment_name as partition_label,
        experiments.producer as producer,
        partitions.has_quantile_members or placed.experiment_name is not null
            as has_quantile_members
    )
from experiments
inner join {{ ref('int_forecast_partitions') }} as partitions
    on experiments.parent_name = partitions.experiment_name
left join {{ ref('int_placed_experiments') }} as placed
    on experiments.parent_name = placed.experiment_name
