{% set cuts %}
    unnest(['all', 'series', 'origin_month', 'horizon_slice']) as dimension,
    unnest(['all', time_series_id, strftime(origin_month, '%Y-%m'), horizon_slice])
        as dimension_value
{% endset %}

with chunks as (
    select * from {{ ref('int_chunks') }}
    where not is_window
),

-- Each chunk is counted once here, so this is every point that any experiment has.
expected as (
    select
        fold_id,
        dimension,
        dimension_value,
        cast(sum(n_points) as bigint) as n_expected
    from (select fold_id, n_points, {{ cuts }} from chunks)
    group by all
),

by_month as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        origin_month,
        horizon_slice,
        sum(n_points) as n_points
    from {{ ref('int_chunk_sums') }}
    where not is_window
    group by all
),

actual as (
    select
        experiment_name,
        fold_id,
        dimension,
        dimension_value,
        cast(sum(n_points) as bigint) as n_occurrences
    from (select *, {{ cuts }} from by_month)
    group by all
)

select
    experiment_name,
    fold_id,
    dimension,
    dimension_value,
    coalesce(n_occurrences, 0) as n_points,
    n_expected,
    n_expected - n_points as n_missing,
    n_points / n_expected as share_present
from expected
cross join {{ ref('int_experiments') }}
left join actual using (experiment_name, fold_id, dimension, dimension_value)
order by all
