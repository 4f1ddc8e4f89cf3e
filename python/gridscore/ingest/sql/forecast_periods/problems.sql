-- Report conflicting parts, and count the rows that were averaged or left out.
insert into violations by name
select
    file,
    'power_fcst' as column_name,
    'conflicting_rows' as rule,
    count(*) as n_rows,
    format_count(count(*), 'forecast has', 'forecasts have')
    || ' conflicting values of `power_fcst`.' as problem,
    min(format(
        'Series {} has two in the period ending {} UTC.',
        time_series_id, strftime(new_valid_time, '%Y-%m-%d %H:%M')
    )) as example,
    'Keep one row for each series, origin, valid time and member.' as remedy
from distinct_parts
inner join mean_keys using (mean_index)
inner join group_index using (file_index, time_series_id)
where is_conflict
group by file;

-- An example gives no time, which could be a reserved one.
insert into issues by name
with counts as (
    select
        file_index,
        time_series_id,
        outcome as issue,
        row_count,
        format(
            ' has forecasts of {:g} minutes, and is scored every {:g}',
            lengths[1] / 60, lengths[2] / 60
        ) || case outcome
            when 'period_mismatch'
                then format('. To score these rows, set step_minutes: {:g}', lengths[1] / 60)
            when 'incomplete_period' then '. These rows do not fill a period'
            else ''
        end as detail
    from outcome_counts
    where outcome <> 'kept'
    union all
    select file_index, time_series_id, 'repeated_row', repeat_count, ''
    from distinct_parts
    inner join mean_keys using (mean_index)
    where repeat_count > 0 and not is_conflict
)

select
    issue,
    experiment_name,
    file,
    time_series_id,
    round(sum(row_count * n_input_rows / group_index.n_rows)) as n_rows,
    'Series ' || time_series_id || min(detail) as example
from counts
inner join group_index using (file_index, time_series_id)
group by issue, experiment_name, file, time_series_id;
