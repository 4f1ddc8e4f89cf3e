{#- Joining a row of weather or solar position takes the memory of this many observations. -#}
{% set observations_per_weather_row = 3 %}

with observations as (
    select
        time_series_id,
        count(*) as row_count
    from {{ ref('int_observations') }}
    group by time_series_id
),

weather as (
    select
        time_series_id,
        count(*) as row_count
    from {{ ref('stg_weather') }}
    group by time_series_id
),

series as (
    select
        observations.time_series_id,
        observations.row_count + {{ observations_per_weather_row }} * case
            when coalesce(own.row_count, shared.row_count, described.latitude) is null then 0
            else greatest(own.row_count, shared.row_count, observations.row_count)
        end as work
    from observations
    inner join {{ ref('int_series') }} as described
        on observations.time_series_id = described.time_series_id
    left join weather as own on observations.time_series_id = own.time_series_id
    left join weather as shared on shared.time_series_id is null
)

select
    min(time_series_id) as first_series_id,
    max(time_series_id) as last_series_id,
    'the observations' as partition_label
from ({{ assign_batches('series', 1000000, order_by='time_series_id') }})
group by batch
