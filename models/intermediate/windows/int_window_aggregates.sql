{{ configure_partitions('int_window_partitions', parents={
    'int_window_runs': scope_by_files(),
    'int_window_periods': {'scope': {'valid_time': ['first_valid_time', 'last_valid_time']}},
    'int_decision_windows': {'columns': ['window_number', 'window_name']},
    'int_series_origin_context': scope_by_series(
        columns=['time_series_id', 'cold_start_until', 'switching_windows']
    ),
    'int_fold_training': {'columns': ['fold_id', 'last_origin'], 'where': "fold_id != 'live'"},
}) }}

{% set series_keys = 'experiment_name, time_series_id' %}
{% set is_at_gate = partition_value('is_at_gate') %}

with experiment_series as (
    select unnest({{ partition_value('experiment_series') }}, max_depth := 2)
),

contexts as (
    select * from {{ ref('int_series_origin_context') }}
),

-- These are read twice, to select the runs and then to sum them, which is faster than holding them.
aggregates as not materialized (
    select
        *,
        hash(row({{ series_keys }})) as series_key,
        hash(fold_id) as fold_key,
        hash(row({{ series_keys }}, fold_id, partition_file)) as source_key
    from {{ ref('int_window_runs') }}
    where
        is_at_gate = {{ is_at_gate }}
        and (fold_id = 'live') = {{ partition_value('is_live') }}
        and {{ is_among(series_keys, series_keys, 'experiment_series') }}
),

runs as (
    select
        series_key,
        fold_key,
        source_key,
        experiment_series.next_day_leads,
        folds.last_origin,
        unnest(points) as point
    from aggregates
    left join experiment_series using ({{ series_keys }})
    left join {{ ref('int_fold_training') }} as folds using (fold_id)
),

-- Two batches of a baseline can reach one gate, and `source_key` then picks one.
latest_in_fold as (
    select
        series_key,
        fold_key,
        last_origin,
        periods.* exclude (nominal_seconds, is_next_day),
        max(point.origin) as run_origin,
        arg_max(source_key, point.origin) as source_key
    from runs
    inner join {{ ref('int_window_periods') }} as periods
        on point.valid_time = periods.valid_time and point.nominal_seconds = periods.nominal_seconds
    where if({{ is_at_gate }}, point.origin = gate, {{ meets_gate('point.origin', 'periods') }})
    group by all
),

-- A run that is in several folds counts in each. A baseline follows the fold of the latest run.
latest as (
    select * from latest_in_fold
    qualify rank() over (
        partition by series_key, window_number, gate, valid_time
        order by if({{ is_at_gate }}, least(gate, last_origin), run_origin) desc
    ) = 1
),

points as (
    select
        * exclude (points, priced_points),
        unnest(points) as point
    from aggregates
),

priced_points as (
    select
        source_key,
        unnest(priced_points, max_depth := 2) as point_fields
    from aggregates
),

-- The whole forecasts that the costs need.
latest_forecasts as (
    select
        latest.*,
        priced_points.levels,
        priced_points.given_values
    from latest
    left join priced_points
        on
            latest.source_key = priced_points.source_key
            and latest.run_origin = priced_points.origin
            and latest.valid_time = priced_points.valid_time
),

selected_points as (
    select
        points.*,
        latest.* exclude (series_key, fold_key, source_key, valid_time)
    from points
    inner join latest_forecasts as latest
        on
            points.source_key = latest.source_key
            and point.origin = latest.run_origin
            and point.valid_time = latest.valid_time
),

-- The gate replaces the origin in every key, so that a point has the same keys in every experiment.
keyed as (
    select
        selected_points.* exclude (point) replace (
            (population_mask & ~{{ get_population_mask(get_origin_predicates()) }})
            | {{ get_origin_population_mask('gate', 'contexts') }} as population_mask
        ),
        struct_update(point, origin := gate) as gate_point,
        windows.window_name as horizon_slice,
        date_trunc('month', gate) as origin_month,
        {{ get_lead_band(get_lead_microseconds('gate', 'point.valid_time')) }} as lead_band
    from selected_points
    inner join contexts using (time_series_id)
    inner join {{ ref('int_decision_windows') }} as windows using (window_number)
),

gate_points as (
    select
        *,
        unnest(gate_point) as point_fields
    from keyed
)

select
    experiment_name,
    window_number,
    {{ get_aggregate_keys() }},
    {{ get_shape_keys() }},
    count(*) as n_points,
    count(case when is_tail_event then 1 end) as n_tail_events,
    min(origin) as first_origin,
    min(valid_time) as first_valid_time,
    max(valid_time) as last_valid_time,
    {{ digest_row_set() }} as row_set_fingerprint,
    {{ sum_scores(list_headline_scores()) }},
    list(gate_point) as points,
    list(struct_pack(run_origin, local_date, is_last_gate)) as selections,
    list(struct_pack(levels, given_values)) as priced_forecasts
from gate_points
group by experiment_name, window_number, {{ get_aggregate_keys() }}, {{ get_shape_keys() }}
