-- Blocks are months of the origin, or weeks when the leaderboard has few months.
with span as (
    select count(distinct origin_month) as n_months
    from {{ ref('int_chunks') }}
    where fold_role = 'leaderboard' and not is_window
),

aggregates as (
    select * from {{ ref('int_eligible_aggregates') }}
    where
        (select span.n_months from span)
        between 1 and {{ get_definition('min_monthly_blocks') - 1 }}
)

select * from ({{ batch_aggregate_files('aggregates') }})
