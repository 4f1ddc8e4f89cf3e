{#
    The columns of score aggregates that nothing in this build reads, so that the pass can skip
    them. A check reads no score, and forecast_metrics alone reads about half of the sums and no
    points.
#}
{% macro list_unread_columns() %}
    {% set required_columns = get_setting('job').required_columns %}
    {% if required_columns == 'all' %}{{ return([]) }}{% endif %}
    {% set read = [] %}
    {% if required_columns == 'metrics' %}
        {% do read.extend(list_metric_scores() | map(attribute='name')) %}
        {% do read.extend(['points'] if get_setting('baselines') else []) %}
    {% endif %}

    {% set unread = ['points', 'gate_points', 'priced_points'] | reject('in', read) | list %}
    {% for name in list_all_scores() | map(attribute='name') %}
        {% do unread.append('sum_' ~ name) if name not in read %}
    {% endfor %}
    {{ return(unread) }}
{% endmacro %}
