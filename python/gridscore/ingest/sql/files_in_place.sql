-- The files that hold one experiment, fold and form, none of it invalid, excluded or altered, in
-- row groups that let a reader of a few series skip most of the others.
with contents as (
    select
        file_index,
        count(distinct row(experiment_name, fold_id, has_members, has_levels)) = 1
        and bool_and(is_unaltered) as is_uniform,
        sum(n_rows) as n_rows,
        count(*) over (partition by any_value(experiment_name), any_value(fold_id)) as file_count,
        list(distinct cast_to_type(time_series_id, getvariable('id_of_stored_type'))) as ids
    from valid_groups
    group by file_index
),

costs as (
    select
        file_index,
        any_value(is_uniform) as is_uniform,
        any_value(contents.n_rows) = sum(row_groups.n_rows) as is_complete,
        -- Opening a file takes longer than copying this many rows.
        any_value(file_count > 50 and contents.n_rows < 5000) as is_one_of_many_small,
        any_value(len(ids)) as series_count,
        count(*) as group_count,
        sum(len(list_filter(ids, lambda id: coalesce(
            id between try(cast_to_type(min_value, id)) and try(cast_to_type(max_value, id)), true
        )))) as group_read_count
    from row_groups
    inner join contents using (file_index)
    where header = 'time_series_id'
    group by file_index
)

select file_index
from costs
anti join (from forecast_groups where not is_valid) as invalid_groups using (file_index)
where is_uniform and is_complete and not is_one_of_many_small and (
    getvariable('is_small_table')
    or group_read_count <= 2 * group_count
    -- A long file sorted by series shares only the groups at their boundaries.
    or (group_count >= 8 and group_read_count < group_count + series_count)
);
