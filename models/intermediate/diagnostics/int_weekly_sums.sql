{{ config(materialized='ephemeral') }}

{% set headline = 'historical_p' ~ get_definition('headline_threshold_percent') %}

with points as (
    select
        group_key,
        run_key,
        week,
        observation,
        error,
        struct_pack(
            step,
            event := cast(is_{{ headline }} as tinyint),
            median := cast(is_median_beyond as tinyint),
            probability := probability_{{ headline }}
        ) as back_0
    from {{ ref('int_diagnostic_points') }}
),

with_earlier as (
    select
        *,
        {% for back in range(1, get_diagnostic_parameter('fss_steps') | max) %}
            lag(back_0, {{ back }}) over run as back_{{ back }},
        {% endfor %}
        lag(observation) over run as last_observation,
        lag(error) over run as last_error
    from points
    window run as (partition by run_key order by back_0.step)
),

-- A window counts where its last point does. Across a gap, everything is null.
windows as (
    select
        group_key,
        week,
        {% for steps in get_diagnostic_parameter('fss_steps') %}
            {% for field in ['event', 'median', 'probability'] %}
                {% set terms = range(steps) | join('.' ~ field ~ ' + back_') %}
                case
                    when back_{{ steps - 1 }}.step = back_0.step - {{ steps - 1 }}
                        then back_{{ terms }}.{{ field }}
                end as {{ field }}_in_{{ steps }},
            {% endfor %}
        {% endfor %}
        -- The median's errors at two adjacent observations, if it were shifted by one step.
        case when back_1.step = back_0.step - 1 then observation - last_observation end as rise,
        abs(error + rise) as error_if_earlier,
        abs(last_error - rise) as error_if_later,
        case when rise is not null then abs(last_error) end as error_before,
        case when rise is not null then abs(error) end as error_here
    from with_earlier
),

along_runs as (
    select
        group_key,
        week,
        {% for name, sql in get_run_sums().items() %}
            cast({{ sql }} as double) as {{ name }},
        {% endfor %}
        cast(count(*) as double) as n_points
    from windows
    group by group_key, week
),

-- An observation that ties with the whole forecast, such as solar power at night, tests no
-- quantile.
below_levels as (
    select
        group_key,
        week,
        {% for percent in get_definition('delivery_percents') %}
            sum(n_points * {{ get_pit_share_below(percent / 100 ~ 'e0', 'low', 'high') }})
                as below_p{{ percent }},
        {% endfor %}
        cast(sum(n_points) as double) as n_untied
    from {{ ref('int_diagnostic_pits') }}
    where pit_low > 0 or pit_high < 1
    group by group_key, week
)

select * from along_runs left join below_levels using (group_key, week)
