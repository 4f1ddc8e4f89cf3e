{#
    Roll collapsed points up into score aggregates. Each row has every score's sum, and its own
    points as a nested list of point columns, which queries of the sums do not read.
#}
{% macro sum_points(collapsed) -%}
    {%- set kept_columns = get_point_columns() | list + list_diagnostic_columns() -%}
    {%- set point = make_struct(kept_columns + ['nominal_seconds', 'period_seconds']) -%}
    {%- set example_columns = ['origin', 'valid_time', 'faulty_value'] -%}
    with with_losses as (
        select
            *,
            {%- for percent in list_quantile_percents() %}
            {{ pinball_loss('observed', 'p' ~ percent, percent / 100) }} as pinball_p{{ percent }},
            {%- endfor %}
            cast(date_trunc('month', origin) as timestamp) as origin_month,
            {{ get_horizon_slice('lead_microseconds') }} as horizon_slice,
            {{ get_lead_band('lead_microseconds') }} as lead_band,
            coalesce(effective_capacity_mw > 0, false) as has_capacity,
            coalesce(is_reserved and fold_id = 'live', false) as is_monitoring_only
        from {{ collapsed }}
    ),

    with_point_columns as (
        select
            {%- for name, sql in get_point_columns().items() if name != sql %}
            {{ sql }} as {{ name }},
            {%- endfor %}
            *
        from with_losses
    )

    select
        {{ get_partition_key() }}
        cast({{ partition_value('experiment_name') }} as string) as experiment_name,
        cast({{ partition_value('given_fold_id') }} as string) as given_fold_id,
        {{ get_aggregate_keys() }},
        {{ get_shape_keys() }},
        outcome,
        is_monitoring_only,
        count(*) as n_points,
        cast(sum(n_rows) as bigint) as n_rows,
        cast(sum(n_missing) as bigint) as n_missing,
        cast(sum(n_repeats) as bigint) as n_repeats,
        cast(sum(n_crossing) as bigint) as n_crossing,
        count(case when is_tail_event then 1 end) as n_tail_events,
        min(origin) as first_origin,
        max(origin) as last_origin,
        min(valid_time) as first_valid_time,
        max(valid_time) as last_valid_time,
        {{ digest_row_set() }} as row_set_fingerprint,
        min({{ make_struct(example_columns) }})
            filter (where outcome != 'scored' or n_missing > 0 or n_crossing > 0) as example,
        min({{ make_struct(example_columns) }}) filter (where n_repeats > 0) as repeat_example,
        {{ sum_scores(list_all_scores()) }},
        {{ collect_priced_points() }} as priced_points,
        -- In a column of their own, these can be read without a baseline's other points.
        {{ collect_list(point, "outcome = 'at_gate'") }} as gate_points,
        {{ collect_list(point, "outcome in ('scored', 'final_test')") }} as points
    from with_point_columns
    group by
        {{ get_partition_key() }} {{ get_aggregate_keys() }},
        {{ get_shape_keys() }},
        outcome,
        is_monitoring_only
{%- endmacro %}


{# Score an ensemble's sorted members, and sum them into score aggregates. #}
{% macro score_members(forecasts) -%}
    with located as ({{ join_observations(forecasts) }}),

    collapsed as ({{ collapse_members('located') }}),

    aggregates as ({{ sum_points('collapsed') }})

    select * from aggregates
{%- endmacro %}
