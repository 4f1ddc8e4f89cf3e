-- Cut each series into `own_spans` of one step and phase. A longer gap usually means missing rows
-- and a shorter one an extra row, so only a lasting pattern of equal gaps is a change of step.
create or replace table lasting_steps as
with candidates as (
    select
        *,
        cast(gap_seconds as bigint) as step_seconds,
        -- Clock changes move the phase of long steps, and a meter's jitter moves it by seconds.
        case
            when step_seconds > 3600 then 0
            when step_seconds < 300 or step_seconds % 60 <> 0 then get_phase(end_time, step_seconds)
            else get_phase(end_time + interval 30 second, step_seconds) // 60 * 60
        end as phase_seconds,
        (step_seconds, phase_seconds) as pattern
    from gap_runs
    where gap_count >= 4 and gap_seconds >= 1
),

flagged as (
    select
        *,
        pattern is distinct from lag(pattern) over (partition by time_series_id order by end_time)
            as is_new_pattern
    from candidates
),

numbered as (
    select
        *,
        count_if(is_new_pattern) over (partition by time_series_id order by end_time)
            as stretch_index
    from flagged
),

stretches as (
    select
        time_series_id,
        step_seconds,
        phase_seconds,
        min(start_time) as start_time,
        max(end_time) as end_time,
        sum(gap_count) as gap_count,
        bool_or(previous_gap_seconds is null or next_gap_seconds is null) as is_at_edge
    from numbered
    group by time_series_id, stretch_index, step_seconds, phase_seconds
)

select stretches.*, series_gaps.is_start_labelled
from stretches
inner join series_gaps using (time_series_id)
qualify
    (gap_count >= 24 and gap_count * step_seconds >= 86400)
    -- A series may begin or end soon after a change. Missing rows can only fake a longer step.
    or (
        is_at_edge and step_seconds < 86400 and (step_seconds < modal_gap_seconds or gap_count >= 6)
    )
    or (
        step_seconds = modal_gap_seconds
        and gap_count = max(gap_count) over (partition by time_series_id, step_seconds)
    );

create or replace table own_spans as
with pairs as (
    select
        *,
        lag(step_seconds) over series_stretches as old_step_seconds,
        lag(phase_seconds) over series_stretches as old_phase_seconds,
        lag(end_time) over series_stretches as old_end_time
    from lasting_steps
    window series_stretches as (partition by time_series_id order by end_time)
    qualify (step_seconds, phase_seconds) is distinct from (old_step_seconds, old_phase_seconds)
),

changes as (select * from pairs where old_step_seconds is not null),

-- Between two stretches, the longer step reaches as far as no gap is too short for it. An
-- observation beside missing rows could have either step, and takes the shorter.
boundaries as (
    select
        changes.time_series_id,
        changes.start_time,
        case
            when step_seconds <= old_step_seconds
                then min(runs.start_time - to_seconds(if(
                    is_start_labelled or previous_gap_seconds <= old_step_seconds
                    or is_one_step(previous_gap_seconds, old_step_seconds), 0, step_seconds
                ))) filter (runs.start_time >= old_end_time and (
                    gap_seconds < 0.9 * old_step_seconds or runs.start_time = changes.start_time
                ))
            else max(runs.end_time + to_seconds(if(
                not is_start_labelled or next_gap_seconds <= step_seconds
                or is_one_step(next_gap_seconds, step_seconds), 0, old_step_seconds
            ))) filter (runs.end_time <= changes.start_time and gap_seconds < 0.9 * step_seconds
            or runs.end_time = old_end_time)
        end as boundary_time
    from (from gap_runs semi join changes using (time_series_id)) as runs
    inner join changes
        on
            runs.time_series_id = changes.time_series_id
            and runs.end_time >= changes.old_end_time
            and runs.start_time <= changes.start_time
    group by changes.time_series_id, changes.start_time, step_seconds, old_step_seconds
),

spans as (
    select
        time_series_id,
        boundary_time,
        step_seconds,
        if(step_seconds > 3600, end_time, make_timestamp(phase_seconds * 1000000))
            as reference_time,
        true as has_pattern
    from pairs
    left join boundaries using (time_series_id, start_time)
    union all
    select time_series_id, null, modal_gap_seconds, reference_time, false
    from series_gaps
    anti join lasting_steps using (time_series_id)
)

select
    * exclude (boundary_time),
    coalesce(boundary_time, timestamp '-infinity') as span_start,
    lead(boundary_time, 1, timestamp 'infinity')
        over (partition by time_series_id order by boundary_time nulls first) as span_end
from spans;
