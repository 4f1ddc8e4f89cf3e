{{ config(materialized='ephemeral') }}

select
    board,
    fold_id,
    horizon_slice,
    unnest(common_pattern_ids) as pattern_id
from {{ ref('int_rank_eligibility') }}
