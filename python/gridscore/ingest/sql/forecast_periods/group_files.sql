-- The index rows of one group of unaligned_groups.sql, and its files.
create or replace table group_index as
select *, dense_rank() over (order by read_path) - 1 as file_index
from forecast_index
where
    experiment_name = getvariable('experiment_name')
    and fold_id is not distinct from getvariable('fold_id')
    and representation = getvariable('representation');

create or replace table group_files as
select distinct file_index, read_path, period_options as options from group_index;

select read_path from group_files order by file_index;
