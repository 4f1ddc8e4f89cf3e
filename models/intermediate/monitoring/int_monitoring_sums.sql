{{ config(materialized='ephemeral') }}

{% set day = 86400 * 1000000 %}
{% set longest_window = get_definition('monitoring_windows').values() | max %}
{% set days_read = get_setting('monitoring_history_days') + longest_window %}

with clock as (
    select * from {{ ref('int_monitoring_clock') }}
),

points as (
    select
        experiment_name,
        time_series_id,
        horizon_slice,
        {{ get_shape_keys() }},
        unnest(points, max_depth := 2) as point_fields
    from {{ ref('int_monitored_aggregates') }}
    where fold_id = 'live'
),

-- A period that ends at midnight belongs to the day that ends there.
dated as (
    select
        *,
        date_trunc('day', valid_time - interval 1 microsecond) + interval 1 day as day_end,
        {{ get_lead_microseconds('valid_time', 'latest') }} // {{ day }} as whole_days_ago
    from points
    cross join clock
    where valid_time <= latest
)

select
    experiment_name,
    time_series_id,
    horizon_slice,
    day_end,
    whole_days_ago,
    count(*) as n_points,
    {{ sum_scores(list_headline_scores()) }}
from dated
where whole_days_ago <= {{ days_read }}
group by
    experiment_name, time_series_id, horizon_slice, day_end, whole_days_ago, {{ get_shape_keys() }}
