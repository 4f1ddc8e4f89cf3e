{# The scores on which two arms are compared. They use only the point columns. #}
{% macro list_contrast_scores() %}
    {% set in_mw = [
        define_score('absolute_error', 'abs(median_error)'),
        define_score('quantile_crps', 'quantile_crps', [1, 99]),
        define_score('quantile_twcrps', 'quantile_twcrps', [1, 99]),
        define_score('pinball_p1', 'pinball_p1', [1]),
        define_score('pinball_p99', 'pinball_p99', [99]),
    ] %}
    {{ return(in_mw + normalise_scores(in_mw)) }}
{% endmacro %}


{# A point counts only where it has a CRPS in points, so every metric uses the same points. #}
{% macro has_protocol_scores() -%}
    sum_normalised_quantile_crps is not null
{%- endmacro %}


{# Every score behind list_protocol_metrics(). #}
{% macro list_protocol_scores() %}
    {% set scores = list_contrast_scores() %}
    {% for percent in get_definition('protocol_tail_percents') %}
        {% set pinball = define_score('pinball_p' ~ percent, 'pinball_p' ~ percent, [percent]) %}
        {% do scores.extend(
            [pinball, define_exceedance_score(percent)] + normalise_scores([pinball])
        ) %}
    {% endfor %}
    {{ return(scores | unique(attribute='name') | list) }}
{% endmacro %}


{#
    Rows of list_protocol_scores() for the series that are in a group, with the losses turned into
    MW.
#}
{% macro convert_to_megawatts(sums) -%}
    (
        select
            sums.* replace (
                {%- for metric in list_protocol_metrics() if not metric.level %}
                sum_{{ metric.score }} * mw_per_unit
                    as sum_{{ metric.score }}{{ ',' if not loop.last }}
                {%- endfor %}
            )
        from {{ sums }} as sums
        inner join {{ ref('int_protocol_series') }} using (time_series_id)
    )
{%- endmacro %}


{# The protocol's metrics, each with the score that it comes from. Only a coverage has a level. #}
{% macro list_protocol_metrics() %}
    {% set metrics = [
        {'name': 'mae_median', 'score': 'absolute_error'},
        {'name': 'quantile_crps', 'score': 'quantile_crps'},
        {'name': 'quantile_twcrps', 'score': 'quantile_twcrps'},
    ] %}
    {% for percent in get_definition('protocol_tail_percents') %}
        {% do metrics.extend([
            {'name': 'pinball_q%02d' % percent, 'score': 'pinball_p' ~ percent},
            {'name': 'coverage_q%02d' % percent, 'score': 'above_p' ~ percent,
             'level': percent / 100},
        ]) %}
    {% endfor %}
    {{ return(metrics) }}
{% endmacro %}


{#
    Over a row of sum_aggregates(list_protocol_scores()): one row per metric, with its total in MW
    and in points (1% of capacity) and the count behind each. A coverage has no unit, so its two
    agree.
#}
{% macro unnest_protocol_metrics() -%}
    unnest([
        {%- for metric in list_protocol_metrics() %}
        struct_pack(
            metric_name := '{{ metric.name }}',
            nominal_level := cast({{ metric.level | default('null') }} as double),
            n_mw := n_{{ metric.score }},
            {%- if metric.level %}
            total_mw := n_{{ metric.score }} - sum_{{ metric.score }},
            n_normalised := n_{{ metric.score }},
            total_points := n_{{ metric.score }} - sum_{{ metric.score }}
            {%- else %}
            total_mw := sum_{{ metric.score }},
            n_normalised := n_normalised_{{ metric.score }},
            total_points := 100 * sum_normalised_{{ metric.score }}
            {%- endif %}
        ){{ ',' if not loop.last }}
        {%- endfor %}
    ], max_depth := 2)
{%- endmacro %}
