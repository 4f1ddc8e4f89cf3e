{{ config(materialized='ephemeral') }}

with observations as (
    select * from {{ ref('int_observations') }}
),

events as (
    select * from {{ ref('stg_events') }}
    where event_type != 'bad_data'
),

populations as (
    select * from {{ ref('int_population_definitions') }}
    where is_event_type
),

windows as (
    select
        time_series_id,
        event_type as window_type,
        start_time,
        end_time
    from events
    union all
    select
        time_series_id,
        'after_load_shift' as window_type,
        end_time as start_time,
        end_time + to_days({{ select_setting('after_load_shift_days') }}) as end_time
    from events
    where event_type = 'load_shift'
)

select
    observations.time_series_id,
    observations.time,
    bool_or(windows.window_type = 'switching') as is_in_switching,
    bool_or(windows.window_type = 'load_shift') as is_in_load_shift,
    bool_or(windows.window_type = 'after_load_shift') as is_after_load_shift,
    bool_or(windows.window_type = 'hard_example') as is_in_hard_example,
    bit_or(populations.population_bit) as event_mask
from observations
inner join windows
    on
        observations.time_series_id = windows.time_series_id
        and observations.time >= windows.start_time
        and observations.time < windows.end_time
left join populations on windows.window_type = populations.population
group by observations.time_series_id, observations.time
