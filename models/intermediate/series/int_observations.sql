{{ config(materialized='view') }}

with plausible as (
    select * from {{ ref('int_plausible_period') }}
)

select * from {{ ref('stg_observations') }}
anti join {{ ref('int_excluded_observations') }} using (time_series_id, time)
where
    time >= (select plausible.start_time from plausible)
    and time < (select plausible.end_time from plausible)
