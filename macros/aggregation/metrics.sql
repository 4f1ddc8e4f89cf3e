{#
    A published metric: its name and parameter, and the define_score() whose mean it is. `value` and
    `status` are SQL over average_scores() and int_training_statistics, for a metric that is more
    than that mean. `reads` lists the other scores that they use.
    A metric has no row where its score exists for no point, unless `is_always_listed`.
#}
{% macro define_metric(
    name, param, score, value=none, status="'ok'", reads=[], is_always_listed=false
) %}
    {% set point_count = 'n_' ~ score.name %}
    {{ return({
        'name': name,
        'param': param,
        'scores': [score] + reads,
        'value': value or score.name,
        'status': status,
        'n_points': 'coalesce(%s, n_points)' % point_count if is_always_listed else point_count,
    }) }}
{% endmacro %}


{# The scores whose sums the metrics read. #}
{% macro list_metric_scores() %}
    {{ return(list_metrics() | sum('scores', start=[]) | unique(attribute='name') | list) }}
{% endmacro %}


{# The variance exists only for forecasts that reach p5 and p95. #}
{% macro has_narrow_levels() -%}
    (coalesce(n_variance, 0) < n_points)
{%- endmacro %}


{% macro compute_mean_spread_skill() -%}
    case
        when not {{ has_narrow_levels() }}
            then {{ compute_spread_skill_ratio('variance', 'squared_error') }}
    end
{%- endmacro %}


{% macro get_spread_skill_status() -%}
    case
        when {{ has_narrow_levels() }} then 'narrow_levels'
        when {{ compute_mean_spread_skill() }} is null then 'zero_error'
        else 'ok'
    end
{%- endmacro %}


{% macro get_capacity_status() -%}
    case
        when normalised_absolute_error is not null then 'ok'
        when tail_brier is null then 'no_history'
        else 'zero_capacity'
    end
{%- endmacro %}


{% macro get_tail_status(score) -%}
    case
        when {{ score }} is null then 'no_history'
        when {{ has_narrow_levels() }} then 'narrow_levels'
        else 'ok'
    end
{%- endmacro %}


{# Over a row of average_scores(): one row per metric. Drop those whose n_points is null. #}
{% macro unnest_metrics(metrics) -%}
    unnest([
        {%- for metric in metrics %}
        struct_pack(
            metric_name := '{{ metric.name }}',
            metric_param := '{{ metric.param }}',
            metric_value := cast({{ metric.value }} as double),
            status := {{ metric.status }},
            n_points := cast({{ metric.n_points }} as bigint),
            n_series := cast({{ metric.n_series | default(1) }} as bigint)
        ){{ ',' if not loop.last }}
        {%- endfor %}
    ], max_depth := 2)
{%- endmacro %}
