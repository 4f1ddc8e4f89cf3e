{{ config(materialized='view') }}

select
    time_series_id,
    time,
    power,
    nominal_seconds
from {{ ref('int_observations') }}
where {{ is_history('time') }}
