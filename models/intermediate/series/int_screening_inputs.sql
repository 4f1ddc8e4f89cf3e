{{ config(materialized='view') }}

with plausible as (
    select * from {{ ref('int_plausible_period') }}
),

observations as (
    select * from {{ ref('stg_unaveraged_observations') }}
)

select
    time_series_id,
    time,
    period_end,
    power,
    {{ is_history('period_end') }} as is_history,
    {{ is_reserved('period_end') }} as is_reserved
from observations
where
    period_end >= (select plausible.start_time from plausible)
    and period_end < (select plausible.end_time from plausible)
