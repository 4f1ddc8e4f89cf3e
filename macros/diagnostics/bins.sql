{# Each threshold's name, its column of int_series, and the point column of its probability. #}
{% macro list_diagnostic_thresholds() %}
    {% set thresholds = [] %}
    {% for percent in get_definition('threshold_percents') %}
        {% set is_headline = percent == get_definition('headline_threshold_percent') %}
        {% do thresholds.append({
            'name': 'historical_p' ~ percent,
            'limit': 'historical_p' ~ percent,
            'probability': 'tail_probability' if is_headline else 'probability_p' ~ percent,
        }) %}
    {% endfor %}
    {{ return(thresholds + [
        {'name': 'firm_rating', 'limit': 'firm_limit', 'probability': 'probability_firm'}
    ]) }}
{% endmacro %}
