with chunks as (
    select
        chunk_id,
        pattern_id,
        time_series_id,
        origin_month,
        population_mask
    from {{ ref('int_chunks') }}
),

chunk_blocks as (
    select
        *,
        'month' as block_unit,
        origin_month as block_start
    from {{ ref('int_chunk_sums') }}
    where not exists (select 1 from {{ ref('int_week_partitions') }})
    union all by name
    select
        *,
        'week' as block_unit,
        week_start as block_start
    from {{ ref('int_week_sums') }}
)

select
    chunk_blocks.experiment_name,
    chunks.pattern_id,
    chunks.time_series_id,
    chunks.origin_month,
    chunks.population_mask,
    chunk_blocks.block_unit,
    cast(chunk_blocks.block_start as date) as block_start,
    {{ sum_aggregates(list_ranked_scores()) }}
from chunk_blocks
inner join chunks on chunk_blocks.chunk_id = chunks.chunk_id
group by all
