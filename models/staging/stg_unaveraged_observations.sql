{{ config(materialized='view') }}

with parts as (
    select * from {{ source('raw', 'averaged_observations') }}
),

periods as (
    select
        time_series_id,
        time,
        power,
        time as period_end,
        cast(1 as double) as weight
    from {{ source('raw', 'observations') }}
)

select * from periods anti join parts using (time_series_id, period_end)
union all by name
select * from parts
