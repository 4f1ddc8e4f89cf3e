{#
    The quantile of sorted values at a whole percent, linear between order statistics
    (Hyndman and Fan's type 7). The index is computed in integers, so ties stay exact.
#}
{% macro linear_quantile(sorted_values, size, percent) -%}
    {%- set hundredths = '(' ~ size ~ ' - 1) * ' ~ percent -%}
    {{ gridscore.interpolate(
        gridscore.get_item(sorted_values, gridscore.divide_integers(hundredths, 100) ~ ' + 1'),
        gridscore.get_item(
            sorted_values, gridscore.divide_integers(hundredths ~ ' + 99', 100) ~ ' + 1'
        ),
        hundredths ~ ' % 100 / 100e0'
    ) }}
{%- endmacro %}


{# In this form the result is exactly `low` when the two ends are equal. #}
{% macro interpolate(low, high, share) -%}
    ({{ low }} + ({{ high }} - {{ low }}) * ({{ share }}))
{%- endmacro %}


{# Pinball loss of one quantile. Its expectation is least at the true quantile. #}
{% macro pinball_loss(observed, quantile, level) -%}
    (
        (cast({{ level }} as double) - cast({{ observed }} < {{ quantile }} as integer))
        * ({{ observed }} - {{ quantile }})
    )
{%- endmacro %}


{# 1 if a band holds the observation, its ends included, and otherwise 0. #}
{% macro band_coverage(observed, lower, upper) -%}
    cast({{ observed }} between {{ lower }} and {{ upper }} as integer)
{%- endmacro %}


{% macro compute_band_width(lower, upper) -%}
    ({{ upper }} - {{ lower }})
{%- endmacro %}


{#
    Twice the mean pinball loss at levels symmetric about the median, after clipping the observation
    and every quantile at `threshold`: from below, or from above where the constraint is `low`. For
    most forecasts no quantile exceeds it, and the score is the observation's excess.
#}
{% macro compute_quantile_twcrps(percents, threshold) -%}
    {%- set lowest, highest = 'p' ~ percents[0], 'p' ~ percents[-1] -%}
    case
        when {{ threshold }} is null or {{ lowest }} is null or {{ highest }} is null then null
        when
            case direction_sign
                when 1 then {{ highest }} <= {{ threshold }}
                else {{ lowest }} >= {{ threshold }}
            end
            then greatest(direction_sign * (observed - {{ threshold }}), 0)
        {%- for sign, clip in [(1, 'greatest'), (-1, 'least')] %}
        when direction_sign = {{ sign }} then 2 * (
            {%- for percent in percents %}
            {{ gridscore.pinball_loss(
                clip ~ '(observed, ' ~ threshold ~ ')',
                clip ~ '(p' ~ percent ~ ', ' ~ threshold ~ ')',
                percent / 100
            ) }}{{ ' +' if not loop.last }}
            {%- endfor %}
        ) / {{ percents | length }}
        {%- endfor %}
    end
{%- endmacro %}


{# The list of p1 to p99 of sorted values. #}
{% macro list_percentiles(sorted_values) -%}
    {%- set size = gridscore.get_length(sorted_values) -%}
    {%- set at_percent = gridscore.linear_quantile(sorted_values, size, 'item') -%}
    {{ gridscore.map_list('range(1, 100)', at_percent) }}
{%- endmacro %}
