-- Give each of `own_spans` the grid of periods on which it is scored.
create or replace table irregular_runs as
select time_series_id, span_start, step_seconds, start_time, gap_seconds, gap_count
from gap_runs
asof inner join (select *, span_start as end_time from own_spans) as spans
    using (time_series_id, end_time)
where
    start_time >= span_start and gap_runs.end_time <= span_end
    and gap_seconds % step_seconds <> 0
    and not is_one_step(gap_seconds, step_seconds);

create or replace table step_spans as
-- A step over an hour follows the local clock, unless the times are more regular in UTC. Offsets
-- name no zone, so `local_timezone` serves where it makes the times more regular.
with long_spans as (
    select
        time_series_id,
        span_start,
        span_end,
        step_seconds,
        coalesce(series_gaps.timezone, getvariable('local_timezone')) as timezone,
        series_gaps.timezone is null as is_zone_assumed
    from own_spans
    inner join series_gaps using (time_series_id)
    where step_seconds > 3600
),

local_spans as (
    select time_series_id, span_start, any_value(timezone) as own_timezone
    from labelled_rows
    inner join long_spans using (time_series_id)
    where time between span_start and span_end
    group by time_series_id, span_start
    having
        count(distinct get_phase(convert_to_clock(time, timezone), step_seconds))
        <= count(distinct get_phase(time, step_seconds)) - cast(bool_or(is_zone_assumed) as integer)
),

irregular_spans as (
    select distinct time_series_id, span_start, true as has_irregular_gap from irregular_runs
),

described as (
    select
        own_spans.* exclude (step_seconds),
        series_gaps.is_start_labelled,
        series_gaps.timezone,
        series_gaps.modal_gap_seconds,
        local_spans.own_timezone,
        coalesce(has_irregular_gap, false) as is_irregular,
        cast(getvariable('step_minutes') * 60 as bigint) as requested_seconds,
        -- Times with no pattern show no step, so each observation may cover up to a whole period.
        coalesce(
            not has_pattern and modal_fraction < 0.5 and step_seconds <= 1.1 * requested_seconds,
            false
        ) as is_stepless,
        if(is_stepless, requested_seconds, step_seconds) as observation_step_seconds,
        coalesce(
            is_stepless or requested_seconds > step_seconds
            or (requested_seconds = step_seconds and is_irregular and not has_pattern),
            false
        ) as has_requested_grid
    from own_spans
    inner join series_gaps using (time_series_id)
    left join local_spans using (time_series_id, span_start)
    left join irregular_spans using (time_series_id, span_start)
),

with_origins as (
    select
        *,
        if(has_requested_grid, requested_seconds, observation_step_seconds) as step_seconds,
        -- Clock changes do not move a step that divides an hour, which spares it the conversions.
        case
            when not has_requested_grid then own_timezone
            when 3600 % step_seconds <> 0 then timezone
        end as grid_timezone,
        case
            when not has_requested_grid then convert_to_clock(reference_time, own_timezone)
            when 3600 % step_seconds = 0 then convert_from_clock(timestamp '2024-01-01', timezone)
            -- A Monday.
            else timestamp '2000-01-03'
        end as origin
    from described
)

select
    time_series_id,
    span_start,
    span_end,
    observation_step_seconds,
    arg_max(step_seconds, (observation_step_seconds = modal_gap_seconds, span_start))
        over (partition by time_series_id) as series_step_seconds,
    own_timezone,
    is_start_labelled,
    has_requested_grid or (is_irregular and has_pattern and step_seconds <= 3600) as is_averaged,
    not is_irregular and not is_stepless and observation_step_seconds <= 3600
    and count(*) over (partition by time_series_id) = 1 as is_regular,
    {
        'step_seconds': step_seconds,
        'origin': make_timestamp(get_phase(origin, step_seconds) * 1000000),
        'timezone': grid_timezone
    } as grid
from with_origins;
