{{ configure_partitions('int_unit_batches', parents={
    'int_board_aggregates': scope_by_files(),
    'int_row_sets': scope_by_row_sets(where='is_representative and not is_contested'),
    'int_contested_points': scope_by_series(
        columns=['chunk_id', 'origin', 'valid_time', 'is_tail_event']
    ),
    'int_unit_chunks': scope_by_series(),
}) }}

with uncontested as (
    select
        aggregate_id as chunk_id,
        unnest(points) as point
    from ({{ select_eligible_aggregates() }})
),

points as (
    select
        chunk_id,
        point.origin,
        point.valid_time,
        point.is_tail_event
    from uncontested
    union all
    select * from {{ ref('int_contested_points') }}
),

chunks as (
    select * from {{ ref('int_unit_chunks') }}
),

-- A lead day ends at a whole multiple of 24 hours, as a lead band does.
valid_times as (
    select
        bool_or(is_tail_event) as is_tail_event,
        list(struct_pack(
            lead_day := greatest({{ get_lead_microseconds('origin', 'valid_time') }} - 1, 0)
            // 86400000000,
            pattern_id
        )) as forecasts
    from points
    inner join chunks using (chunk_id)
    group by unit_group_id, valid_time, if(is_window, origin, null)
),

-- Valid times that are forecast alike are counted together, before they are split into units.
counted as materialized (
    select
        row_number() over () as group_number,
        forecasts,
        count(*) as n_units,
        count(*) filter (is_tail_event) as n_tail_events
    from (select * replace (list_sort(forecasts) as forecasts) from valid_times)
    group by forecasts
),

forecasts as (
    select
        group_number,
        unnest(forecasts, max_depth := 2) as forecast_fields
    from counted
),

units as (
    select
        group_number,
        list_sort(list_distinct(list(pattern_id))) as pattern_ids
    from forecasts
    group by group_number, lead_day
),

group_patterns as (
    select distinct
        group_number,
        pattern_id
    from forecasts
),

patterns as (
    select distinct on (pattern_id) * from chunks
),

experiments as (
    select
        group_number,
        list_sort(list_distinct(flatten(list(experiment_numbers)))) as valid_time_experiments
    from group_patterns
    inner join patterns using (pattern_id)
    group by group_number
)

select
    pattern_ids,
    valid_time_experiments,
    cast(sum(n_units) as bigint) as n_units,
    cast(sum(n_tail_events) as bigint) as n_tail_events
from units
inner join counted using (group_number)
inner join experiments using (group_number)
group by pattern_ids, valid_time_experiments
