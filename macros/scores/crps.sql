{#
    CRPS of an ensemble from its two sums: sum|x - y| / m - sum|xi - xj| / (m (m - 1)) over pairs.
    That is the fair form (Ferro 2014). The plain form divides the second sum by m * m.
    One member has no pairs, so its CRPS is its absolute error. Rounding cannot take it below 0.
#}
{% macro compute_crps_from_sums(error_sum, pair_sum, size, is_fair='true') -%}
    case
        when {{ size }} = 1 then {{ error_sum }}
        when {{ size }} > 1 then greatest(
            0,
            {{ error_sum }} / {{ size }}
            - {{ pair_sum }} / ({{ size }} * ({{ size }} - cast({{ is_fair }} as integer)))
        )
    end
{%- endmacro %}


{# The sum of |xi - xj| over pairs, by the sorted-rank identity: sum (2k - m - 1) x(k). #}
{% macro sum_pair_distances(sorted_members, size) -%}
    case
        when {{ gridscore.has_no_spread(sorted_members, size) }} then 0
        else {{ gridscore.sum_weighted(sorted_members, size, '2 * {rank} - {size} - 1') }}
    end
{%- endmacro %}


{#
    The same CRPS as a sum of pinball losses, one for each member. No term is negative, so an
    outlier cannot cancel the others, but it takes three times as long as compute_crps_from_sums().
#}
{% macro compute_crps_from_members(sorted_members, size, observed, is_fair='true') -%}
    {%- set offset = '(1 - cast(' ~ is_fair ~ ' as integer)) / 2e0' -%}
    {%- set loss -%}
        (item - {{ observed }}) * case
            when item > {{ observed }} then {{ size }} - item_rank + {{ offset }}
            else 1 - item_rank - {{ offset }}
        end
    {%- endset -%}
    case
        when {{ size }} = 1 then abs({{ gridscore.get_item(sorted_members, 1) }} - {{ observed }})
        when {{ size }} > 1
            then 2 * {{ gridscore.sum_ranked_items(sorted_members, loss) }}
            / ({{ size }} * ({{ size }} - cast({{ is_fair }} as integer)))
    end
{%- endmacro %}


{# Fair CRPS of a sorted list of doubles, as one expression. It is null with no observation. #}
{% macro fair_crps(sorted_members, size, observed) -%}
    {{ gridscore.compute_crps_from_members(sorted_members, size, observed) }}
{%- endmacro %}


{#
    The CRPS of values clipped below at a threshold is the threshold-weighted CRPS
    (Gneiting and Ranjan 2011). Clipping preserves the sort order.
#}
{% macro clip_lower(value, threshold) -%}
    greatest({{ value }}, {{ threshold }})
{%- endmacro %}
