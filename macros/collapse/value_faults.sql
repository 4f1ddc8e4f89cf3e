{# The rule that the lowest or highest of `sorted_values` breaks, or null. #}
{% macro get_value_fault(sorted_values) -%}
    case
        when {{ get_max_magnitude(sorted_values) }} = cast('inf' as double) then 'infinite'
        when {{ get_max_magnitude(sorted_values) }} > {{ get_definition('max_forecast_magnitude') }}
            then 'impossible_value'
    end
{%- endmacro %}


{% macro is_value_fault(fault) -%}
    {{ fault }} in ('infinite', 'impossible_value')
{%- endmacro %}


{% macro get_max_magnitude(sorted_values) -%}
    greatest(-{{ get_item(sorted_values, 1) }}, {{ get_item(sorted_values, -1) }})
{%- endmacro %}


{# The value with the greatest magnitude, with its sign. #}
{% macro get_extreme_value(sorted_values) -%}
    {%- set lowest, highest = get_item(sorted_values, 1), get_item(sorted_values, -1) -%}
    case when -{{ lowest }} > {{ highest }} then {{ lowest }} else {{ highest }} end
{%- endmacro %}
