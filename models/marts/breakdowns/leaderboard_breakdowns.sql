{% set scores = list_ranked_scores() %}

with patterns as (
    select * from {{ ref('int_board_patterns') }}
    where horizon_slice = 'all'
),

rank_eligible as (
    select * from {{ ref('int_board_experiments') }}
    where horizon_slice = 'all' and status = 'ok'
),

chunks as (
    select
        chunk_id,
        pattern_id
    from {{ ref('int_chunks') }}
),

-- Populations are aggregated before dimensions and boards multiply the rows.
totals as (
    select
        sums.experiment_name,
        sums.time_series_id,
        sums.origin_month,
        sums.lead_band,
        chunks.pattern_id,
        {{ sum_aggregates(scores) }}
    from {{ ref('int_chunk_sums') }} as sums
    inner join chunks
        on sums.chunk_id = chunks.chunk_id
    group by all
),

cuts as (
    select
        *,
        unnest(['lead_band', 'origin_month', 'series']) as dimension,
        unnest([lead_band, strftime(origin_month, '%Y-%m'), time_series_id]) as dimension_value
    from totals
),

by_series as (
    select
        board,
        fold_id,
        dimension,
        dimension_value,
        experiment_name,
        {{ average_scores(scores) }}
    from cuts
    inner join patterns using (pattern_id)
    semi join rank_eligible using (board, fold_id, experiment_name)
    where dimension_value is not null
    group by board, fold_id, dimension, dimension_value, experiment_name, time_series_id
),

means as (
    select
        board,
        fold_id,
        dimension,
        dimension_value,
        experiment_name,
        {% for metric in list_ranked_metrics() %}
            avg({{ metric.score }}) as {{ metric.name }},
        {% endfor %}
        count(normalised_absolute_error) as n_series,
        cast(sum(n_points) as bigint) as n_points
    from by_series
    group by all
)

select
    *,
    {% for metric in list_ranked_metrics() %}
        {{ compute_skill_against('manual_heuristic', metric.name) }}
            as {{ metric.short_name }}_skill,
    {% endfor %}
    n_points < {{ get_definition('min_population_points') }} as is_thin
from means
window same_table as (partition by board, fold_id, dimension, dimension_value)
order by board, fold_id, dimension, dimension_value, experiment_name
