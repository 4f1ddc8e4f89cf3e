{#
    Group long-format rows into one row per point and member: `levels` and `sorted_values`, both
    ascending, with the columns that join_observations() reads. Plain quantiles have one null
    member.
#}
{% macro collect_quantiles(rows) -%}
    with grouped as (
        select
            {{ get_partition_key() }}
            time_series_id,
            power_fcst_init_time,
            valid_time,
            count(*) as n_given_rows,
            max(given_mean) as given_mean,
            min(given_mean) < max(given_mean) as has_two_means,
            {{ collect_by_level('quantile_level', 'power_fcst') }} as given
        from {{ rows }}
        group by
            {{ get_partition_key() }}
            time_series_id, power_fcst_init_time, valid_time, ensemble_member
    ),

    sorted as (
        select
            {{ get_point_keys() }},
            given.levels,
            case
                when given.n_falls > 0 then {{ sort_list('given.quantiles') }}
                else given.quantiles
            end as sorted_values,
            n_given_rows - given.n_repeats as n_rows,
            n_given_rows - given.n_repeats - {{ get_length('given.levels') }} as n_missing,
            cast(given.n_falls > 0 as integer) as n_crossing,
            given.n_falls > 0 and given.n_falls = {{ get_length('given.levels') }} - 1
                as is_descending,
            given.n_repeats,
            given_mean,
            given.n_conflicts > 0 or has_two_means as has_conflict
        from grouped
    )

    select
        * except (has_conflict),
        if(has_conflict, 'conflicting_rows', {{ get_value_fault('sorted_values') }}) as fault
    from sorted
{%- endmacro %}


{#
    One row per point from collect_quantiles(), in either form. The members of an ensemble of
    quantiles become the percentiles of their linear pool.
#}
{% macro select_quantile_points(collected) -%}
    {%- set levels = [] -%}
    {%- for percent in range(1, 100) %}{% do levels.append(percent / 100 ~ 'e0') %}{% endfor -%}
    {%- set percentiles = make_list(levels) -%}

    with plain as (
        select * except (is_descending) from {{ collected }} where {{ is_pooled() }} is not true
    ),

    pooled as (
        select
            {{ get_partition_key() }}
            fold_id,
            time_series_id,
            origin,
            valid_time,
            {{ percentiles }} as levels,
            coalesce(
                {#- The error message shows the faulty member's value. #}
                max(sorted_values) filter (where {{ is_value_fault('fault') }}),
                {{ pool_quantiles(
                    'levels', 'sorted_values', percentiles, 'fault is null and n_missing < n_rows'
                ) }},
                {{ make_list([]) }}
            ) as sorted_values,
            cast(sum(n_rows) as bigint) as n_rows,
            cast(sum(n_missing) as bigint) as n_missing,
            cast(sum(n_repeats) as bigint) as n_repeats,
            cast(sum(n_crossing) as integer) as n_crossing,
            if(count(given_mean) = count(*), avg(given_mean), null) as given_mean,
            case
                when count(*) > {{ get_definition('max_members') }} then 'too_many_members'
                else max(fault)
            end as fault
        from {{ collected }}
        where {{ is_pooled() }}
        group by {{ get_partition_key() }} fold_id, time_series_id, origin, valid_time
    )

    {{ union_by_name('plain', 'pooled') }}
{%- endmacro %}


{% macro is_pooled() -%}
    ({{ partition_value('representation') }} = 'ensemble_of_quantiles')
{%- endmacro %}
