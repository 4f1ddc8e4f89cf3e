{#
    Cast `value` to a decimal, whose sums do not depend on the order of their terms. A last digit
    that varied from run to run could move a tree's split, and every forecast with it.
#}
{% macro cast_to_decimal(value) -%}
    try_cast({{ value }} as decimal(30, 12))
{%- endmacro %}


{# One row per point from the rows of int_xgboost_forecasts' files, with any members pooled. #}
{% macro read_xgboost(rows) -%}
    with collected as (
        select
            {{ get_point_keys() }},
            {{ map_list(get_definition('delivery_percents'), 'item / 100') }}[:len(sorted_values)]
                as levels,
            sorted_values,
            cast(null as double) as given_mean,
            len(sorted_values) as n_rows,
            0 as n_missing,
            0 as n_repeats,
            0 as n_crossing,
            false as is_descending,
            cast(null as varchar) as fault
        from {{ rows }}
    )

    select * from ({{ select_quantile_points('collected') }})
{%- endmacro %}
