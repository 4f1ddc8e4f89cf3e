-- Average the observations that do not fill one period each, weighted by the time that they cover.
create or replace table observation_parts as
with observations as materialized (from measured_observations where is_averaged),

-- Converting a time zone is slow, and series share their times.
intersections as (
    select
        *,
        unnest(list_distinct([
            get_period_index(start_time, grid),
            get_period_index(time - interval 1 microsecond, grid)
        ])) as period_index
    from (select distinct grid, start_time, time from observations)
),

periods as (
    select
        *,
        get_period_start(period_index, grid) as period_start,
        get_period_start(period_index + 1, grid) as period_end,
        get_seconds_between(period_start, period_end) as period_seconds,
        get_seconds_between(greatest(start_time, period_start), least(time, period_end))
        / period_seconds as weight,
        time <= period_end as is_last_part
    from intersections
)

select
    time_series_id,
    time,
    label,
    power,
    period_end,
    weight,
    period_seconds,
    grid.step_seconds as nominal_seconds,
    observation_step_seconds,
    is_last_part
from observations
inner join periods using (grid, start_time, time);

create or replace table averaged_periods as
select
    time_series_id,
    period_end,
    period_seconds,
    nominal_seconds,
    get_weighted_mean(power, weight) as power,
    -- Jitter leaves a little of a period uncovered. A missing observation leaves more.
    (1 - sum(weight)) * period_seconds
    < least(min(observation_step_seconds) / 2, period_seconds / 20) as is_complete
from observation_parts
group by time_series_id, period_end, period_seconds, nominal_seconds;

create or replace view merged_rows as
from regular_periods
union all
select
    time_series_id,
    time,
    power,
    cast(ceil(length_seconds) as integer) as period_seconds,
    cast(observation_step_seconds as integer) as nominal_seconds
from measured_observations
where not is_averaged
union all
select
    time_series_id,
    period_end,
    power,
    cast(period_seconds as integer),
    cast(nominal_seconds as integer)
from averaged_periods
where is_complete;

create or replace view complete_parts as
select time_series_id, time, power, period_end, weight
from observation_parts
semi join (from averaged_periods where is_complete) as periods using (time_series_id, period_end);

insert into issues by name
with incomplete_parts as (
    select time_series_id, label as time, period_end
    from observation_parts
    semi join (from averaged_periods where not is_complete) as periods
        using (time_series_id, period_end)
    where is_last_part
),

-- The other copies of a repeated observation are counted as repeats.
incomplete_rows as (
    select time_series_id, period_end, min(file) as file
    from labelled_rows
    inner join incomplete_parts using (time_series_id, time)
    where power is not null
    group by time_series_id, time, period_end
)

select
    'incomplete_period' as issue,
    file,
    time_series_id,
    count(*) as n_rows,
    'Series ' || time_series_id || ' in the period ending ' || min(period_end) as example
from incomplete_rows
group by file, time_series_id;
