{% set scores = list_ranked_scores() %}

with boards as (
    select * from {{ ref('int_resampled_tables') }}
    where has_pairs
),

pattern_row_sets as (
    select
        pattern_id,
        list_sort(list(distinct row_set_id)) as row_set_ids
    from {{ ref('int_board_patterns') }}
    inner join boards using (board, fold_id, horizon_slice)
    group by pattern_id
),

unranked as (
    select list(distinct experiments.experiment_number) as experiment_numbers
    from {{ ref('int_board_experiments') }} as listed
    inner join {{ ref('int_experiments') }} as experiments using (experiment_name)
    where listed.fold_id = 'all' and listed.status != 'ok'
),

-- Points that are on no board matter only if an unranked experiment has them.
patterns as (
    select distinct
        pattern_id,
        time_series_type,
        horizon_slice,
        row_set_ids
    from {{ ref('int_chunks') }} as chunks
    left join pattern_row_sets using (pattern_id)
    cross join unranked
    where
        chunks.fold_role = 'leaderboard'
        and (
            row_set_ids is not null
            or list_has_any(chunks.experiment_numbers, unranked.experiment_numbers)
        )
),

chunk_patterns as (
    select
        chunk_id,
        pattern_id
    from {{ ref('int_chunks') }}
),

by_mask as (
    select
        experiment_name,
        pattern_id,
        time_series_id,
        lead_band,
        population_mask,
        {{ sum_aggregates(scores) }}
    from {{ ref('int_chunk_sums') }}
    inner join chunk_patterns using (chunk_id)
    semi join patterns using (pattern_id)
    group by all
),

-- Each breakdown is summed over the others, so their sizes add and do not multiply.
parts as (
    select
        *,
        block_unit as breakdown,
        cast(block_start as varchar) as part
    from {{ ref('int_block_sums') }}
    union all by name
    select
        *,
        'lead_band' as breakdown,
        coalesce(lead_band, 'other_leads') as part
    from by_mask
    union all by name
    select
        by_mask.*,
        'population' as breakdown,
        populations.population as part
    from by_mask
    inner join {{ ref('int_populations') }} as populations
        on {{ is_in_population('by_mask.population_mask', 'populations.population_bit') }}
    where populations.population != 'all'
),

totals as (
    select
        experiment_name,
        pattern_id,
        time_series_id,
        breakdown,
        part,
        {{ regroup_scores(scores) }}
    from parts
    group by all
)

select
    experiment_name,
    printf('%016x', pattern_id) as pattern_id,
    time_series_id,
    breakdown,
    part,
    time_series_type,
    horizon_slice,
    row_set_ids,
    {% for metric in list_ranked_metrics() %}
        sum_{{ metric.score }} as sum_{{ metric.name }},
        n_{{ metric.score }} as n_{{ metric.name }},
    {% endfor %}
    n_points
from totals
inner join patterns using (pattern_id)
order by experiment_name, breakdown, part, time_series_id, pattern_id
