{# The first column of the first row that `sql` returns. #}
{% macro fetch_value(sql) %}
    {{ return(run_query(sql).rows[0][0]) }}
{% endmacro %}


{# A query's rows as dictionaries. They pass through JSON, which preserves lists and structs. #}
{% macro fetch_rows(sql) %}
    {% set query = 'select to_json(list(result))::varchar from (' ~ sql ~ ') as result' %}
    {{ return(fromjson(execute and fetch_value(query) or '[]') or []) }}
{% endmacro %}
