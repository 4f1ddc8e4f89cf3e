-- Select the start-labelled rows of the series that have end-labelled rows too.
create or replace table mixed_series as from observed_series where has_mixed_labels;

create or replace table other_series as from observed_series where not has_mixed_labels;

create or replace table observed_series as
select * replace (true as is_start_labelled) from mixed_series;

create or replace view labelled_rows as
select time_series_id, time, power, is_energy, stated_seconds, file
from table_rows
semi join mixed_series using (time_series_id)
where is_start_labelled;
