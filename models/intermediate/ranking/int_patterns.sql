{{ config(materialized='view') }}

with patterns as (
    select
        pattern_id,
        fold_id,
        fold_role,
        time_series_type,
        horizon_slice,
        is_window,
        min(first_valid_time) as first_valid_time,
        max(last_valid_time) as last_valid_time,
        any_value(experiment_numbers) as experiment_numbers,
        cast(sum(n_points) as bigint) as n_points,
        cast(sum(n_tail_events) as bigint) as n_tail_events
    from {{ ref('int_chunks') }}
    group by all
)

select
    patterns.pattern_id,
    boards.board,
    folds.fold_id,
    slices.horizon_slice,
    patterns.is_window,
    patterns.first_valid_time,
    patterns.last_valid_time,
    patterns.experiment_numbers,
    patterns.n_points,
    patterns.n_tail_events
from patterns
cross join unnest([patterns.time_series_type, 'all']) as boards (board)
cross join unnest([patterns.fold_id, 'all']) as folds (fold_id)
cross join unnest([patterns.horizon_slice, 'all']) as slices (horizon_slice)
where
    (folds.fold_id != 'all' or patterns.fold_role = 'leaderboard')
    -- A window's points repeat those of the slices.
    and (slices.horizon_slice != 'all' or not patterns.is_window)
