{# The quantiles of the training observations in the same month, kind of day and time of day. #}
{% macro select_climatology_members() -%}
    {%- set size = get_definition('producers').climatology.expected_size -%}
    with calendar as (
        select
            step_seconds,
            time,
            local_month,
            is_weekend,
            coalesce(local_time, time '00:00') as time_of_day
        from {{ ref('int_calendar_periods') }}
    ),

    -- The levels (i - 0.5) / m give each member the same probability.
    fitted as (
        select
            observations.series_number,
            calendar.step_seconds,
            calendar.local_month,
            calendar.is_weekend,
            calendar.time_of_day,
            quantile_cont(observations.power, [
                {%- for member in range(size) %}
                    {{ member + 0.5 }} / {{ size }}{{ ',' if not loop.last }}
                {%- endfor %}
            ]) as quantiles
        from {{ ref('int_observations_flagged') }} as observations
        inner join {{ ref('int_fold_training') }} as training
            on {{ is_training_observation('observations', 'training') }}
        semi join baseline_points on observations.series_number = baseline_points.series_number
        inner join calendar
            on nominal_seconds = calendar.step_seconds and observations.time = calendar.time
        group by all
    ),

    -- Rounding can leave equal adjacent values out of order.
    sorted as materialized (
        select
            * exclude (quantiles),
            {{ sort_list('quantiles') }} as sorted_values
        from fitted
    )

    select
        points.fold_id,
        points.time_series_id,
        points.origin,
        points.valid_time,
        sorted.sorted_values
    from baseline_points as points
    inner join (select *, time as valid_time from calendar) using (step_seconds, valid_time)
    left join sorted using (series_number, step_seconds, local_month, is_weekend, time_of_day)
{%- endmacro %}
