{{ config(materialized='view') }}

with partitions as (
    select * from {{ ref('int_forecast_partitions') }}
    union all by name
    select * from {{ ref('int_repair_partitions') }}
)

select * from partitions
where
    experiment_name in (
        select job.experiment_name from {{ ref('int_job_experiments') }} as job
        where job.role = 'export'
    )
    and not exists (select 1 from {{ ref('int_violations') }})
