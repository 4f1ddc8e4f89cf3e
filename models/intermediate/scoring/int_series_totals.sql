select
    experiment_name,
    fold_id,
    time_series_id,
    horizon_slice,
    population_mask,
    {{ sum_aggregates(list_all_scores()) }}
from {{ ref('int_score_aggregates') }}
group by experiment_name, fold_id, time_series_id, horizon_slice, population_mask
