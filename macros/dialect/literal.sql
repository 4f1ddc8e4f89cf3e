{# A user's text as a SQL string, or null. #}
{% macro quote_literal(text) -%}
    {%- if text is none -%}
        cast(null as string)
    {%- else -%}
        {{ adapter.dispatch('quote_literal', 'gridscore')(text | string) }}
    {%- endif -%}
{%- endmacro %}

{% macro default__quote_literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}


{% macro quote_literals(texts) -%}
    {%- for text in texts %}{{ quote_literal(text) }}{{ ', ' if not loop.last }}{% endfor -%}
{%- endmacro %}


{# A list of users' texts as a SQL list. #}
{% macro quote_list(texts) -%}
    cast([{{ quote_literals(texts) }}] as varchar[])
{%- endmacro %}
