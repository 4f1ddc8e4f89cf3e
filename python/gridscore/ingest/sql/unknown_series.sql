insert into issues by name
select
    'series_without_readings' as issue,
    file,
    time_series_id,
    count(*) as n_rows,
    'Series ' || time_series_id as example
from table_rows
anti join series_steps using (time_series_id)
where time_series_id is not null
group by file, time_series_id;
