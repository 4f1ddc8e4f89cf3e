-- Report what stops the observations from being scored, and count the rows that were left out.
insert into violations by name
select
    file,
    'power' as column_name,
    'conflicting_readings' as rule,
    count(*) as n_rows,
    format_count(count(*), 'time has', 'times have') || ' conflicting values of `power`.'
        as problem,
    min(format(
        'Series {} at {} UTC has {} and {}.',
        time_series_id, strftime(time, '%Y-%m-%d %H:%M'), power, max_power
    )) as example,
    'If these are local times, set `input_timezone`, as in Europe/London. If they are revisions, '
    || 'set `revision_column`. If the time has a second column, list both in `columns`. '
    || 'If each file is a series, set `filename_pattern`. '
    || 'Otherwise keep one observation for each `time_series_id` and time.'
        as remedy
from repeats
where is_conflict
group by file;

insert into violations by name
select
    file,
    'time' as column_name,
    'uneven_step' as rule,
    count(distinct time_series_id) as n_rows,
    format_count(count(distinct time_series_id), 'series has', 'series have')
    || ' observations that do not divide `step_minutes`.' as problem,
    min(format(
        'Series {} has a step of {:g} minutes.', time_series_id, observation_step_seconds / 60
    )) as example,
    'Set `step_minutes` to a multiple of that.' as remedy
from step_spans
inner join series_gaps using (time_series_id)
where grid.step_seconds % observation_step_seconds <> 0
group by file;

insert into violations by name
select
    file,
    'time' as column_name,
    'subsecond_step' as rule,
    count(*) as n_rows,
    format_count(count(*), 'series has', 'series have') || ' a step of under 1 second.' as problem,
    min(format(
        'Series {} has observations {:g} ms apart.', time_series_id, subsecond_gap_seconds * 1000
    )) as example,
    'Average its observations to periods of 1 second or more.' as remedy
from series_gaps
where subsecond_gap_seconds is not null
group by file;

insert into violations by name
select
    file,
    'time' as column_name,
    'unknown_local_days' as rule,
    count(*) as n_rows,
    'the observations follow the days of a local clock whose zone is not known.' as problem,
    min(format(
        'Series {} has a day of {:g} hours at {} UTC.',
        time_series_id, gap_seconds / 3600, strftime(end_time, '%Y-%m-%d %H:%M')
    )) as example,
    'Set `local_timezone` to that zone, as in America/New_York.' as remedy
from gap_runs
inner join step_spans using (time_series_id)
inner join series_gaps using (time_series_id)
where
    observation_step_seconds = 86400 and own_timezone is null
    and end_time between span_start and span_end
    and abs(gap_seconds - 86400) = 3600 and previous_gap_seconds = 86400
    and next_gap_seconds = 86400
group by file;

insert into issues by name
with occurrences as (
    select 'missing_reading' as issue, file, time_series_id, 1 as n_rows, ' at ' || time as detail
    from table_rows
    where power is null

    union all
    select 'repeated_reading', file, time_series_id, observation_count - 1, ' at ' || time
    from repeats
    where observation_count > 1 and not is_conflict

    -- Months differ in length, and that is no fault.
    union all
    select
        'irregular_step',
        file,
        time_series_id,
        gap_count,
        format(
            ' at {} is off its step of {:g} minutes',
            start_time + to_seconds(gap_seconds), step_seconds / 60
        )
    from irregular_runs
    inner join series_gaps using (time_series_id)
    where step_seconds < 86400
)

select
    issue,
    file,
    time_series_id,
    sum(n_rows) as n_rows,
    'Series ' || time_series_id || min(detail) as example
from occurrences
group by issue, file, time_series_id;
