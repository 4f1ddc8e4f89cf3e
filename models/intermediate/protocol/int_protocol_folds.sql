{{ config(materialized='ephemeral') }}

with folds as (
    select * from {{ ref('int_folds') }}
)

select
    *,
    case role
        when 'leaderboard' then 'scored'
        when 'replicate' then 'replicate'
        else 'holdout'
    end as period
from folds
where role in ('leaderboard', 'replicate', 'final_test')
union all by name
select
    'holdout' as fold_id,
    {{ select_setting('holdout_start') }} as val_start,
    'holdout' as period
where 'holdout' not in (select folds.fold_id from folds)
