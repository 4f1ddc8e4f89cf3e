with settings as (
    select local_timezone from {{ ref('stg_settings') }}
    -- Other jobs read no window, so their baselines are not issued at the gates.
    where job.required_columns = 'all' and not job.reads_reserved
),

windows as (
    select
        *,
        unnest(gate_times) as gate_time
    from {{ ref('int_decision_windows') }}
),

periods as (
    select
        periods.step_seconds as nominal_seconds,
        periods.time as valid_time,
        periods.local_date,
        -- Whole days are counted back on the local clock, as in int_calendar_periods.
        if(
            periods.local_time is not null,
            periods.time - to_seconds(periods.step_seconds),
            timezone('UTC', timezone(
                local_timezone,
                timezone(local_timezone, timezone('UTC', periods.time))
                - to_seconds(periods.step_seconds)
            ))
        ) as start_time
    from {{ ref('int_calendar_periods') }} as periods
    cross join settings
    where periods.time >= (select min(folds.val_start) from {{ ref('int_folds') }} as folds)
),

-- A margin of a day allows for clock changes.
local_gates as (
    select
        windows.*,
        days.local_date,
        unnest(generate_series(
            coalesce(first_day, cast(greatest(floor(from_hours / 24) - 1, 0) as integer)),
            coalesce(last_day, cast(ceil(until_hours / 24) + 1 as integer))
        )) as days_ahead,
        days.local_date - cast(days_ahead as integer) + cast(gate_time as time) as local_gate
    from (select distinct periods.local_date from periods) as days
    cross join windows
),

-- timezone() gives a repeated local time's second occurrence, so the first is reached from before
-- the clock change. A skipped time moves forward with the clock, and may then equal another gate.
converted as (
    select
        local_gates.*,
        timezone(local_timezone, local_gate - to_hours(3)) + to_hours(3) as first_occurrence,
        if(
            timezone(local_timezone, first_occurrence) = local_gate,
            first_occurrence,
            timezone(local_timezone, local_gate)
        ) as zoned_gate
    from local_gates
    cross join settings
),

gates as (
    select distinct
        window_number,
        local_date,
        from_hours,
        until_hours,
        first_day is not null and days_ahead = 1 as is_next_day,
        timezone('UTC', zoned_gate) as gate
    from converted
)

select
    periods.nominal_seconds,
    periods.valid_time,
    periods.local_date,
    gates.window_number,
    gates.gate,
    gates.is_next_day,
    gates.gate = max(gates.gate) over (
        partition by gates.window_number, periods.nominal_seconds, periods.valid_time
    ) as is_last_gate
from periods
inner join gates on periods.local_date = gates.local_date
where
    periods.start_time >= gates.gate + {{ make_hours('coalesce(gates.from_hours, 0)') }}
    and coalesce(periods.start_time < gates.gate + {{ make_hours('gates.until_hours') }}, true)
order by periods.valid_time
