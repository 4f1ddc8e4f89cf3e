{# The grain of every diagnostic. #}
{% macro get_diagnostic_keys() -%}
    experiment_name, fold_id, board, horizon_slice
{%- endmacro %}


{# A fixed parameter of the diagnostics, such as a bin's width. #}
{% macro get_diagnostic_parameter(name) %}
    {{ return(get_definition('diagnostics')[name]) }}
{% endmacro %}


{#
    Add up `sums` (name: aggregate function) of rows by series, for each board, fold and horizon
    slice and for `all` of each. Rows are summed over series first, as `all` makes up to eight
    copies of a row. An aggregate function must give the same result when it is applied again to its
    own output.
#}
{% macro sum_by_board(rows, sums, by=[]) -%}
    {%- set totals -%}
        {%- for name, aggregate in sums.items() %}
        {{ aggregate }}({{ name }}) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    {%- endset -%}
    with eligible as (
        select
            by_series.*,
            series.time_series_type,
            eligibility.fold_role
        from {{ rows }} as by_series
        inner join {{ ref('int_series') }} as series using (time_series_id)
        left join {{ ref('int_series_eligibility') }} as eligibility using (fold_id, time_series_id)
        where coalesce(eligibility.status, 'ok') = 'ok'
    ),

    by_type as (
        select
            experiment_name, fold_id, fold_role, time_series_type, horizon_slice,
            {%- for column in by %} {{ column }},{% endfor %}
            {{ totals }}
        from eligible
        group by all
    )

    select
        by_type.experiment_name,
        case when pools_folds.is_pooled then 'all' else by_type.fold_id end as fold_id,
        case when pools_types.is_pooled then 'all' else by_type.time_series_type end as board,
        case when pools_slices.is_pooled then 'all' else by_type.horizon_slice end as horizon_slice,
        {%- for column in by %}
        {{ column }},
        {%- endfor %}
        {{ totals }}
    from by_type
    cross join (values (true), (false)) as pools_folds (is_pooled)
    cross join (values (true), (false)) as pools_types (is_pooled)
    cross join (values (true), (false)) as pools_slices (is_pooled)
    where not pools_folds.is_pooled or by_type.fold_role = 'leaderboard'
    group by all
{%- endmacro %}


{# The grain of a diagnostic at a threshold, from int_threshold_bins. #}
{% macro get_threshold_keys() -%}
    {{ get_diagnostic_keys() }}, statistic as threshold, rated_series_id as time_series_id
{%- endmacro %}


{% macro get_event_status(n_events, n_points) -%}
    case {{ n_events }} when 0 then 'no_events' when {{ n_points }} then 'only_events' else 'ok' end
{%- endmacro %}
