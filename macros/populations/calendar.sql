{# A period of a day or more belongs to no time of day, and is neither day nor night. #}
{% macro has_time_of_day(step_seconds) -%}
    ({{ step_seconds }} < 86400)
{%- endmacro %}


{# A clock change moves long periods by an hour, so a lag of whole days tries each of these. #}
{% macro list_clock_shifts(step_seconds) -%}
    if({{ step_seconds }} > 7200, [to_hours(-1), to_hours(0), to_hours(1)], [to_hours(0)])
{%- endmacro %}
