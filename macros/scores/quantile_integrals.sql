{# Exact integrals over list_segments(). No sum has a negative term, so none can cancel. #}


{# How far the mean lies above the lowest value. #}
{% macro compute_mean_above_lowest(segments, lowest) -%}
    {{ gridscore.sum_items(
        segments,
        '(item.high_level - item.low_level)'
        ~ ' * ((item.low - ' ~ lowest ~ ') + (item.high - ' ~ lowest ~ '))'
    ) }} / 2
{%- endmacro %}


{# The variance. Values are measured from the lowest, so equal values give exactly 0. #}
{% macro compute_segment_variance(segments, lowest, mean_above_lowest) -%}
    {%- set centred = ' - ' ~ lowest ~ ' - ' ~ mean_above_lowest -%}
    {{ gridscore.sum_items(
        segments,
        '(item.high_level - item.low_level) * '
        ~ gridscore.compute_mean_square('item.low' ~ centred, 'item.high' ~ centred)
    ) }}
{%- endmacro %}


{# The CRPS is the integral of (F(x) - [x >= observed])^2. This lists each segment's part of it. #}
{% macro list_segment_crps(segments, observed) -%}
    {%- set part -%}
        case
            when item.high <= {{ observed }}
                then {{ gridscore.integrate_squared_gap('item', 'item.low', 'item.high', 0) }}
            when item.low >= {{ observed }}
                then {{ gridscore.integrate_squared_gap('item', 'item.low', 'item.high', 1) }}
            else {{ gridscore.compute_segment_crps('item', 'item.low', 'item.high', observed) }}
        end
    {%- endset -%}
    {{ gridscore.map_list(segments, part) }}
{%- endmacro %}


{# The part of that integral between two values within one segment. #}
{% macro compute_segment_crps(segment, start, finish, observed) -%}
    {%- set split = gridscore.clamp(observed, start, finish) -%}
    (
        {{ gridscore.integrate_squared_gap(segment, start, split, 0) }}
        + {{ gridscore.integrate_squared_gap(segment, split, finish, 1) }}
    )
{%- endmacro %}


{# The integral of (F(x) - height)^2 between two values within one segment. #}
{% macro integrate_squared_gap(segment, start, finish, height) -%}
    ({{ finish }} - {{ start }}) * {{ gridscore.compute_mean_square(
        gridscore.compute_segment_cdf(segment, start) ~ ' - ' ~ height,
        gridscore.compute_segment_cdf(segment, finish) ~ ' - ' ~ height
    ) }}
{%- endmacro %}


{# F(x) within a segment. At its ends it equals the segment's levels. #}
{% macro compute_segment_cdf(segment, x) -%}
    {%- set low, high = segment ~ '.low', segment ~ '.high' -%}
    {%- if x in (low, high) -%}
        {{ x }}_level
    {%- else -%}
        {{ gridscore.interpolate(
            low ~ '_level',
            high ~ '_level',
            '(' ~ x ~ ' - ' ~ low ~ ') / (' ~ high ~ ' - ' ~ low ~ ')'
        ) }}
    {%- endif -%}
{%- endmacro %}


{# The weighted interval score: twice the mean pinball loss at the forecast's own levels. #}
{% macro compute_wis(levels, values, observed) -%}
    2 * {{ gridscore.sum_items(
        gridscore.zip_lists({'level': levels, 'quantile': values}),
        gridscore.pinball_loss(observed, 'item.quantile', 'item.level')
    ) }} / {{ gridscore.get_length(levels) }}
{%- endmacro %}


{# The mean square of a quantity that varies linearly from `first` to `last`. #}
{% macro compute_mean_square(first, last) -%}
    ((({{ first }}) * ({{ first }} + ({{ last }})) + ({{ last }}) * ({{ last }})) / 3)
{%- endmacro %}


{% macro clamp(value, lowest, highest) -%}
    least(greatest({{ value }}, {{ lowest }}), {{ highest }})
{%- endmacro %}
