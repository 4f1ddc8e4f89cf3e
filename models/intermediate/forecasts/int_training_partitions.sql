{{ config(materialized='view') }}

with training as (
    select max(train_end) as train_end from {{ ref('int_fold_training') }}
)

select partitions.* replace (least(last_valid_time, training.train_end) as last_valid_time)
from {{ ref('int_forecast_partitions') }} as partitions
semi join {{ ref('int_experiments') }} as variants
    on partitions.experiment_name = variants.parent_name
inner join training on partitions.origins_from <= training.train_end
