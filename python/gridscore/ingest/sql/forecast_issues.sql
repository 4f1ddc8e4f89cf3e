-- The rows of a file that stacks forms which fill the columns of none, and those read as normal.
select
    if(is_blank, 'row_without_value', 'assumed_normal') as issue,
    'forecasts' as table_name,
    experiment_name,
    file,
    time_series_id,
    sum(n_input_rows) as n_rows,
    file as example
from forecast_groups
inner join files using (file_index)
where is_blank or getvariable('is_normal')
group by all;
