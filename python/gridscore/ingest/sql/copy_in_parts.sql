-- Copy a batch into files of one experiment, fold and form, each with about `rows_per_part` rows
-- of whole series, so that the scorer reads little beyond the series that it asks for.
create or replace table parts as
with series as (
    select
        experiment_name,
        fold_id,
        has_members,
        has_levels,
        time_series_id,
        (sum(sum(n_rows)) over (
            partition by experiment_name, fold_id, has_members, has_levels order by time_series_id
        ) - sum(n_rows)) // getvariable('rows_per_part') as bucket
    from valid_groups
    group by experiment_name, fold_id, has_members, has_levels, time_series_id
)

select
    *,
    -- Integers are written and grouped in half the time of text.
    cast_to_type(time_series_id, getvariable('id_of_stored_type')) as stored_id,
    dense_rank() over (order by experiment_name, fold_id, has_members, has_levels, bucket) - 1
        as part
from series;

-- As a constant, it spares valid files a second pass through the rules.
set variable is_all_valid = (select bool_and(is_valid) from forecast_groups);

copy (  -- noqa: PRS
    select parts.part, parts.stored_id as time_series_id, columns(getvariable('copied_columns'))
    from typed_rows
    inner join parts
        on typed_rows.experiment_name = parts.experiment_name
            and typed_rows.time_series_id = parts.time_series_id
            and typed_rows.fold_id is not distinct from parts.fold_id
            and (typed_rows.ensemble_member is not null) = parts.has_members
            and (typed_rows.quantile_level is not null) = parts.has_levels
    where getvariable('is_all_valid') or typed_rows.is_valid
) to (getvariable('parts_directory')) (format parquet, partition_by (part));

create or replace view located_groups as
select valid_groups.*, parts.part as read_index
from valid_groups
inner join parts using (experiment_name, time_series_id, has_members, has_levels)
where valid_groups.fold_id is not distinct from parts.fold_id;
