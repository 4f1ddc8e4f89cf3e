with by_series as (
    select
        pair,
        time_series_id,
        pair_series_id,
        sum(n_points) as work,
        list_distinct(flatten(list(partition_files))) as partition_files
    from {{ ref('int_pair_aggregates') }}
    where not is_whole
    group by pair, time_series_id, pair_series_id
),

-- A large pair has batches of its own, so that a new contrast leaves the others' cached.
owned as (
    select
        *,
        {{ get_batch_owner('pair', 'sum(work) over (partition by pair)') }} as owner
    from by_series
)

select
    list(pair_series_id) as pair_series_ids,
    list_distinct(flatten(list(partition_files))) as partition_files,
    'points that both arms have' as partition_label
from ({{ assign_batches('owned', get_points_per_gb(), 'time_series_id, pair', 'owner') }})
group by owner, batch
