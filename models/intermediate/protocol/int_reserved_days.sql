{{ config(materialized='view') }}

with observations as (
    select * from {{ ref('stg_observations') }}
    where {{ is_reserved('time') }}
),

live_ranges as (
    select * from {{ ref('int_forecast_days') }}
    where fold_id = 'live'
),

-- md5, unlike hash(), is the same in every DuckDB release.
days as (
    select
        time_series_id,
        min(time) as first_time,
        max(time) as last_time,
        min(power) = max(power) as is_constant,
        bit_xor(md5_number(concat_ws(' ', time_series_id, time, try_cast(power as float))))
            as digest
    from observations
    group by time_series_id, cast(time as date)
)

select
    strftime(first_time, '%Y-%m') as month,
    left(md5(cast(digest as varchar)), 16) as observation_digest,
    is_constant,
    exists(
        select 1 from live_ranges
        where
            live_ranges.time_series_id = days.time_series_id
            and live_ranges.valid_date = cast(days.first_time as date)
            and live_ranges.first_valid_time <= days.last_time
            and live_ranges.last_valid_time >= days.first_time
    ) as has_live_forecast
from days
