-- The rows of the files that are rewritten.
create or replace table outcome_counts as
select
    file_index,
    time_series_id,
    outcome,
    count(*) as row_count,
    min((nominal_seconds, step_seconds)) as lengths,
    bool_or(outcome <> 'kept' or new_valid_time <> valid_time or options.is_energy) as is_changed
from judged_rows
group by file_index, time_series_id, outcome;

create or replace table aligned_rows as
select
    file_index,
    time_series_id,
    new_origin as power_fcst_init_time,
    new_valid_time as valid_time,
    ensemble_member,
    quantile_level,
    cast_to_type(power_fcst, getvariable('value_of_stored_type')) as power_fcst,
    given_mean
from (
    from judged_rows
    semi join (from outcome_counts where is_changed) as changed_files using (file_index)
    where outcome = 'kept'
    union all by name
    from member_means
);

-- What changes in the index rows of the files that are rewritten.
with contents as (
    select
        file_index,
        time_series_id,
        count(*) as n_rows,
        min(power_fcst_init_time) as first_origin,
        max(power_fcst_init_time) as last_origin,
        min(valid_time) as first_valid_time,
        max(valid_time) as last_valid_time
    from aligned_rows
    group by file_index, time_series_id
),

used as (
    select file_index, time_series_id, sum(row_count) as row_count
    from outcome_counts
    where outcome in ('kept', 'averaged_forecast')
    group by file_index, time_series_id
)

select
    file_index,
    time_series_id,
    fingerprint as old_fingerprint,
    contents.* exclude (file_index, time_series_id),
    round(n_input_rows * used.row_count / group_index.n_rows) as n_input_rows
from group_index
semi join (from outcome_counts where is_changed) as changed_files using (file_index)
left join contents using (file_index, time_series_id)
left join used using (file_index, time_series_id);
