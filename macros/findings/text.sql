{# gridscore.api.marts renders this directory without dbt: use only `ref` and `get_definition`. #}

{% macro format_percent(fraction) -%}
    printf('%.1f%%', 100 * ({{ fraction }}))
{%- endmacro %}


{% macro format_gbp(amount) -%}
    replace(format('£{:,.0f}', round({{ amount }}) + 0), '£-', '-£')
{%- endmacro %}


{% macro quote_name(name) -%}
    ('“' || {{ name }} || '”')
{%- endmacro %}
