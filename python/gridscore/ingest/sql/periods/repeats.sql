-- Give one row for each series and time of `labelled_rows`.
create or replace table repeats as
select
    time_series_id,
    time,
    min(power) as power,
    max(power) as max_power,
    -- Single and double precision give one value slightly different digits.
    max(power) - min(power) > 1e-6 * max(abs(power)) as is_conflict,
    arg_min(is_energy, power) as is_energy,
    count(power) as observation_count,
    max(file) as file
from labelled_rows
semi join (from gap_changes where gap_seconds = 0) as repeated_times using (time_series_id, time)
group by time_series_id, time;

create or replace view distinct_observations as
select time_series_id, time, power, is_energy
from labelled_rows
anti join repeats using (time_series_id, time)
union all
select time_series_id, time, power, is_energy from repeats;

-- The usual case, in which each observation is one period of its series' only step.
create or replace view regular_periods as
select
    time_series_id,
    if(is_start_labelled, time + step, time) as time,
    if(is_energy, power * (3600 / step_seconds), power) as power,
    step_seconds as period_seconds,
    step_seconds as nominal_seconds
from distinct_observations
inner join (
    select
        time_series_id,
        is_start_labelled,
        cast(observation_step_seconds as integer) as step_seconds,
        to_seconds(step_seconds) as step
    from step_spans
    where is_regular and not is_averaged
) as spans using (time_series_id)
where power is not null;

create or replace view merged_rows as from regular_periods;

-- Whether any series needs lengths.sql and averages.sql.
select time_series_id from step_spans where is_averaged or not is_regular limit 1;
