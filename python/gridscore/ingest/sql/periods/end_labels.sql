-- Move the rows that start_labels.sql selected to their ends, and put back all other rows.
create or replace table relabelled_rows as
select
    time_series_id,
    add_clock_seconds(time, observation_step_seconds, own_timezone) as time,
    power,
    is_energy,
    stated_seconds,
    file
from labelled_rows
asof inner join (select *, span_start as time from step_spans) as spans
    using (time_series_id, time);

create or replace table observed_series as from mixed_series union all from other_series;

create or replace view labelled_rows as
select time_series_id, time, power, is_energy, stated_seconds, file
from table_rows
where not (is_start_labelled and time_series_id in (select time_series_id from mixed_series))
union all
from relabelled_rows;
