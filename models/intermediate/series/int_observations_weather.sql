{{ config(materialized='ephemeral') }}

with observations as (
    select * from {{ ref('int_observations') }}
),

weather as (
    select * from {{ ref('int_weather_periods') }}
),

-- Series within a kilometre share one solar position.
locations as (
    select
        time_series_id,
        round(latitude, 2) as latitude,
        round(longitude, 2) as longitude
    from {{ ref('int_series') }}
    where latitude + longitude is not null or exists (select 1 from {{ ref('stg_weather') }})
),

located as (
    select
        observations.time_series_id,
        observations.time,
        observations.nominal_seconds as step_seconds,
        locations.* exclude (time_series_id),
        weather.* exclude (time_series_id, time)
    from observations
    inner join locations on observations.time_series_id = locations.time_series_id
    left join weather
        on observations.time_series_id = weather.time_series_id and observations.time = weather.time
    where locations.latitude + locations.longitude is not null or weather.time is not null
),

sun_periods as (
    select distinct
        latitude,
        longitude,
        step_seconds,
        time
    from located
),

sun as (
    select
        *,
        compute_sun_elevation(epoch(time) - step_seconds / 2, latitude, longitude)
            as sun_elevation_degrees
    from sun_periods
    where latitude + longitude is not null and {{ has_time_of_day('step_seconds') }}
),

irradiance_periods as (
    select distinct
        latitude,
        longitude,
        ghi_from,
        ghi_to
    from located
),

-- Over the period that the irradiance was measured, which may be longer than the observation's.
clear_sky as (
    select
        *,
        compute_clear_sky_ghi(epoch(ghi_from), epoch(ghi_to), latitude, longitude) as clear_sky_wm2
    from irradiance_periods
    where latitude + longitude is not null and ghi_to is not null
)

select
    located.time_series_id,
    located.time,
    {{ is_history('located.time') }} as is_history,
    located.temperature_c,
    located.ghi_wm2,
    located.pv_unit_shape,
    sun.sun_elevation_degrees,
    clear_sky.clear_sky_wm2,
    -- With no coordinates, a unit shape above zero is the only indicator of daylight.
    not {{ has_time_of_day('located.step_seconds') }}
    or coalesce(sun.sun_elevation_degrees > 0, located.pv_unit_shape > 0) as is_daylight
from located
left join sun using (latitude, longitude, step_seconds, time)
left join clear_sky using (latitude, longitude, ghi_from, ghi_to)
