-- The footer statistics of each row group and column of the batch.
create or replace table row_groups as
select
    files.file_index,
    row_group_id,
    row_group_num_rows as n_rows,
    path_in_schema as header,
    stats_min_value as min_value,
    stats_max_value as max_value,
    -- Whether the statistics show that every row has the same value. A writer may truncate long
    -- text, and then the two ends differ or are flagged.
    stats_null_count = n_rows or (
        stats_null_count = 0
        and coalesce(min_is_exact and max_is_exact, true)
        and min_value = max_value
    ) as is_constant,
    stats_null_count = 0 and min_value is not null and max_value is not null as is_bounded
from parquet_metadata(getvariable('paths')) as footers
inner join files on footers.file_name = files.path
where row_group_num_rows > 0;
