with ranked as (
    select
        *,
        {{ round_for_ranking('nmae') }} as rounded_nmae
    from {{ ref('int_board_scores') }}
    where board = 'all' and horizon_slice = 'all' and population = 'all' and nmae is not null
),

latest_fold as (
    select fold_id
    from {{ ref('int_folds') }}
    semi join ranked using (fold_id)
    order by role = 'leaderboard' desc, val_start desc, fold_id asc
    limit 1
)

select
    experiment_name,
    fold_id,
    representation,
    coalesce(parent_name, experiment_name) as source_name,
    producer,
    row_number() over (order by rounded_nmae, experiment_name) = 1 as is_leader
from ranked
inner join latest_fold using (fold_id)
inner join {{ ref('int_experiments') }} using (experiment_name)
order by experiment_name = 'manual_heuristic' desc, rounded_nmae asc, experiment_name asc
limit {{ get_definition('fan_chart_experiments') }}
