{# What is summed along runs, as name: SQL over the `windows` of int_weekly_sums. #}
{% macro get_run_sums() %}
    {% set sums = {} %}
    {% for name in ['error_before', 'error_if_earlier', 'error_here', 'error_if_later'] %}
        {% do sums.update({name: 'sum(' ~ name ~ ')'}) %}
    {% endfor %}
    {% for steps in get_diagnostic_parameter('fss_steps') %}
        {% set events = 'event_in_' ~ steps %}
        {% do sums.update({
            'n_windows_' ~ steps: 'count(%s)' % events,
            'event_squares_' ~ steps: 'sum(%s * %s)' % (events, events),
        }) %}
        {% for form in ['median', 'probability'] %}
            {% set forecast = form ~ '_in_' ~ steps %}
            {% do sums.update({
                form ~ '_products_' ~ steps: 'sum(%s * %s)' % (forecast, events),
                form ~ '_squares_' ~ steps: 'sum(%s * %s)' % (forecast, forecast),
            }) %}
        {% endfor %}
    {% endfor %}
    {{ return(sums) }}
{% endmacro %}
