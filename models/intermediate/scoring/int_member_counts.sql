select
    experiment_name,
    fold_id,
    time_series_id,
    n_members,
    cast(sum(n_points) as bigint) as n_points
from {{ ref('int_score_aggregates') }}
group by all
