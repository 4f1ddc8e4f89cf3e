{{ configure_partitions('int_contested_partitions', parents={
    'int_board_aggregates': scope_by_files(),
    'int_row_sets': scope_by_row_sets(where='is_contested'),
    'int_contested_points': scope_by_series(
        columns=['aggregate_id', 'origin', 'valid_time', 'chunk_id']
    ),
}) }}

with aggregates as (
    select * from ({{ select_eligible_aggregates() }})
),

points as (
    select
        experiment_name,
        aggregate_id,
        is_window,
        {{ get_aggregate_keys() }},
        {{ get_shape_keys() }},
        unnest(points, max_depth := 2) as point_fields
    from aggregates
),

chunks as (
    select * from {{ ref('int_contested_points') }}
)

select
    experiment_name,
    chunk_id,
    {{ get_aggregate_keys() }},
    is_window,
    min(valid_time) as first_valid_time,
    max(valid_time) as last_valid_time,
    count(*) as n_points,
    count(case when is_tail_event then 1 end) as n_tail_events,
    {{ digest_row_set() }} as row_set_fingerprint,
    {{ sum_scores(list_headline_scores()) }}
from points
inner join chunks using (aggregate_id, origin, valid_time)
group by experiment_name, chunk_id, is_window, {{ get_aggregate_keys() }}, {{ get_shape_keys() }}
