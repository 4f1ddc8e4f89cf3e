with variants as (
    select * from {{ ref('int_experiments') }}
    where repair is not null
),

metrics as not materialized (
    select * from {{ ref('forecast_metrics') }}
    where metric_value is not null
)

-- A calibrated variant has exactly its parent's points, so their own scores compare.
select
    variants.experiment_name,
    variants.repair,
    variants.parent_name,
    repaired.fold_id,
    repaired.horizon_slice,
    repaired.metric_name,
    repaired.metric_param,
    avg(original.metric_value) as value_before,
    avg(repaired.metric_value) as value_after,
    count(*) as n_series,
    cast(sum(repaired.n_points) as bigint) as n_points
from variants
inner join metrics as repaired on variants.experiment_name = repaired.experiment_name
inner join metrics as original
    on
        variants.parent_name = original.experiment_name
        and repaired.fold_id = original.fold_id
        and repaired.time_series_id = original.time_series_id
        and repaired.horizon_slice = original.horizon_slice
        and repaired.metric_name = original.metric_name
        and repaired.metric_param = original.metric_param
group by all
order by all
