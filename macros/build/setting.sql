{#
    A column of stg_settings, as a subquery. A partitioned model lists it among that parent's
    `columns`.
#}
{% macro select_setting(name) -%}
    (select {{ name }} from {{ ref('stg_settings') }})
{%- endmacro %}


{# A setting's value while rendering. Pass text through quote_literal() before using it in SQL. #}
{% macro get_setting(name) %}
    {% set settings = get_settings() %}
    {{ return(settings[name] if name in settings else var(name)) }}
{% endmacro %}


{# The defaults, overridden by DATA/gridscore.yml and then by --vars, and the `job`. #}
{% macro get_settings() %}
    {% if not execute %}{{ return({}) }}{% endif %}
    {# `graph` lasts for one dbt invocation, so caching there avoids hundreds of queries. #}
    {% if 'gridscore_settings' not in graph %}
        {% set settings = fromjson(fetch_value('select gridscore_settings()')) %}
        {% do graph.update(gridscore_settings=settings) %}
    {% endif %}
    {{ return(graph.gridscore_settings) }}
{% endmacro %}


{# A fixed definition of dbt_project.yml, such as the delivery levels. #}
{% macro get_definition(name) %}
    {{ return(var('definitions')[name]) }}
{% endmacro %}
