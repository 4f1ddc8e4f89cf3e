{{ configure_partitions('int_cost_partitions', parents={
    'int_window_aggregates': scope_by_files(),
    'int_contested_points': scope_by_series(
        columns=['aggregate_id', 'origin', 'valid_time', 'chunk_id']
    ),
    'int_priced_chunks': scope_by_series(),
    'int_priced_series': scope_by_series(),
}) }}

with points as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        {{ get_aggregate_id() }} as aggregate_id,
        if(n_members = 1, 0.5, lowest_level) as lowest_level,
        if(n_members = 1, 0.5, highest_level) as highest_level,
        unnest(points, max_depth := 2) as point_fields,
        unnest(selections, max_depth := 2) as selection_fields,
        unnest(priced_forecasts, max_depth := 2) as forecast_fields
    from {{ ref('int_window_aggregates') }}
    -- A file can hold several experiments, and be in the partition of each.
    where list_contains({{ partition_value('experiment_names') }}, experiment_name)
),

-- A period is bought once, at its last gate.
priced as (
    select
        points.*,
        series.* exclude (time_series_id)
    from points
    inner join {{ ref('int_priced_series') }} as series using (time_series_id)
    left join {{ ref('int_contested_points') }} as contested
        using (aggregate_id, origin, valid_time)
    semi join {{ ref('int_priced_chunks') }} as chunks
        on coalesce(contested.chunk_id, points.aggregate_id) = chunks.chunk_id
    where points.is_last_gate
),

beyond_limit as (
    select * from priced
    where given_values is not null
),

by_protocol as (
    select
        *,
        {{ compute_excess_energy('observed', 'protocol_limit') }} as needed_mwh,
        {{ compute_excess_energy('procurement_quantile', 'protocol_limit') }} as procured_mwh
    from priced
),

energies as (
    select * from ({{ procure_at_every_level('beyond_limit') }})
    union all by name
    select * from by_protocol
)

select
    experiment_name,
    fold_id,
    time_series_id,
    percent,
    case when percent = optimal_percent then local_date end as priced_day,
    count(*) as n_points,
    sum(needed_mwh) as needed_mwh,
    sum(procured_mwh) as procured_mwh,
    sum(least(procured_mwh, needed_mwh)) as used_mwh,
    min(local_date) as first_day,
    max(local_date) as last_day,
    max(valid_time) as last_valid_time,
    -- The quantile function is flat beyond the given levels.
    min(case direction_sign
        when 1 then least(greatest(optimal_percent / 100, lowest_level), highest_level)
        else least(greatest(optimal_percent / 100, 1 - highest_level), 1 - lowest_level)
    end) as procurement_level
from energies
group by experiment_name, fold_id, time_series_id, percent, priced_day
