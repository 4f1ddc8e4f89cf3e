{% set zone = select_setting('local_timezone') %}

with observations as (
    select * from {{ ref('int_observations') }}
),

days as (
    select * from {{ ref('int_calendar_days') }}
),

-- Converting a time zone is slow, and series share their timestamps.
periods as (
    select distinct
        nominal_seconds as step_seconds,
        time
    from observations
),

localised as (
    select
        step_seconds,
        time,
        {{ has_time_of_day('step_seconds') }} as has_time_of_day,
        -- A local day may last 23 hours, so whole days are counted back on the local clock.
        case
            when has_time_of_day
                then timezone({{ zone }}, timezone('UTC', time - to_seconds(step_seconds)))
            else timezone({{ zone }}, timezone('UTC', time)) - to_seconds(step_seconds)
        end as local_start
    from periods
)

select
    localised.step_seconds,
    localised.time,
    days.*,
    month(days.local_date) as local_month,
    if(localised.has_time_of_day, cast(localised.local_start as time), null) as local_time
from localised
inner join days on cast(localised.local_start as date) = days.local_date
