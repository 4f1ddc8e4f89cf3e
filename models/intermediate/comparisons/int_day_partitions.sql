with aggregates as (
    select * from {{ ref('int_eligible_aggregates') }} as eligible
    semi join {{ ref('int_contenders') }} using (experiment_name)
    semi join {{ ref('int_folds') }} as folds
        on eligible.fold_id = folds.fold_id and folds.role = 'leaderboard'
),

period as (
    select
        min(first_valid_time) as first_valid_time,
        max(last_valid_time) as last_valid_time
    from aggregates
)

select * from ({{ batch_aggregate_files('aggregates') }})
cross join period
