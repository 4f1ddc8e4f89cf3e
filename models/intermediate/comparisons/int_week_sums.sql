{{ configure_partitions('int_week_partitions', parents={
    'int_board_aggregates': scope_by_files(),
    'int_row_sets': scope_by_row_sets(),
    'int_contested_points': scope_by_series(
        columns=['aggregate_id', 'origin', 'valid_time', 'chunk_id']
    ),
}) }}

-- Score aggregates are monthly, so weeks are summed from their points.
with points as (
    select
        experiment_name,
        has_capacity,
        aggregate_id,
        unnest(points, max_depth := 2) as point_fields
    from ({{ select_eligible_aggregates() }})
),

contested as (
    select * from {{ ref('int_contested_points') }}
)

select
    points.experiment_name,
    coalesce(contested.chunk_id, points.aggregate_id) as chunk_id,
    date_trunc('week', points.origin) as week_start,
    count(*) as n_points,
    {{ sum_scores(list_ranked_scores()) }}
from points
left join contested using (aggregate_id, origin, valid_time)
group by
    points.experiment_name,
    points.has_capacity,
    coalesce(contested.chunk_id, points.aggregate_id),
    week_start
