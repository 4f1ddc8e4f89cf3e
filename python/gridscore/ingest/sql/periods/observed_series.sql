-- The series that have a value. `file_timezones` has the zone of each file's hours and days.
create or replace table observed_series as
with series_files as (
    select time_series_id, file, is_start_labelled, stated_seconds, count(power) as value_count
    from table_rows
    group by all
)

select
    time_series_id,
    max(file) as file,
    bool_and(is_start_labelled) as is_start_labelled,
    count(distinct is_start_labelled) > 1 as has_mixed_labels,
    max(timezone) as timezone,
    list(distinct stated_seconds) filter (stated_seconds is not null) as stated_lengths
from series_files
left join file_timezones using (file)
group by time_series_id
having sum(value_count) > 0;

create or replace view labelled_rows as
select time_series_id, time, power, is_energy, stated_seconds, file from table_rows;

select time_series_id from observed_series where has_mixed_labels limit 1;
