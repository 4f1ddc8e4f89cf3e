{% set scores = list_headline_scores() %}
{% set keys = 'board, fold_id, horizon_slice, population, experiment_name' %}

with chunks as (
    select
        chunk_id,
        pattern_id
    from {{ ref('int_chunks') }}
),

-- Months and lead bands are aggregated before populations and boards multiply the rows.
by_mask as (
    select
        sums.experiment_name,
        sums.fold_id as source_fold_id,
        sums.time_series_id,
        chunks.pattern_id,
        sums.population_mask,
        bit_xor(sums.row_set_fingerprint) as row_set_fingerprint,
        {{ sum_aggregates(scores) }}
    from {{ ref('int_chunk_sums') }} as sums
    inner join chunks on sums.chunk_id = chunks.chunk_id
    group by all
),

digested as (
    select
        *,
        {{ digest_columns(['source_fold_id', 'time_series_id']) }} as series_digest
    from by_mask
),

by_population as (
    select
        by_mask.experiment_name,
        by_mask.time_series_id,
        by_mask.series_digest,
        by_mask.pattern_id,
        populations.population,
        bit_xor(by_mask.row_set_fingerprint) as row_set_fingerprint,
        {{ regroup_scores(scores) }}
    from digested as by_mask
    inner join {{ ref('int_populations') }} as populations
        on {{ is_in_population('by_mask.population_mask', 'populations.population_bit') }}
    group by all
),

rank_eligible as (
    select * from {{ ref('int_board_experiments') }}
    where status = 'ok'
),

on_boards as not materialized (
    select *
    from by_population
    inner join {{ ref('int_board_patterns') }} using (pattern_id)
    semi join rank_eligible using (board, fold_id, horizon_slice, experiment_name)
),

by_series as (
    select
        {{ keys }},
        {{ average_scores(scores) }}
    from on_boards
    group by {{ keys }}, time_series_id
),

series_row_sets as (
    select
        {{ keys }},
        series_digest,
        bit_xor(row_set_fingerprint) as fingerprint
    from on_boards
    group by {{ keys }}, series_digest
),

row_sets as (
    select
        {{ keys }},
        printf('%016x', bit_xor({{ digest_integers('series_digest', 'fingerprint') }}))
            as row_set_id
    from series_row_sets
    group by {{ keys }}
)

select
    {{ keys }},
    count(normalised_absolute_error) as n_series,
    count(*) - count(normalised_absolute_error) as n_zero_capacity_series,
    cast(sum(n_points) as bigint) as n_points,
    any_value(row_set_id) as row_set_id,
    bool_or({{ has_narrow_levels() }}) as has_narrow_levels,
    bool_or(has_band > 0) as has_band,
    {% for metric in list_ranked_metrics() %}
        avg({{ metric.score }}) as {{ metric.name }},
    {% endfor %}
{% for name, value in get_headline_metrics().items() %}
    avg({{ value }}) as {{ name }}{{ ',' if not loop.last }}
{% endfor %}
from by_series
inner join row_sets using ({{ keys }})
group by {{ keys }}
