{# Spark's implementations of ../syntax.sql and ../literal.sql. #}

{% macro spark__make_list(items) -%}
    array({{ items | join(', ') }})
{%- endmacro %}


{% macro spark__cast_to_doubles(values) -%}
    cast({{ values }} as array<double>)
{%- endmacro %}


{% macro spark__get_length(values) -%}
    array_size({{ values }})
{%- endmacro %}


{% macro spark__reverse_list(values) -%}
    reverse({{ values }})
{%- endmacro %}


{% macro spark__collect_list(value) -%}
    collect_list({{ value }})
{%- endmacro %}


{% macro spark__make_struct(fields) -%}
    struct({{ fields | map('reverse') | map('join', ' as ') | join(', ') }})
{%- endmacro %}


{% macro spark__divide_integers(dividend, divisor) -%}
    ({{ dividend }}) div {{ divisor }}
{%- endmacro %}


{% macro spark__get_epoch_microseconds(time) -%}
    unix_micros(cast({{ time }} as timestamp_ltz))
{%- endmacro %}


{# A join to none of the other's rows adds its columns, and costs nothing once it is planned. #}
{% macro spark__union_by_name(left, right) -%}
    select * from {{ left }} natural left join (select * from {{ right }} limit 0)
    union all
    select * from (select * from {{ left }} limit 0) natural right join {{ right }}
{%- endmacro %}


{% macro spark__get_cte_hint(hint) %}{% endmacro %}


{# The session does not substitute ${...}, so only these two characters are special. #}
{% macro spark__quote_literal(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") }}'
{%- endmacro %}
