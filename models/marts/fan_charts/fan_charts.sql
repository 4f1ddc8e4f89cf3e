with forecasts as (
    select
        *,
        len(sorted_values) as n_values
    from {{ ref('int_fan_values') }}
    where len(sorted_values) > 0
),

experiments as (
    select experiment_name from {{ ref('int_fan_experiments') }}
)

-- A time that an experiment did not forecast keeps its observation, so that the gap shows.
select
    experiment_name,
    fold_id,
    time_series_id,
    week,
    valid_time,
    origin,
    observed,
{% for percent in [5, 10, 20, 50, 80, 90, 95] %}
    {% set level = percent / 100 ~ 'e0' %}
    case
        when levels is null then {{ linear_quantile('sorted_values', 'n_values', percent) }}
        when {{ level }} between levels[1] and levels[-1]
            then {{ quantile_at('levels', 'sorted_values', level) }}
    end as p{{ percent }}{{ ',' if not loop.last }}
{% endfor %}
from {{ ref('int_fan_points') }}
cross join experiments
left join forecasts using (experiment_name, time_series_id, valid_time)
order by experiment_name, time_series_id, week, valid_time
