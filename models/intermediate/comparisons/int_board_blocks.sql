-- Tables with the same points and experiments are resampled once.
with tables as (
    select distinct on (table_id) * exclude (n_points)
    from {{ ref('int_resampled_tables') }}
    inner join {{ ref('int_populations') }} using (population)
    order by has_pairs desc
),

rank_eligible as (
    select * from {{ ref('int_board_experiments') }}
    where status = 'ok'
),

by_block as (
    select
        tables.table_id,
        tables.has_pairs,
        experiment_name,
        sums.time_series_id,
        sums.block_start,
        {{ regroup_scores(list_ranked_scores()) }}
    from tables
    inner join {{ ref('int_board_patterns') }} using (board, fold_id, horizon_slice)
    inner join {{ ref('int_block_sums') }} as sums using (pattern_id)
    semi join rank_eligible using (board, fold_id, horizon_slice, experiment_name)
    where {{ is_in_population('sums.population_mask', 'tables.population_bit') }}
    group by all
)

select
    table_id,
    has_pairs,
    experiment_number,
    series_number,
    {% for metric in list_ranked_metrics() %}
        coalesce(sum_{{ metric.score }}, 0) as sum_{{ metric.name }},
        coalesce(n_{{ metric.score }}, 0) as n_{{ metric.name }},
    {% endfor %}
    block_start - date '1970-01-01' as block_number
from by_block
inner join {{ ref('int_experiments') }} using (experiment_name)
inner join {{ ref('int_series') }} using (time_series_id)
order by table_id
