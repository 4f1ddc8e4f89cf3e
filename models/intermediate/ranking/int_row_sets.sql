with eligible as (
    select
        fold_id,
        time_series_id
    from {{ ref('int_series_eligibility') }}
    where status = 'ok'
),

row_sets as (
    select
        experiment_name,
        time_series_id as series_id,
        {{ get_aggregate_id() }} as aggregate_id,
        bit_xor(row_set_fingerprint) as aggregate_fingerprint,
        sum(n_points) as n_points
    from {{ ref('int_board_aggregates') }}
    semi join eligible using (fold_id, time_series_id)
    group by all
)

select
    *,
    min(aggregate_fingerprint) over same_aggregate != max(aggregate_fingerprint) over same_aggregate
        as is_contested,
    experiment_name = min(experiment_name) over (partition by aggregate_id, aggregate_fingerprint)
        as is_representative
from row_sets
window same_aggregate as (partition by aggregate_id)
