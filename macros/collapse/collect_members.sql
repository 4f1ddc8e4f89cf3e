{#
    Group member rows into one row per point, with the columns that join_observations() reads.
    `runs` has the same points already sorted, where the reader could find them without grouping.
    An exact repeat of a row is used once, and counted in `n_repeats` instead of `n_rows`.
#}
{% macro collect_members(rows, runs=none) -%}
    {%- set member_id = 'coalesce(ensemble_member, 0)' -%}
    {%- set distinct_rows -%}
        array_distinct({{ zip_lists({'id': 'member_ids', 'value': 'members'}) }})
    {%- endset -%}

    -- Ids are cast after grouping, since integers group faster than text.
    with grouped as (
        select
            {{ get_partition_key() }}
            time_series_id,
            power_fcst_init_time,
            valid_time,
            {#- Spark drops nulls from a list, which would misalign the values and the ids. #}
            {{ collect_list("coalesce(power_fcst, cast('nan' as float))") }} as members,
            {{ collect_list(member_id) }} as member_ids,
            {{ count_distinct_members(member_id) }} as n_rows,
            count(*) as n_given_rows
        from {{ rows }}
        {%- if runs %}
        where not {{ partition_value('has_runs') }}
        {%- endif %}
        group by {{ get_partition_key() }} time_series_id, power_fcst_init_time, valid_time
    ),

    sorted as (
        select
            {{ get_point_keys() }},
            case
                when n_rows = n_given_rows then {{ sort_list('members') }}
                else {{ sort_list(map_list(distinct_rows, 'item.value')) }}
            end as sorted_values,
            cast(n_rows as bigint) as n_rows,
            n_given_rows - n_rows as n_repeats,
            case
                when n_rows < n_given_rows then {{ get_length(distinct_rows) }} != n_rows
            end as has_conflict
        from grouped
        {%- if runs %}
        union all
        select {{ get_point_keys() }}, sorted_values, n_rows, 0 as n_repeats, false as has_conflict
        from {{ runs }}
        {%- endif %}
    )

    select
        * except (has_conflict),
        {{ cast_to_doubles('null') }} as levels,
        0 as n_crossing,
        n_rows - {{ get_length('sorted_values') }} as n_missing,
        case
            when has_conflict then 'conflicting_rows'
            when n_rows > {{ get_definition('max_members') }} then 'too_many_members'
            else {{ get_value_fault('sorted_values') }}
        end as fault
    from sorted
{%- endmacro %}
