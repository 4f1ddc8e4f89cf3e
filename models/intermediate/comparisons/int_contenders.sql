{% set metrics = list_ranked_metrics() %}
{% set influence = get_definition('influence') %}

with eligible as (
    select * from {{ ref('int_board_experiments') }}
    anti join {{ ref('int_leakage_suspects') }} using (experiment_name)
    where
        fold_id = 'all' and (horizon_slice = 'all' or window_number = 1)
        and last_valid_time - first_valid_time >= to_days({{ influence.min_period_days }})
),

scores as (
    select
        board,
        horizon_slice,
        experiment_name,
        unnest({{ metrics | map(attribute='name') | list }}) as metric_name,
        unnest([{{ metrics | map(attribute='name') | join(', ') }}]) as score
    from {{ ref('int_board_scores') }}
    semi join eligible using (board, fold_id, horizon_slice, experiment_name)
    where population = 'all'
)

select
    *,
    row_number() over (
        partition by board, horizon_slice, metric_name order by score, experiment_name
    ) as position
from scores
where score is not null
qualify position <= 1 + {{ influence.rivals }}
