{#
    Set each of `sorted_values` that differs from `observed` only by rounding to `observed`, so that
    it counts as a tie in every score. It adds `n_below`, the count of values below `observed`.

    One search finds the first value that could tie, and only lists that have one are read again.
#}
{% macro resolve_rounding_ties(located) -%}
    {%- set tolerance = 'abs(observed) * 1.2e-7' -%}
    {%- set resolved_value -%}
        case
            when abs(item - observed) > {{ tolerance }} then item
            when
                abs(item - observed) <= abs(observed) * 1e-14
                or {{ is_single_precision_copy('item', 'observed') }}
                or {{ is_single_precision_copy('observed', 'item') }}
                then observed
            else item
        end
    {%- endset -%}

    with bounded as (
        select *, observed - {{ tolerance }} as lowest_tie from {{ located }}
    ),

    searched as (
        select *, {{ count_below('sorted_values', 'lowest_tie') }} as n_clearly_below from bounded
    ),

    flagged as (
        select
            *,
            {{ get_item('sorted_values', 'n_clearly_below + 1') }} < observed + {{ tolerance }}
                as may_tie
        from searched
    ),

    resolved as (
        select
            * except (sorted_values),
            case
                when may_tie then {{ map_list('sorted_values', resolved_value) }}
                else sorted_values
            end as sorted_values
        from flagged
    )

    select
        * except (lowest_tie, n_clearly_below, may_tie),
        case
            when may_tie then {{ count_items('sorted_values', 'item < observed') }}
            else n_clearly_below
        end as n_below
    from resolved
{%- endmacro %}


{#
    Whether `copy` is `original` stored in single precision, as 10.300000190734863 is 10.3. A round
    number such as 1e9 has no such trailing digits, so it is no copy of 1e9 + 1.
#}
{% macro is_single_precision_copy(copy, original) -%}
    (
        {{ copy }} = cast(try_cast({{ original }} as float) as double)
        and {{ copy }} != cast(cast(try_cast({{ original }} as float) as string) as double)
    )
{%- endmacro %}
