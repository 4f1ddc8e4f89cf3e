{#
    The grouping keys of a score aggregate. A point has the same keys in every experiment, so
    aggregates can be matched by fingerprint, and any slice, population or month is a regrouping of
    them.
#}
{% macro get_aggregate_keys() -%}
    fold_id, time_series_id, origin_month, horizon_slice, lead_band, population_mask
{%- endmacro %}


{# Additional grouping keys, so that in one row a score is null for all points or none. #}
{% macro get_shape_keys() -%}
    n_members, lowest_level, highest_level, has_capacity
{%- endmacro %}


{# Over points grouped by get_shape_keys(): each score's sum, as sum_NAME. #}
{% macro sum_scores(scores) -%}
    {%- for score in scores %}
    {%- if score.needs %}
    case
        when lowest_level <= {{ (score.needs | min) / 100 }}e0
            and highest_level >= {{ (score.needs | max) / 100 }}e0
            then cast(sum({{ score.sql }}) as double)
    end
    {%- else %}
    cast(sum({{ score.sql }}) as double)
    {%- endif %} as sum_{{ score.name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Over rows of sums: the sums again, with the points behind each as n_NAME. #}
{% macro sum_aggregates(scores) -%}
    cast(sum(n_points) as bigint) as n_points,
    {%- for score in scores %}
    sum(sum_{{ score.name }}) as sum_{{ score.name }},
    cast(sum(case when sum_{{ score.name }} is not null then n_points end) as bigint)
        as n_{{ score.name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Over rows of sum_aggregates(): each score's mean, as NAME, and its n_NAME. #}
{% macro average_scores(scores) -%}
    cast(sum(n_points) as bigint) as n_points,
    {%- for score in scores %}
    sum(sum_{{ score.name }}) / sum(n_{{ score.name }}) as {{ score.name }},
    cast(sum(n_{{ score.name }}) as bigint) as n_{{ score.name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# A row counts under its own value of `column` and under `all`. #}
{% macro unnest_with_all(column) -%}
    unnest([{{ column }}, 'all'])
{%- endmacro %}


{% macro is_in_population(mask, population_bit) -%}
    {{ mask }} & {{ population_bit }} = {{ population_bit }}
{%- endmacro %}


{# Over rows of sum_aggregates(): the same columns at a coarser grain. #}
{% macro regroup_scores(scores) -%}
    cast(sum(n_points) as bigint) as n_points,
    {%- for score in scores %}
    sum(sum_{{ score.name }}) as sum_{{ score.name }},
    cast(sum(n_{{ score.name }}) as bigint) as n_{{ score.name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
