{% macro list_ranked_metrics() %}
    {{ return(get_definition('ranked_metrics')) }}
{% endmacro %}


{# The leaderboard's other columns, as SQL over one series' average_scores(). #}
{% macro get_headline_metrics() %}
    {{ return({
        'mae': 'absolute_error',
        'crps': 'ranked_crps',
        'mean_pinball_loss': 'mean_pinball',
        'rmse': 'sqrt(squared_error)',
        'nrmse': 'sqrt(normalised_squared_error)',
        'mbe': 'mean_error',
        'nmbe': 'normalised_mean_error',
        'mae_p95': 'absolute_p95_error',
        'nmae_p95': 'normalised_absolute_p95_error',
        'mbe_p95': 'p95_error',
        'nmbe_p95': 'normalised_p95_error',
        'spread_skill_ratio': compute_mean_spread_skill(),
        'picp_p10_p90': 'inside_p10_p90',
        'picp_p10_p90_reference': 'picp_reference',
        'exceedance_rate_p95': 'above_p95',
        'exceedance_rate_p95_reference': 'exceedance_reference',
        'brier': 'tail_brier',
    }) }}
{% endmacro %}


{# One minus the ratio of two mean scores: above 0 is better than the reference. #}
{% macro compute_skill_score(value, reference) -%}
    {#- A reference within rounding error of 0 gives null. -#}
    1 - {{ value }} / case when abs({{ reference }}) > 1e-14 then {{ reference }} end
{%- endmacro %}


{# Rounding lets equal scores tie, whatever order they were summed in. #}
{% macro round_for_ranking(score) -%}
    round({{ score }}, 12)
{%- endmacro %}


{# A score aggregate's keys as one number. #}
{% macro get_aggregate_id() -%}
    hash(row({{ get_aggregate_keys() }}))
{%- endmacro %}


{# Skill against the named experiment's row in the window `same_table`. #}
{% macro compute_skill_against(baseline, metric_name) -%}
    {{ compute_skill_score(
        metric_name,
        "max(case when experiment_name = '" ~ baseline ~ "' then " ~ metric_name
        ~ " end) over same_table"
    ) }}
{%- endmacro %}
