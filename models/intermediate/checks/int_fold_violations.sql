{{ config(materialized='ephemeral') }}

with ambiguous_folds as (
    select
        'folds' as table_name,
        'folds' as file,
        'val_start' as column_name,
        'ambiguous_fold' as rule,
        1 as n_rows,
        'Two folds overlap, and some forecasts have no `fold_id` to choose between them.'
            as problem,
        'Folds ' || earlier.fold_id || ' and ' || later.fold_id || '.' as example,
        'Give those forecasts a `fold_id`, or end each fold before the next starts.' as remedy
    from {{ ref('stg_folds') }} as earlier
    inner join {{ ref('stg_folds') }} as later
        on
            (earlier.val_start, earlier.fold_id) < (later.val_start, later.fold_id)
            and earlier.val_end >= later.val_start
    where
        'final_test' not in (earlier.role, later.role)
        and exists (
            select 1 from {{ ref('int_forecast_extents') }} as files
            where
                files.fold_id is null
                and files.first_origin <= earlier.val_end
                and files.last_origin >= later.val_start
        )
),

overlapping_replicates as (
    select
        'folds' as table_name,
        'folds' as file,
        'role' as column_name,
        'replicate_overlaps' as rule,
        1 as n_rows,
        'A replicate fold overlaps a leaderboard fold, so it is no second period.' as problem,
        'Folds ' || replicates.fold_id || ' and ' || scored.fold_id || '.' as example,
        'Move the replicate''s window, or give it the role `dev`.' as remedy
    from {{ ref('stg_folds') }} as replicates
    inner join {{ ref('stg_folds') }} as scored
        on replicates.val_start < scored.val_end and replicates.val_end > scored.val_start
    where replicates.role = 'replicate' and scored.role = 'leaderboard'
),

spans as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        given_fold_id,
        min(first_origin) as first_origin,
        max(last_origin) as last_origin
    from {{ ref('int_user_aggregates') }}
    where outcome in ('scored', 'final_test')
    group by all
),

-- Rows with different fold ids are read separately, so a duplicate across them would be undetected.
mixed_labels as (
    select
        'forecasts' as table_name,
        'forecasts' as file,
        'fold_id' as column_name,
        'mixed_fold_labels' as rule,
        count(*) as n_rows,
        'Experiment ' || spans.experiment_name
        || ' has overlapping runs that reach one fold under different values of `fold_id`.'
            as problem,
        min('Series ' || spans.time_series_id || ' in fold ' || spans.fold_id || '.') as example,
        'Give these rows one `fold_id`.' as remedy
    from spans
    inner join spans as others using (experiment_name, fold_id, time_series_id)
    where
        spans.given_fold_id is distinct from others.given_fold_id
        and spans.first_origin between others.first_origin and others.last_origin
    group by spans.experiment_name
)

select * from ambiguous_folds
union all
select * from overlapping_replicates
union all
select * from mixed_labels
