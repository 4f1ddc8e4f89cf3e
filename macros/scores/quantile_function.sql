{#
    A quantile forecast is two lists of equal length, `levels` and `values`, both ascending. Its
    quantile function is linear between them and flat beyond the outermost levels, so each end is
    an atom, and so is any run of equal values.
#}


{# The quantile at any level. To read many, pass find_level_index() as a column. #}
{% macro quantile_at(levels, values, level, position=none) -%}
    {%- set position = position or gridscore.find_level_index(levels, level) -%}
    case {{ position }}
        when 0 then {{ gridscore.get_item(values, 1) }}
        when {{ gridscore.get_length(levels) }} then {{ gridscore.get_item(values, -1) }}
        else {{ gridscore.interpolate_knots(levels, values, level, position) }}
    end
{%- endmacro %}


{# How many levels are at or below a level. Finding a given one is much faster than counting. #}
{% macro find_level_index(levels, level) -%}
    coalesce(
        {{ gridscore.find_item(levels, level) }},
        {{ gridscore.count_items(levels, 'item <= ' ~ level) }}
    )
{%- endmacro %}


{# The distribution function F(x). Given find_value_index() for sign -1, it omits an atom at x. #}
{% macro probability_up_to(levels, values, x, position=none) -%}
    {%- set position = position or gridscore.find_value_index(values, x) -%}
    case {{ position }}
        when 0 then 0e0
        when {{ gridscore.get_length(values) }} then 1e0
        else {{ gridscore.interpolate_knots(values, levels, x, position) }}
    end
{%- endmacro %}


{# The probability of being strictly beyond a threshold: above for sign 1, below for sign -1. #}
{% macro probability_beyond(levels, values, threshold, direction_sign, position=none) -%}
    {%- set position = position or gridscore.find_value_index(values, threshold, direction_sign) -%}
    (
        ({{ direction_sign }} + 1) / 2
        - {{ direction_sign }}
        * {{ gridscore.probability_up_to(levels, values, threshold, position) }}
    )
{%- endmacro %}


{# How many values are below x. For sign 1, those equal to it count too. #}
{% macro find_value_index(values, x, direction_sign=1) -%}
    case
        when {{ gridscore.get_item(values, -1) }} < {{ x }} then {{ gridscore.get_length(values) }}
        when {{ gridscore.get_item(values, 1) }} > {{ x }} then 0
        when {{ x }} is null then null
        when {{ direction_sign }} = 1 then {{ gridscore.count_items(values, 'item <= ' ~ x) }}
        else {{ gridscore.count_items(values, 'item < ' ~ x) }}
    end
{%- endmacro %}


{# The line from the knot at `position` to the next, read at x. At that knot it is exact. #}
{% macro interpolate_knots(inputs, outputs, x, position) -%}
    {%- set start = gridscore.get_item(inputs, position) -%}
    {%- set finish = gridscore.get_item(inputs, position ~ ' + 1') -%}
    {{ gridscore.interpolate(
        gridscore.get_item(outputs, position),
        gridscore.get_item(outputs, position ~ ' + 1'),
        '(' ~ x ~ ' - ' ~ start ~ ') / (' ~ finish ~ ' - ' ~ start ~ ')'
    ) }}
{%- endmacro %}


{#
    The distribution as a list of uniform segments, from level 0 to level 1. Each spreads the
    probability between `low_level` and `high_level` over the values from `low` to `high`.
#}
{% macro list_segments(levels, values) -%}
    {{ gridscore.zip_lists({
        'low_level': gridscore.make_list(['0e0']) ~ ' || ' ~ levels,
        'high_level': levels ~ ' || ' ~ gridscore.make_list(['1e0']),
        'low': gridscore.make_list([gridscore.get_item(values, 1)]) ~ ' || ' ~ values,
        'high': values ~ ' || ' ~ gridscore.make_list([gridscore.get_item(values, -1)]),
    }) }}
{%- endmacro %}
