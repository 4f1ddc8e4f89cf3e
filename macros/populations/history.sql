{% macro is_history(time) -%}
    (
        {{ time }} <= (select end_time from {{ ref('int_history_end') }})
        and not {{ is_reserved(time) }}
    )
{%- endmacro %}
