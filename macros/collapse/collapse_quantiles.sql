{#
    Reduce each quantile forecast to one row of scores, with the same columns as collapse_members().
    `located` comes from join_observations(), and also has `levels` and `n_crossing`.
    Where `given_mean` is not null, it is scored in place of the quantiles' own mean.

    The CRPS is integrated once, segment by segment. A threshold cuts one segment: its twCRPS is
    the parts beyond that segment, and the part of it that lies in the tail. Between the observation
    and the nearest value of the forecast, the integrand is 1.
#}
{% macro collapse_quantiles(located, given_mean) -%}
    {%- set thresholds = get_definition('threshold_percents') -%}

    with resolved as ({{ resolve_rounding_ties(located) }}),

    segmented as (
        select
            *,
            {{ list_segments('levels', 'sorted_values') }} as segments,
            {%- for percent in list_quantile_percents() %}
            {{ find_level_index('levels', percent / 100 ~ 'e0') }} as position_p{{ percent }},
            {%- endfor %}
            {%- for percent in thresholds %}
            {{ find_value_index('sorted_values', 'historical_p' ~ percent, 'direction_sign') }}
                as cut_p{{ percent }},
            {%- endfor %}
            {{ get_item('sorted_values', 1) }} as lowest,
            {{ get_item('sorted_values', -1) }} as highest
        from resolved
    ),

    integrated as (
        select
            *,
            {%- for percent in thresholds %}
            {{ get_item('segments', 'cut_p' ~ percent ~ ' + 1') }} as cut_segment_p{{ percent }},
            {%- endfor %}
            {{ list_segment_crps('segments', 'observed') }} as crps_parts,
            {{ compute_mean_above_lowest('segments', 'lowest') }} as mean_above_lowest,
            {{ clamp('observed', 'lowest', 'highest') }} as nearest
        from segmented
    ),

    summed as (
        select
            *,
            {%- for percent in thresholds %}
            {%- set threshold, cut = 'historical_p' ~ percent, 'cut_p' ~ percent %}
            {%- set segment = 'cut_segment_p' ~ percent %}
            abs(
                {{ clip_lower('direction_sign * observed', 'direction_sign * ' ~ threshold) }}
                - {{ clip_lower('direction_sign * nearest', 'direction_sign * ' ~ threshold) }}
            ) + case direction_sign
                when 1 then {{ sum_slice('crps_parts', first=cut ~ ' + 2') }}
                else {{ sum_slice('crps_parts', last=cut) }}
            end + case
                when {{ segment }}.low = {{ segment }}.high then 0
                when direction_sign = 1
                    then {{ compute_segment_crps(
                        segment, threshold, segment ~ '.high', 'observed'
                    ) }}
                else {{ compute_segment_crps(segment, segment ~ '.low', threshold, 'observed') }}
            end as twcrps_p{{ percent }},
            {{ probability_beyond('levels', 'sorted_values', threshold, 'direction_sign', cut) }}
                as probability_p{{ percent }},
            {%- endfor %}
            abs(observed - nearest) + {{ sum_items('crps_parts', 'item') }} as crps
        from integrated
    )

    select
        *,
        cast(null as integer) as n_members,
        false as has_fair_spread,
        cast(null as double) as wide_gap_ratio,
        cast(null as double) as narrow_gap_ratio,
        {{ get_item('levels', 1) }} as lowest_level,
        {{ get_item('levels', -1) }} as highest_level,
        coalesce({{ get_item('levels', 'n_below') }}, 0) as pit_low,
        {%- set n_up_to = count_up_to('sorted_values', 'observed', 'n_below') %}
        coalesce({{ get_item('levels', n_up_to ~ ' + 1') }}, 1) as pit_high,
        case
            when firm_limit is not null
                then {{ probability_beyond(
                    'levels', 'sorted_values', 'firm_limit', 'direction_sign'
                ) }}
        end as probability_firm,
        {%- for percent in list_quantile_percents() %}
        {{ quantile_at('levels', 'sorted_values', percent / 100 ~ 'e0', 'position_p' ~ percent) }}
            as p{{ percent }},
        {%- endfor %}
        coalesce({{ given_mean }} - observed, lowest - observed + mean_above_lowest) as mean_error,
        {{ compute_segment_variance('segments', 'lowest', 'mean_above_lowest') }} as variance,
        {{ compute_wis('levels', 'sorted_values', 'observed') }} as wis,
        crps as ranked_crps,
        twcrps_p{{ get_definition('headline_threshold_percent') }} as ranked_twcrps
    from summed
{%- endmacro %}


{# Score rows with the columns of select_quantile_points(), and sum them into score aggregates. #}
{% macro score_quantiles(forecasts, given_mean='null') -%}
    with located as ({{ join_observations(forecasts) }}),

    collapsed as ({{ collapse_quantiles('located', given_mean) }}),

    aggregates as ({{ sum_points('collapsed') }})

    select * from aggregates
{%- endmacro %}
