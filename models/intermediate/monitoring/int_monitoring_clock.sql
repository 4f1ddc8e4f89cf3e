{{ config(materialized='ephemeral') }}

-- A live origin implies that the observations before it are due.
with known_times as (
    select latest_observation_time as known_time from {{ ref('int_series') }}
    union all
    select {{ get_availability_cutoff('last_origin') }} as known_time
    from {{ ref('int_forecast_extents') }}
    where fold_id = 'live'
)

select coalesce({{ select_setting('monitoring_as_of') }}, max(known_time)) as latest
from known_times
