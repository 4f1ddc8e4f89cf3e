-- Cut `contradicted_series` into `own_spans` again, by the lengths that their rows state.
create or replace table stated_periods as
with periods as (
    select
        time_series_id,
        time,
        coalesce(stated_seconds, step_seconds) as length_seconds,
        is_start_labelled,
        bool_or(stated_seconds is not null) as is_stated,
        max(file) as file
    from (
        select *, time - to_microseconds(if(is_start_labelled, 0, 1)) as covered_time
        from labelled_rows
        inner join contradicted_series using (time_series_id)
    ) as observations
    asof inner join (select *, span_start as covered_time from own_spans) as spans
        using (time_series_id, covered_time)
    group by time_series_id, time, length_seconds, is_start_labelled
)

select
    *,
    if(is_start_labelled, time, time - to_seconds(length_seconds)) as start_time,
    lag(length_seconds) over series_periods as previous_seconds,
    get_seconds_between(lag(start_time) over series_periods, start_time) as gap_seconds
from periods
window series_periods as (partition by time_series_id order by start_time, length_seconds);

delete from own_spans where time_series_id in (select time_series_id from contradicted_series);

insert into own_spans by name
select
    time_series_id,
    length_seconds as step_seconds,
    time as reference_time,
    true as has_pattern,
    if(previous_seconds is null, timestamp '-infinity', start_time) as span_start,
    lead(start_time, 1, timestamp 'infinity')
        over (partition by time_series_id order by start_time, length_seconds) as span_end
from stated_periods
where
    length_seconds is distinct from previous_seconds
    -- The phase has moved. That of a longer period moves with the clocks.
    or (is_stated and length_seconds <= 3600 and gap_seconds % length_seconds <> 0);

insert into violations by name
select
    file,
    'time' as column_name,
    'overlapping_periods' as rule,
    count(*) as n_rows,
    format_count(count(*), 'period overlaps', 'periods overlap') || ' the one before.' as problem,
    min(format(
        'Series {} has one of {:g} minutes from {} UTC, inside one of {:g}.',
        time_series_id, length_seconds / 60, strftime(start_time, '%Y-%m-%d %H:%M'),
        previous_seconds / 60
    )) as example,
    'Keep one observation for each instant. If a column gives the resolution, choose one with '
    || '`row_filter`.' as remedy
from stated_periods
where
    is_stated and gap_seconds < previous_seconds and not is_one_step(gap_seconds, previous_seconds)
group by file;
