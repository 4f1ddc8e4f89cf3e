{{ config(materialized='view') }}

with reported as (
    select * from {{ ref('int_job_scope') }}
    where is_reported
),

-- Placed members are known only after the pass, so they are scored again with the plain CRPS.
placed as (
    select * replace (true as has_quantile_members)
    from {{ ref('int_forecast_partitions') }}
    semi join {{ ref('int_placed_experiments') }} using (experiment_name)
    semi join reported using (experiment_name)
),

partitions as (
    select * from placed
    union all by name
    select * from {{ ref('int_repair_partitions') }}
    union all by name
    select * from {{ ref('int_baseline_partitions') }}
    union all by name
    select * from {{ ref('int_xgboost_forecasts') }}
)

select * from partitions
where not exists (select 1 from {{ ref('int_violations') }})
