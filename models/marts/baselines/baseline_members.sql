{% set names = list_producers('source', ['observations']) %}

with aggregates as (
    select
        *,
        outcome = 'scored' as is_scored
    from {{ ref('int_generated_aggregates') }}
    anti join {{ ref('int_placed_experiments') }} using (experiment_name)
    where
        outcome not in ('training_forecast', 'at_gate')
        and not is_monitoring_only
        and list_contains({{ quote_list(names) }}, experiment_name)
)

select
    experiment_name,
    fold_id,
    time_series_id,
    cast(sum(if(is_scored, n_points, 0)) as bigint) as n_points,
    cast(sum(if(is_scored, 0, n_points)) as bigint) as n_dropped_points,
    min(n_members) as min_members,
    sum(n_members * n_points) / sum(n_points) filter (is_scored) as mean_members,
    max(n_members) as max_members
from aggregates
group by experiment_name, fold_id, time_series_id
order by experiment_name, fold_id, time_series_id
