{{ configure_partitions('int_observation_batches', parents={
    'int_observations': scope_by_series(),
    'stg_effective_capacity': scope_by_series(),
    'stg_events': scope_by_series(),
    'stg_weather': scope_by_series(has_shared_rows=true),
    'int_series': scope_by_series(),
    'int_calendar_periods': {},
    'int_history_end': {},
    'int_population_definitions': {},
    'int_fold_windows': {'columns': ['reserved_windows', 'reserved_from']},
    'stg_settings': {'columns': ['after_load_shift_days']},
}) }}

with observations as (
    select * from {{ ref('int_observations_with_capacity') }}
),

series as (
    select * from {{ ref('int_series') }}
),

calendar as (
    select * from {{ ref('int_calendar_periods') }}
),

weather as (
    select * from {{ ref('int_observations_weather') }}
),

events as (
    select * from {{ ref('int_observations_events') }}
),

-- From the history only, so that reserved and live observations do not affect it.
unit_shape_limits as (
    select
        time_series_id,
        quantile_cont(pv_unit_shape, 2 / 3) as top_third_unit_shape
    from weather
    where is_daylight and is_history
    group by time_series_id
),

described as (
    select
        observations.*,
        series.peak_threshold,
        series.direction_sign,
        calendar.* exclude (step_seconds, time),
        weather.* exclude (time_series_id, time),
        events.* exclude (time_series_id, time),
        unit_shape_limits.top_third_unit_shape
    from observations
    inner join series on observations.series_number = series.series_number
    inner join calendar
        on
            observations.nominal_seconds = calendar.step_seconds
            and observations.time = calendar.time
    left join weather
        on observations.time_series_id = weather.time_series_id and observations.time = weather.time
    left join events
        on observations.time_series_id = events.time_series_id and observations.time = events.time
    left join unit_shape_limits on observations.time_series_id = unit_shape_limits.time_series_id
)

select
    time_series_id,
    series_number,
    time,
    power,
    period_seconds,
    nominal_seconds,
    effective_capacity_mw,
    is_reserved,
    {{ compute_population_mask(get_observation_predicates()) }} | coalesce(event_mask, 0)
        as population_mask,
    sun_elevation_degrees is not null as has_sun,
    sun_elevation_degrees + temperature_c is not null as has_sun_and_temperature,
    clear_sky_wm2 is not null as has_clear_sky,
    pv_unit_shape is not null as has_unit_shape
from described
order by series_number, time
