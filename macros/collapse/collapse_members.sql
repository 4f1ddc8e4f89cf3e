{#
    Reduce each point's sorted members to one row of scores, for users' ensembles and baselines
    alike. `located` comes from join_observations().

    Threshold scores work on oriented values, negated where the constraint is `low`. Most points
    lie wholly on one side of a threshold, and only the others need another pass over the list.
    The fast formulas subtract sums, which cancel where a point `has_outlier`: a member far beyond
    its series' magnitude. Those points take the formulas that have no negative term.
#}
{% macro collapse_members(located) -%}
    {%- set thresholds = get_definition('threshold_percents') -%}
    {%- set headline = get_definition('headline_threshold_percent') -%}

    with resolved as ({{ resolve_rounding_ties(located) }}),

    oriented as (
        select
            *,
            cast(nullif({{ get_length('sorted_values') }}, 0) as integer) as n_members,
            {{ map_list('sorted_values', 'abs(item - observed)') }} as errors,
            case
                when direction_sign = 1 then sorted_values
                else {{ map_list(reverse_list('sorted_values'), '-item') }}
            end as oriented_members,
            {{ get_max_magnitude('sorted_values') }}
            > 1e4 * greatest(abs(observed), abs(historical_p{{ headline }})) as has_outlier,
            direction_sign * observed as oriented_observation,
            direction_sign * firm_limit as limit_firm,
            {%- for percent in thresholds %}
            direction_sign * historical_p{{ percent }}
                as limit_p{{ percent }}{{ ',' if not loop.last }}
            {%- endfor %}
        from resolved
    ),

    summed as (
        select
            *,
            {{ get_item('oriented_members', 1) }} as nearest,
            {{ get_item('oriented_members', 'n_members') }} as farthest,
            {{ sum_weighted('errors', 'n_members') }} as error_sum,
            {{ compute_dot_product('errors', 'errors') }} as squared_error_sum,
            {{ sum_pair_distances('sorted_values', 'n_members') }} as pair_sum,
            {{ sum_weighted('sorted_values', 'n_members') }} as member_sum,
            {%- for percent in list_quantile_percents() %}
            {{ specialise_size('n_members', linear_quantile('sorted_values', '{size}', percent)) }}
                as p{{ percent }},
            {%- endfor %}
            {{ divide_integers('n_members + 1', 2) }} as middle_rank,
            {{ divide_integers('n_members', 5) }} as half_span,
            n_members >= {{ get_definition('min_fair_members') }}
            and {{ partition_value('has_quantile_members') }} is not true as is_ranked_fair
        from oriented
    ),

    clipped as (
        select
            *,
            case
                when nearest = farthest then direction_sign * nearest
                else member_sum / n_members
            end - observed as mean_error,
            {%- for percent in thresholds %}
            {%- set limit = 'limit_p' ~ percent %}
            {%- set straddles = 'nearest <= ' ~ limit ~ ' and farthest > ' ~ limit %}
            case
                when {{ straddles }}
                    then {{ map_list('oriented_members', clip_lower('item', limit)) }}
                else {{ make_list([]) }}
            end as clipped_p{{ percent }},
            {{ clip_lower('oriented_observation', 'limit_p' ~ percent) }}
                as clipped_observation_p{{ percent }},
            {%- endfor %}
            is_ranked_fair and nearest < farthest as has_fair_spread,
            {#- Ties at a bound, such as zero power, distort the gaps beside them. #}
            is_ranked_fair
            and {{ get_item('oriented_members', 'middle_rank - half_span') }} > nearest
            and {{ get_item('oriented_members', 'middle_rank + half_span') }} < farthest as has_gaps
        from summed
    ),

    tail_sums as (
        select
            *,
            {%- for percent in thresholds %}
            {%- set limit, members = 'limit_p' ~ percent, 'clipped_p' ~ percent %}
            {%- set observation = 'clipped_observation_p' ~ percent %}
            case
                when farthest <= {{ limit }} then n_members * ({{ observation }} - {{ limit }})
                when nearest > {{ limit }}
                    then error_sum - n_members * ({{ observation }} - oriented_observation)
                when oriented_observation <= {{ limit }}
                    then {{ sum_weighted(members, 'n_members') }} - n_members * {{ limit }}
                {#- The observation exceeds the limit, so clipping reduces each member's error. #}
                when oriented_observation > {{ limit }} then error_sum
                    - ({{ sum_weighted(members, 'n_members') }} - direction_sign * member_sum)
            end as error_sum_p{{ percent }},
            case
                when farthest <= {{ limit }} then 0
                when nearest > {{ limit }} then pair_sum
                when farthest > {{ limit }} then {{ sum_pair_distances(members, 'n_members') }}
            end as pair_sum_p{{ percent }},
            {{ get_share_beyond(limit) }} as probability_p{{ percent }}{{ ',' if not loop.last }}
            {%- endfor %}
        from clipped
    )

    select
        *,
        0e0 as lowest_level,
        1e0 as highest_level,
        {{ get_rank_level('n_below', 'n_members') }} as pit_low,
        {{ get_rank_level(
            count_up_to('sorted_values', 'observed', 'n_below') ~ ' + 1', 'n_members'
        ) }} as pit_high,
        {{ get_share_beyond('limit_firm') }} as probability_firm,
        cast(null as double) as wis,
        {%- for name, rank, span in [
            ('wide', 'middle_rank', 'half_span'), ('narrow', 'middle_rank + 1', 1)
        ] %}
        case when has_gaps then {{ compute_gap_ratio('oriented_members', rank, span) }} end
            as {{ name }}_gap_ratio,
        {%- endfor %}
        case
            when nearest = farthest then 0
            when has_outlier then {{ compute_fortin_variance(
                sum_items('sorted_values', 'pow(item - member_sum / n_members, 2)'), 0, 'n_members'
            ) }}
            else {{ compute_fortin_variance('squared_error_sum', 'mean_error', 'n_members') }}
        end as variance,
        {{ get_ensemble_crps() }} as crps,
        {{ get_ensemble_crps('is_ranked_fair') }} as ranked_crps,
        {%- for percent in thresholds %}
        {{ get_ensemble_twcrps(percent) }} as twcrps_p{{ percent }},
        {%- endfor %}
        {{ get_ensemble_twcrps(headline, 'is_ranked_fair') }} as ranked_twcrps
    from tail_sums
{%- endmacro %}


{% macro get_ensemble_crps(is_fair='true') -%}
    case
        when has_outlier
            then {{ compute_crps_from_members('sorted_values', 'n_members', 'observed', is_fair) }}
        else {{ compute_crps_from_sums('error_sum', 'pair_sum', 'n_members', is_fair) }}
    end
{%- endmacro %}


{# A series with no history has no thresholds, and so no twCRPS. #}
{% macro get_ensemble_twcrps(percent, is_fair='true') -%}
    {%- set clipped_members = map_list(
        'oriented_members', clip_lower('item', 'limit_p' ~ percent)
    ) -%}
    case
        when limit_p{{ percent }} is null then null
        when has_outlier then {{ compute_crps_from_members(
            clipped_members, 'n_members', 'clipped_observation_p' ~ percent, is_fair
        ) }}
        else {{ compute_crps_from_sums(
            'error_sum_p' ~ percent, 'pair_sum_p' ~ percent, 'n_members', is_fair
        ) }}
    end
{%- endmacro %}


{# The share of a point's oriented members that lie strictly beyond a limit. #}
{% macro get_share_beyond(limit) -%}
    case
        when farthest <= {{ limit }} then 0
        when nearest > {{ limit }} then 1
        when farthest > {{ limit }}
            then (n_members - {{ count_not_above('oriented_members', limit) }}) / n_members
    end
{%- endmacro %}


{# Every level at which a point's quantile is read. #}
{% macro list_quantile_percents() %}
    {% set percents = get_definition('delivery_percents') + get_definition('protocol_percents') %}
    {{ return(percents | unique | sort) }}
{% endmacro %}
