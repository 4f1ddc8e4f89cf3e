{#
    Syntax that differs between DuckDB and Spark. Both accept `* except (...)`, `string` and `||`.
    Spark has no `[...]`, `len`, `//`, `* replace` or `exclude`. Its 0.5 is a decimal: use 0.5e0.
#}


{% macro make_list(items) -%}
    {{ adapter.dispatch('make_list', 'gridscore')(items) }}
{%- endmacro %}

{% macro default__make_list(items) -%}
    [{{ items | join(', ') }}]
{%- endmacro %}


{% macro cast_to_doubles(values) -%}
    {{ adapter.dispatch('cast_to_doubles', 'gridscore')(values) }}
{%- endmacro %}

{% macro default__cast_to_doubles(values) -%}
    cast({{ values }} as double[])
{%- endmacro %}


{% macro get_length(values) -%}
    {{ adapter.dispatch('get_length', 'gridscore')(values) }}
{%- endmacro %}

{% macro default__get_length(values) -%}
    len({{ values }})
{%- endmacro %}


{% macro reverse_list(values) -%}
    {{ adapter.dispatch('reverse_list', 'gridscore')(values) }}
{%- endmacro %}

{% macro default__reverse_list(values) -%}
    list_reverse({{ values }})
{%- endmacro %}


{#
    An aggregate function over the rows that meet `condition`. Spark leaves out nulls, and DuckDB
    does not.
#}
{% macro collect_list(value, condition=none) -%}
    {{ adapter.dispatch('collect_list', 'gridscore')(value) }}
    {%- if condition %} filter (where {{ condition }}){% endif %}
{%- endmacro %}

{% macro default__collect_list(value) -%}
    list({{ value }})
{%- endmacro %}


{# A struct of columns, and then of expressions given by field name. #}
{% macro make_struct(columns, expressions={}) -%}
    {%- set fields = zip(columns, columns) | list + expressions.items() | list -%}
    {{ adapter.dispatch('make_struct', 'gridscore')(fields) }}
{%- endmacro %}

{% macro default__make_struct(fields) -%}
    struct_pack({{ fields | map('join', ' := ') | join(', ') }})
{%- endmacro %}


{# Integer division. #}
{% macro divide_integers(dividend, divisor) -%}
    {{ adapter.dispatch('divide_integers', 'gridscore')(dividend, divisor) }}
{%- endmacro %}

{% macro default__divide_integers(dividend, divisor) -%}
    ({{ dividend }}) // {{ divisor }}
{%- endmacro %}


{% macro get_epoch_microseconds(time) -%}
    {{ adapter.dispatch('get_epoch_microseconds', 'gridscore')(time) }}
{%- endmacro %}

{% macro default__get_epoch_microseconds(time) -%}
    epoch_us({{ time }})
{%- endmacro %}


{# The union of two CTEs. A column that one lacks is null in its rows. #}
{% macro union_by_name(left, right) -%}
    {{ adapter.dispatch('union_by_name', 'gridscore')(left, right) }}
{%- endmacro %}

{% macro default__union_by_name(left, right) -%}
    select * from {{ left }} union all by name select * from {{ right }}
{%- endmacro %}


{# `materialized` or `not materialized`, for an engine that takes the hint. #}
{% macro get_cte_hint(hint) -%}
    {{ adapter.dispatch('get_cte_hint', 'gridscore')(hint) }}
{%- endmacro %}

{% macro default__get_cte_hint(hint) -%}
    {{ hint }}
{%- endmacro %}
