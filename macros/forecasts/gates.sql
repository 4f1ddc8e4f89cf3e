{# Whether a run counts at the gate of `period`, a row of int_window_periods. #}
{% macro meets_gate(origin, period) -%}
    ({{ origin }} <= {{ period }}.gate or {{ period }}.is_next_day
    and list_contains(next_day_leads, {{ get_lead_microseconds(origin, period ~ '.valid_time') }}))
{%- endmacro %}


{# A baseline's forecasts from a gate get the outcome `at_gate`, which only the windows read. #}
{% macro mark_gate_forecasts(forecasts) -%}
    select forecasts.* replace (coalesce(forecasts.fault, gate_points.fault) as fault)
    from ({{ forecasts }}) as forecasts
    left join (
        select *, unnest(if(is_run_point, [null, 'at_gate'], ['at_gate'])) as fault
        from {{ ref('int_baseline_points') }} where is_at_gate
    ) as gate_points using (time_series_id, origin, valid_time)
    where gate_points.fault is null or len(sorted_values) > 0
{%- endmacro %}
