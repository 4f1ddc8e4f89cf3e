{{ config(materialized='ephemeral') }}

select distinct
    {{ get_group_key() }} as group_key,
    experiment_name,
    fold_id,
    time_series_id,
    horizon_slice,
    n_members,
    -- The lowest and highest levels that the forecast defines.
    coalesce({{ get_true_level(get_rank_level(1, 'n_members')) }}, lowest_level) as lowest_level,
    coalesce({{ get_true_level(get_rank_level('n_members', 'n_members')) }}, highest_level)
        as highest_level
from {{ ref('int_score_aggregates') }}
