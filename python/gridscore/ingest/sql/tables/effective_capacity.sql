create or replace view merged_rows as
select
    distinct_rows.* replace (
        if(
            getvariable('is_start_labelled'),
            add_clock_seconds(time, coalesce(grid.step_seconds, 0), grid.timezone),
            time
        ) as time
    )
from distinct_rows
asof left join step_spans
    on distinct_rows.time_series_id = step_spans.time_series_id and time >= span_start;

insert into violations by name
select
    max(file) as file,
    'time' as column_name,
    'fixed_and_dated' as rule,
    count(*) - count(time) as n_rows,
    'a series has capacities both with and without a `time`.' as problem,
    format('Series {} has one of each.', time_series_id) as example,
    'Give every row of that series a `time`, or keep one row.' as remedy
from table_rows
group by time_series_id
having count(time) between 1 and count(*) - 1;
