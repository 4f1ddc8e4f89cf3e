{# The squared error of a stated probability (Brier 1950). #}
{% macro brier_score(probability, has_happened) -%}
    ({{ probability }} - cast({{ has_happened }} as integer))
    * ({{ probability }} - cast({{ has_happened }} as integer))
{%- endmacro %}


{# Whether a value is strictly beyond a threshold: above for sign 1, and below for sign -1. #}
{% macro is_beyond(value, threshold, direction_sign) -%}
    ({{ direction_sign }} * {{ value }} > {{ direction_sign }} * {{ threshold }})
{%- endmacro %}
