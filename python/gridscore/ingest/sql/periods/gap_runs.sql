-- Describe the times of `labelled_rows` as runs of equal gaps. This is the only sort of a regular
-- series. Rows without a value stay in, since they still show the step.
create or replace table gap_changes as
select
    time_series_id,
    time,
    get_seconds_between(lag(time) over series_times, time) as gap_seconds,
    get_seconds_between(time, lead(time) over series_times) as next_gap_seconds
from labelled_rows
window series_times as (partition by time_series_id order by time)
qualify gap_seconds is distinct from next_gap_seconds or gap_seconds is null;

-- Runs that only a repeated time or a fraction of a second divides are joined.
create or replace table gap_runs as
with rounded as (
    select
        time_series_id,
        time as end_time,
        min(time) over (partition by time_series_id) as first_time,
        if(gap_seconds < 0.9, gap_seconds, round(gap_seconds)) as gap_seconds
    from gap_changes
),

run_ends as (
    select *
    from rounded
    where gap_seconds > 0
    qualify
        gap_seconds
        is distinct from lead(gap_seconds) over (partition by time_series_id order by end_time)
)

select
    time_series_id,
    coalesce(lag(end_time) over series_runs, first_time) as start_time,
    end_time,
    gap_seconds,
    cast(round(get_seconds_between(start_time, end_time) / gap_seconds) as bigint) as gap_count,
    lag(gap_seconds) over series_runs as previous_gap_seconds,
    lead(gap_seconds) over series_runs as next_gap_seconds
from run_ends
window series_runs as (partition by time_series_id order by end_time);

create or replace table series_gaps as
-- A clock change or a meter's jitter would scatter one gap over several values.
with nominal_runs as (
    select
        * replace (case
            when gap_count >= 4 then gap_seconds
            when is_one_step(gap_seconds, round_to(gap_seconds, 86400))
                then round_to(gap_seconds, 86400)
            when abs(gap_seconds - round_to(gap_seconds, 60)) < least(gap_seconds / 20, 20)
                then round_to(gap_seconds, 60)
            else gap_seconds
        end as gap_seconds)
    from gap_runs
),

gap_counts as (
    select
        time_series_id,
        gap_seconds,
        sum(gap_count) as gap_count,
        max((gap_count, end_time))[2] as longest_run_end
    from nominal_runs
    group by time_series_id, gap_seconds
),

modal_gaps as (
    select distinct on (time_series_id)
        time_series_id,
        gap_seconds,
        gap_count / sum(gap_count) over (partition by time_series_id) as modal_fraction,
        longest_run_end
    from gap_counts
    order by time_series_id asc, gap_count desc, gap_seconds asc
),

common as (
    select get_modal_gap(gap_seconds) as gap_seconds
    from modal_gaps
    semi join observed_series using (time_series_id)
    where gap_seconds >= 1
),

first_times as (select time_series_id, time from gap_changes where gap_seconds is null)

-- A single observation shows no step, so it takes that of the other series, or else half an hour.
select
    observed_series.*,
    cast(greatest(1, coalesce(
        modal_gaps.gap_seconds, common.gap_seconds, getvariable('step_minutes') * 60, 1800
    )) as bigint) as modal_gap_seconds,
    case when modal_gaps.gap_seconds < 1 then modal_gaps.gap_seconds end as subsecond_gap_seconds,
    coalesce(modal_gaps.modal_fraction, 1) as modal_fraction,
    coalesce(modal_gaps.longest_run_end, first_times.time) as reference_time
from observed_series
inner join first_times using (time_series_id)
left join modal_gaps using (time_series_id)
cross join common;
