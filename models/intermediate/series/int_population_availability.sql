with populations as (
    select * from {{ ref('int_population_definitions') }}
),

series as (
    select * from {{ ref('int_series') }}
),

-- Weather counts only where it matches an observation that may be scored.
weather as (
    select
        time_series_id,
        bool_or(has_sun) as has_sun,
        bool_or(has_sun_and_temperature) as has_sun_and_temperature,
        bool_or(has_clear_sky) as has_clear_sky,
        bool_or(has_unit_shape) as has_unit_shape
    from {{ ref('int_observations_flagged') }}
    where not is_reserved
    group by time_series_id
),

inputs as (
    select
        time_series_id,
        'readings' as input
    from series
    union all
    select
        time_series_id,
        'time_of_day' as input
    from series
    where {{ has_time_of_day('step_seconds') }}
    union all
    select
        time_series_id,
        'sun_position' as input
    from weather
    where has_sun
    union all
    select
        time_series_id,
        'sun_position_and_temperature' as input
    from weather
    where has_sun_and_temperature
    union all
    select
        time_series_id,
        'coordinates_and_irradiance' as input
    from weather
    where has_clear_sky
    union all
    select
        time_series_id,
        'pv_unit_shape' as input
    from weather
    where has_unit_shape
    union all
    select distinct
        time_series_id,
        event_type || '_events' as input
    from {{ ref('stg_events') }}
)

select
    series.time_series_id,
    populations.population,
    inputs.input is not null as is_available
from series
cross join populations
left join inputs
    on series.time_series_id = inputs.time_series_id and populations.required_input = inputs.input
