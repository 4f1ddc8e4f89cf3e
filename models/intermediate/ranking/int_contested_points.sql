{#- One experiment represents all those with the same points in a score aggregate. -#}
{{ configure_partitions('int_contested_batches', parents={
    'int_board_aggregates': scope_by_files(),
    'int_row_sets': scope_by_row_sets(where='is_contested and is_representative'),
}) }}

with aggregates as (
    select * from ({{ select_eligible_aggregates() }})
),

points as (
    select
        experiment_name,
        time_series_id,
        aggregate_id,
        unnest(points, max_depth := 2) as point_fields
    from aggregates
    where fold_id = {{ partition_value('fold_id') }}
)

select
    time_series_id,
    aggregate_id,
    origin,
    valid_time,
    bool_or(is_tail_event) as is_tail_event,
    hash(aggregate_id, bit_xor(hash(aggregate_fingerprint))) as chunk_id
from points
inner join {{ ref('int_row_sets') }} using (experiment_name, aggregate_id)
group by time_series_id, aggregate_id, origin, valid_time
