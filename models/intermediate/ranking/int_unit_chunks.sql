{{ config(materialized='view') }}

with folds as (
    select * from {{ ref('int_fold_training') }}
    where fold_id != 'live'
),

-- Runs on either side of a fold's end can forecast one unit, so consecutive folds share their
-- units. A fold that overlaps another keeps its own, or a gap could be filled from the other.
fold_groups as (
    select
        fold_id,
        case
            when exists (
                select 1 from folds as others
                where
                    others.fold_id != folds.fold_id
                    and others.first_origin <= folds.last_origin
                    and others.last_origin >= folds.first_origin
            ) then fold_id
        end as fold_group
    from folds
),

-- Where all experiments have the same points, the vote needs no units. In a single fold, a
-- window's units are its points.
disputed as (
    select is_window
    from {{ ref('int_chunks') }}
    group by is_window
    having
        min(hash(experiment_numbers)) != max(hash(experiment_numbers))
        and (not is_window or min(fold_id) != max(fold_id))
)

select
    chunks.chunk_id,
    chunks.time_series_id,
    chunks.pattern_id,
    chunks.experiment_numbers,
    chunks.is_window,
    hash(row(
        chunks.time_series_id, fold_groups.fold_group,
        if(chunks.is_window, chunks.horizon_slice, '')
    )) as unit_group_id
from {{ ref('int_chunks') }} as chunks
semi join disputed using (is_window)
left join fold_groups using (fold_id)
