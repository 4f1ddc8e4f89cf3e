{{ config(materialized='ephemeral') }}

{% set headline = 'historical_p' ~ get_definition('headline_threshold_percent') %}

with series as (
    select * from {{ ref('int_series') }}
),

aggregates as (
    select
        *,
        {{ get_group_key() }} as group_key,
        hash(row(fold_id, time_series_id)) as series_key
    from {{ ref('int_score_aggregates') }}
    inner join series using (time_series_id)
),

unnested as (
    select
        * exclude (points),
        unnest(points, max_depth := 2) as point_fields
    from aggregates
),

points as (
    select
        *,
        {{ divide_by_capacity('observed') }} as observation,
        {{ divide_by_capacity('median_error') }} as error
    from unnested
)

select
    group_key,
    hash(series_key, hash(origin)) as run_key,
    -- Counted from the series' own phase and rounded, so that a day of 23 hours is one step too.
    cast(
        round((epoch(valid_time) - epoch(earliest_time) % nominal_seconds) / nominal_seconds)
        as integer
    ) as step,
    -- Weeks are of the valid time, so every run and series that covers a time is in one block.
    cast(epoch_us(valid_time) // {{ 7 * 86400 * 1000000 }} as integer) as week,
    pit_low,
    pit_high,
    observation,
    error,
    {% for threshold in list_diagnostic_thresholds() %}
        {{ threshold.probability }} as probability_{{ threshold.name }},
        {{ is_beyond('observed', threshold.limit, 'direction_sign') }} as is_{{ threshold.name }},
    {% endfor %}
    -- Errors are compared, as adding the observation back could round a tie past the threshold.
    {{ is_beyond('median_error', '(' ~ headline ~ ' - observed)', 'direction_sign') }}
        as is_median_beyond
from points
