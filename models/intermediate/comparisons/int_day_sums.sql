{{ configure_partitions('int_day_partitions', parents={
    'int_board_aggregates': scope_by_files(),
    'int_row_sets': scope_by_row_sets(),
    'int_contested_points': scope_by_series(
        columns=['aggregate_id', 'origin', 'valid_time', 'chunk_id']
    ),
    'int_contender_chunks': scope_by_series(),
    'int_calendar_periods': {
        'columns': ['step_seconds', 'time', 'local_date'],
        'scope': {'time': ['first_valid_time', 'last_valid_time']},
    },
}) }}

with points as (
    select
        experiment_name,
        has_capacity,
        aggregate_id,
        unnest(points, max_depth := 2) as point_fields
    from ({{ select_eligible_aggregates() }})
    where has_capacity
)

select
    points.experiment_name,
    chunks.time_series_id,
    chunks.horizon_slice,
    chunks.is_on_main_board,
    chunks.type_board,
    periods.local_date,
    count(*) as n_points,
    {{ sum_scores(list_ranked_scores()) }}
from points
left join {{ ref('int_contested_points') }} as contested using (aggregate_id, origin, valid_time)
inner join {{ ref('int_contender_chunks') }} as chunks
    on coalesce(contested.chunk_id, points.aggregate_id) = chunks.chunk_id
inner join {{ ref('int_calendar_periods') }} as periods
    on points.valid_time = periods.time and points.nominal_seconds = periods.step_seconds
group by all
