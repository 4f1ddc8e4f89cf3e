-- depends_on: {{ ref('int_violations') }}

select
    time_series_id,
    coalesce(time_series_name, time_series_id) as time_series_name,
    time_series_type,
    coalesce(units, 'MW') as units,
    effective_capacity_mw,
    is_capacity_supplied,
    constraint_direction,
    {% for percent in get_definition('threshold_percents') %}
        historical_p{{ percent }},
    {% endfor %}
    firm_rating_mw,
    step_seconds / 60 as step_minutes,
    first_time,
    last_time,
    n_readings,
    case
        when lasting_fault is not null then lasting_fault
        when n_readings = 0 then 'no_history'
        when effective_capacity_mw = 0 then 'zero_capacity'
        else 'ok'
    end as status
from {{ ref('int_series') }}
order by time_series_id
