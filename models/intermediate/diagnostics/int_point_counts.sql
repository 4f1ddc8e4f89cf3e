{{ config(materialized='ephemeral') }}

{% set thresholds = list_diagnostic_thresholds() | map(attribute='name') | list %}
{% set pit_bins = get_diagnostic_parameter('pit_bins') %}
{% set error_bins = get_diagnostic_parameter('error_bins_per_capacity') %}
{% set last_error_bin = get_diagnostic_parameter('last_error_bin') %}
{% set murphy_bins = get_diagnostic_parameter('murphy_bins_per_capacity') %}
{% set last_murphy_bin = get_diagnostic_parameter('last_murphy_bin') %}

with pits as (
    select
        group_key,
        n_members,
        pit_low,
        pit_high,
        low,
        high,
        sum(n_points) as n_points
    from {{ ref('int_diagnostic_pits') }}
    group by all
),

errors as (
    select
        group_key,
        -- The outermost bins are open.
        cast({{ clamp(
            'floor(error * %s + 0.5)' % error_bins, -last_error_bin, last_error_bin
        ) }} as tinyint) as error_bin,
        -- The first decision level of the Murphy diagram at or above it, whatever the rounding.
        {% for name, power in [('observation', 'observation'), ('median', 'observation + error')] %}
            cast({{ clamp(
                'ceil((%s) * %s - 1e-9)' % (power, murphy_bins),
                -last_murphy_bin, last_murphy_bin + 1
            ) }} as tinyint) as {{ name }}_bin,
        {% endfor %}
        count(*) as n_points
    from {{ ref('int_diagnostic_points') }}
    where error is not null
    group by all
),

-- The thresholds' probabilities are correlated, so one grouping covers them all.
warnings as (
    select
        group_key,
        {% for threshold in thresholds %}
            -- The whole percent at or below a probability. A probability of 0 has its own bin, -1.
            cast(case
                when probability_{{ threshold }} = 0 then -1
                else floor(probability_{{ threshold }} * 100 + 1e-9)
            end as tinyint) as bin_{{ threshold }},
            is_{{ threshold }},
            sum(probability_{{ threshold }}) as sum_{{ threshold }},
        {% endfor %}
        count(*) as n_points
    from {{ ref('int_diagnostic_points') }}
    group by all
),

counts as (
    select
        group_key,
        'rank' as statistic,
        n_members as ensemble_size,
        unnest(range(
            cast(pit_low * (n_members + 1) as bigint), cast(pit_high * (n_members + 1) as bigint)
        )) + 1 as bin,
        n_points / round((pit_high - pit_low) * (n_members + 1)) as n_points
    from pits
    where n_members is not null
    union all by name
    select
        group_key,
        'pit' as statistic,
        bins.bin,
        n_points * (
            {{ get_pit_share_below('(bin + 1) / ' ~ pit_bins, 'low', 'high') }}
            - {{ get_pit_share_below('bin / ' ~ pit_bins, 'low', 'high') }}
        ) as n_points
    from pits
    cross join range({{ pit_bins }}) as bins (bin)
    union all by name
    select
        group_key,
        'error' as statistic,
        error_bin as bin,
        n_points
    from errors
    union all by name
    -- The median leads to the wrong decision at every level between it and the observation.
    select
        group_key,
        'murphy' as statistic,
        unnest(range(least(observation_bin, median_bin), greatest(observation_bin, median_bin)))
            as bin,
        n_points
    from errors
    {% for threshold in thresholds %}
        union all by name
        select
            group_key,
            '{{ threshold }}' as statistic,
            bin_{{ threshold }} as bin,
            n_points,
            n_points * cast(is_{{ threshold }} as integer) as n_events,
            sum_{{ threshold }} as sum_probability
        from warnings
        where is_{{ threshold }} is not null
    {% endfor %}
)

select
    group_key,
    statistic,
    ensemble_size,
    cast(bin as integer) as bin,
    sum(n_points) as n_points,
    cast(sum(n_events) as double) as n_events,
    sum(sum_probability) as sum_probability
from counts
group by all
