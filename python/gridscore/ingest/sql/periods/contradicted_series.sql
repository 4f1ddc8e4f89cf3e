-- The series whose rows may state another length than the step that their gaps suggest. Lengths
-- that do not divide a day are those of irregular observations, or of months.
create or replace table contradicted_series as
select distinct time_series_id, is_start_labelled
from own_spans
inner join observed_series using (time_series_id)
where
    stated_lengths <> [step_seconds]
    and list_bool_and(list_transform(stated_lengths, lambda seconds: 86400 % seconds = 0));

select time_series_id from contradicted_series limit 1;
