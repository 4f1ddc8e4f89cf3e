{#
    Every forecast has one shape, a row per point: fold_id (as given), time_series_id, origin,
    valid_time, levels (null for members), sorted_values, n_rows, n_missing, n_repeats, n_crossing
    and fault. `producers` in dbt_project.yml names the macro that makes each kind of forecast.

    `points` names a model with the points to forecast. By default they are the partition's own.
#}
{% macro produce_forecasts(name, points=none) -%}
    {%- set producer = get_definition('producers')[name] -%}
    {%- set forecasts = produce_baseline(context[producer.macro], points)
        if producer.source == 'observations'
        else context[producer.macro](select_forecast_rows(points)) -%}
    {{ mark_gate_forecasts(forecasts) if producer.is_baseline and not points else forecasts }}
{%- endmacro %}


{# What a producer reads, as configure_partitions() takes it. #}
{% macro get_producer_parents(name, points=none) %}
    {% set producer = get_definition('producers')[name] %}
    {% set parents = {
        'files': {}, 'repair': get_repair_parents(), 'observations': get_baseline_parents()
    }[producer.source] %}
    {% if producer.is_baseline and not points %}
        {% do parents.update(int_baseline_points=get_batch_parent()) %}
    {% endif %}
    {{ return(parents) }}
{% endmacro %}


{# The names of the producers whose `field` is one of `values`. #}
{% macro list_producers(field, values) %}
    {% set producers = get_definition('producers').items() %}
    {{ return(producers | selectattr('1.' ~ field, 'in', values) | map('first') | list) }}
{% endmacro %}


{# The built-in baselines are the producers that are experiments of their own. #}
{% macro list_baselines() %}
    {{ return(list_producers('is_baseline', [true])) }}
{% endmacro %}


{% macro select_forecast_rows(points) -%}
    {%- if points -%}
    (
        select forecasts.*
        from {{ get_partition_rows() }} as forecasts
        semi join {{ ref(points) }} as points
            on
                cast(forecasts.time_series_id as varchar) = points.time_series_id
                and {{ cast_to_utc('forecasts.power_fcst_init_time') }} = points.origin
                and {{ cast_to_utc('forecasts.valid_time') }} = points.valid_time
    )
    {%- else -%}
    {{ get_partition_rows() }}
    {%- endif -%}
{%- endmacro %}


{% macro read_quantiles(rows) -%}
    with collected as {{ get_cte_hint('not materialized') }} ({{ collect_quantiles(rows) }})

    select * from ({{ select_quantile_points('collected') }})
{%- endmacro %}


{% macro repair_members(rows) -%}
    {{ repair_forecasts('(' ~ collect_members(rows) ~ ')') }}
{%- endmacro %}


{% macro repair_quantiles(rows) -%}
    {{ repair_forecasts('(' ~ read_quantiles(rows) ~ ')') }}
{%- endmacro %}
