{{ config(materialized='view') }}

with extents as (
    select * from {{ ref('int_reported_series') }}
),

-- A series with no observations is judged against those of all series.
overall as (
    select
        min(earliest_time) as earliest_time,
        max(latest_time) as latest_time
    from extents
),

bounded as (
    select
        files.*,
        coalesce(extents.earliest_time, overall.earliest_time) as earliest_time,
        coalesce(extents.latest_time, overall.latest_time) as latest_time
    from {{ ref('stg_forecast_files') }} as files
    cross join overall
    left join extents using (time_series_id)
)

select
    *,
    {{ is_stray_forecast('first_origin', 'first_valid_time', 'last_origin', 'last_valid_time') }}
        as has_strays
from bounded
