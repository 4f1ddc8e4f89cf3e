{# The scores behind the ranked metrics. #}
{% macro list_ranked_scores() %}
    {% set names = list_ranked_metrics() | map(attribute='score') | list %}
    {{ return(list_headline_scores() | selectattr('name', 'in', names) | list) }}
{% endmacro %}


{# The leaderboard's skill scores, each with its metric and its baseline. #}
{% macro list_skill_columns() %}
    {% set columns = [] %}
    {% for metric in list_ranked_metrics() %}
        {% do columns.append({
            'name': metric.short_name ~ '_skill',
            'metric': metric.name,
            'baseline': 'manual_heuristic',
        }) %}
    {% endfor %}
    {% for baseline in get_definition('skill_column_baselines') %}
        {% do columns.append(
            {'name': 'crps_skill_vs_' ~ baseline, 'metric': 'ncrps', 'baseline': baseline}
        ) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
