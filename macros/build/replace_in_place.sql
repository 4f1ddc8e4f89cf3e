{#
    Tables and views, replaced in place. dbt's materialisations build a temporary relation and
    rename it, which doubles the cost of a small model. The working database has no readers during a
    build.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% do drop_last_version() %}
    {% call statement('main', auto_begin=false, language=model['language']) -%}
        {{- create_table_as(false, this, compiled_code, model['language']) }}
    {%- endcall %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {{ return(replace_with_view(compiled_code)) }}
{% endmaterialization %}


{% macro replace_with_view(query) %}
    {% do drop_last_version() %}
    {% call statement('main', auto_begin=false) %}{{ create_view_as(this, query) }}{% endcall %}
    {{ return({'relations': [this.incorporate(type='view')]}) }}
{% endmacro %}


{% macro drop_last_version() %}
    {% set existing = load_cached_relation(this) %}
    {% if existing %}{% do run_query('drop ' ~ existing.type ~ ' ' ~ existing) %}{% endif %}
{% endmacro %}
