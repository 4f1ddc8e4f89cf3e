with experiments as (
    select
        experiment_number,
        experiment_name
    from {{ ref('int_experiments') }}
),

pattern_months as (
    select distinct
        pattern_id,
        origin_month,
        block_unit
    from {{ ref('int_block_sums') }}
),

board_sizes as (
    select
        board,
        horizon_slice,
        any_value(block_unit) as block_unit,
        count(distinct origin_month) as n_months
    from pattern_months
    inner join {{ ref('int_board_patterns') }} using (pattern_id)
    where fold_id = 'all'
    group by board, horizon_slice
),

tables as (
    select * from {{ ref('int_resampled_tables') }}
    where has_pairs
),

-- Holm: the smallest of m p-values is multiplied by m, the next by m - 1, and none may fall.
scaled as (
    select
        *,
        p_value * (count(p_value) over family - rank() over (family order by p_value) + 1)
            as scaled_p_value
    from {{ ref('int_pair_tests') }}
    window family as (partition by table_id, metric_name)
),

pairs as (
    select
        *,
        max(case when scaled_p_value > 1 then 1 else scaled_p_value end)
            over (partition by table_id, metric_name order by p_value) as p_value_holm
    from scaled
),

both_ways as (
    select * from pairs
    union all
    select
        * replace (
            reference_number as experiment_number,
            experiment_number as reference_number,
            0 - difference as difference,
            0 - ci_high as ci_low,
            0 - ci_low as ci_high,
            n_series_lost as n_series_won,
            n_series_won as n_series_lost
        )
    from pairs
)

select
    experiments.experiment_name,
    opponents.experiment_name as reference_name,
    board,
    horizon_slice,
    metric_name,
    status,
    difference,
    ci_low,
    ci_high,
    p_value,
    p_value_holm,
    n_series_won,
    n_series_lost,
    n_series,
    n_series_won / n_series as share_of_series_won,
    n_points,
    n_months,
    block_unit,
    n_blocks,
    row_set_id
from both_ways
inner join experiments on both_ways.experiment_number = experiments.experiment_number
inner join experiments as opponents on both_ways.reference_number = opponents.experiment_number
inner join tables using (table_id)
inner join board_sizes using (board, horizon_slice)
order by experiments.experiment_name, reference_name, board, horizon_slice, metric_name
