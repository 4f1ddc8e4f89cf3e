-- Leaving out a ranked experiment's gaps would hide the peaks that it skips.
with patterns as (
    select
        fold_id,
        horizon_slice,
        unnest(common_pattern_ids || gap_pattern_ids) as pattern_id
    from {{ ref('int_rank_eligibility') }} as boards
    inner join {{ ref('int_decision_windows') }} as windows
        on boards.horizon_slice = windows.window_name
    where boards.board = 'all' and windows.window_number = 1
)

select
    time_series_id,
    chunk_id
from {{ ref('int_chunks') }}
semi join patterns using (fold_id, horizon_slice, pattern_id)
