{#
    What is summed over points. A score has a name, its SQL on a collapsed point, and the percents
    that a quantile forecast must reach for it to exist.
#}
{% macro define_score(name, sql, needs=[]) %}
    {{ return({'name': name, 'sql': sql, 'needs': needs}) }}
{% endmacro %}


{# The columns kept for each point: enough to sum the headline scores again on any set of points. #}
{% macro get_point_columns() %}
    {% set headline = get_definition('headline_threshold_percent') %}
    {{ return({
        'origin': 'origin',
        'valid_time': 'valid_time',
        'observed': 'observed',
        'effective_capacity_mw': 'effective_capacity_mw',
        'median_error': 'p50 - observed',
        'mean_error': 'mean_error',
        'p95_error': 'p95 - observed',
        'procurement_quantile': 'case direction_sign when 1 then p95 else p5 end',
        'variance': 'variance',
        'ranked_crps': 'ranked_crps',
        'ranked_twcrps': 'ranked_twcrps',
        'mean_pinball': compute_mean_pinball(get_definition('delivery_percents')),
        'quantile_crps': '2 * ' ~ compute_mean_pinball(get_definition('protocol_percents')),
        'quantile_twcrps': compute_quantile_twcrps(
            get_definition('protocol_percents'), 'protocol_threshold'
        ),
        'pinball_p1': 'pinball_p1',
        'pinball_p99': 'pinball_p99',
        'inside_p10_p90': band_coverage('observed', 'p10', 'p90'),
        'tail_probability': 'probability_p' ~ headline,
        'is_tail_event': is_beyond('observed', 'historical_p' ~ headline, 'direction_sign'),
    }) }}
{% endmacro %}


{# What the diagnostics need of each point, in addition to get_point_columns(). #}
{% macro list_diagnostic_columns() %}
    {% set columns = ['pit_low', 'pit_high', 'probability_firm'] %}
    {% set headline = get_definition('headline_threshold_percent') %}
    {% for percent in get_definition('threshold_percents') if percent != headline %}
        {% do columns.append('probability_p' ~ percent) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# The leaderboard's scores. They use only the point columns. #}
{% macro list_headline_scores() %}
    {% set in_mw = [
        define_score('absolute_error', 'abs(median_error)'),
        define_score('mean_error', 'mean_error'),
        define_score('p95_error', 'p95_error', [95]),
        define_score('absolute_p95_error', 'abs(p95_error)', [95]),
        define_score('ranked_crps', 'ranked_crps'),
        define_score('ranked_twcrps', 'ranked_twcrps'),
    ] %}
    {% set tied = is_tied('variance', 'median_error') %}
    {% set picp = picp_reference('n_members', 0.1, 0.9) %}
    {% set exceedance = exceedance_reference('n_members', 0.95) %}
    {{ return(in_mw + normalise_scores(in_mw) + [
        define_score('mean_pinball', 'mean_pinball', get_definition('delivery_percents')),
        define_score('normalised_ranked_pinball', divide_by_capacity('mean_pinball')),
        define_score('squared_error', 'mean_error * mean_error'),
        define_score('normalised_squared_error', divide_by_capacity(
            divide_by_capacity('mean_error * mean_error')
        )),
        define_score('variance', 'variance', [5, 95]),
        define_score('inside_p10_p90', 'inside_p10_p90', [10, 90]),
        define_score('above_p95', 'cast(p95_error < 0 as integer)', [95]),
        define_score('tied', tied),
        define_score('picp_reference', 'greatest(%s, %s)' % (tied, picp), [10, 90]),
        define_score('exceedance_reference', '(1 - %s) * %s' % (tied, exceedance), [95]),
        define_score('has_band', 'cast(coalesce(n_members > 1, true) as integer)'),
        define_score('tail_brier', brier_score('tail_probability', 'is_tail_event')),
    ]) }}
{% endmacro %}


{# The mean pinball loss and its parts, where every level is given. Only diagnostics read them. #}
{% macro list_diagnostic_scores() %}
    {% set percents = get_definition('delivery_percents') %}
    {{ return(normalise_scores([
        define_score('mean_pinball', 'mean_pinball', percents),
        define_score('dispersion', compute_dispersion(), percents),
        define_score('overprediction', compute_overprediction(), percents),
    ])) }}
{% endmacro %}


{% macro define_exceedance_score(percent) %}
    {% set is_above = 'cast(observed > p' ~ percent ~ ' as integer)' %}
    {{ return(define_score('above_p' ~ percent, is_above, [percent])) }}
{% endmacro %}


{% macro list_all_scores() %}
    {% set scores = list_headline_scores() + list_metric_scores() + list_diagnostic_scores()
        + list_protocol_scores() + list_placement_scores() %}
    {{ return(scores | unique(attribute='name') | list) }}
{% endmacro %}


{# The central bands between the delivery levels, widest first. #}
{% macro list_bands() %}
    {% set result = [] %}
    {% for lower in get_definition('delivery_percents') if lower < 50 %}
        {% set upper = 100 - lower %}
        {% do result.append({'name': 'p%d_p%d' % (lower, upper), 'percents': [lower, upper]}) %}
    {% endfor %}
    {{ return(result) }}
{% endmacro %}


{% macro compute_mean_pinball(percents) -%}
    (pinball_p{{ percents | join(' + pinball_p') }}) / {{ percents | length }}
{%- endmacro %}


{# Dividing point by point lets capacity vary in time. Zero capacity gives null. #}
{% macro divide_by_capacity(value) -%}
    ({{ value }}) / nullif(effective_capacity_mw, 0)
{%- endmacro %}


{% macro normalise_scores(scores) %}
    {% set result = [] %}
    {% for score in scores %}
        {% do result.append(
            define_score('normalised_' ~ score.name, divide_by_capacity(score.sql), score.needs)
        ) %}
    {% endfor %}
    {{ return(result) }}
{% endmacro %}
