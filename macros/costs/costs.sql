{#
    An aggregate function over collapsed points: the whole forecasts that the cost models read. One
    is kept only where it or the observation passes the limit or the firm rating, as the others
    neither cost nor warn.
#}
{% macro collect_priced_points() -%}
    {%- set is_priced -%}
        ({{ is_trainable('outcome') }} or outcome = 'at_gate') and observed is not null
        and case direction_sign
            when 1
                then greatest(observed, {{ get_item('given_values', -1) }})
                    > least({{ get_priced_limit() }}, firm_limit)
            else least(observed, {{ get_item('given_values', 1) }})
                < greatest({{ get_priced_limit() }}, firm_limit)
        end
    {%- endset -%}
    {{ collect_list(make_struct(
        ['origin', 'valid_time', 'period_seconds', 'observed', 'levels', 'given_values']
    ), is_priced) }}
{%- endmacro %}


{% macro get_priced_limit() -%}
    historical_p{{ get_definition('costs').limit_percent }}
{%- endmacro %}


{# The MWh by which a power passes a limit, in the constraint direction, for one period. #}
{% macro compute_excess_energy(power, limit) -%}
    greatest(0, direction_sign * ({{ power }} - {{ limit }})) * mw_per_unit * period_seconds / 3600
{%- endmacro %}


{#
    Each point's energy needed and procured, once for each level from 1 to 99 percent. `points`
    has observed, period_seconds, levels, given_values, and its series' direction_sign, limit and
    mw_per_unit.
#}
{% macro procure_at_every_level(points) -%}
    with at_levels as (
        select
            *,
            case direction_sign when 1 then percent else 100 - percent end as own_percent
        from {{ points }}
        cross join range(1, 100) as percents (percent)
    )

    select
        *,
        {{ compute_excess_energy('observed', get_priced_limit()) }} as needed_mwh,
        {{ compute_excess_energy(
            get_forecast_quantile('given_values', 'own_percent'), get_priced_limit()
        ) }}
            as procured_mwh
    from at_levels
{%- endmacro %}


{# What is spent, at the prices of int_priced_series. #}
{% macro compute_cost_gbp(procured, used) -%}
    procurement_price_gbp_per_mwh * {{ procured }} + utilisation_price_gbp_per_mwh * {{ used }}
{%- endmacro %}


{# At equal risk, a perfect forecast leaves as much unmet as the others, and wastes nothing. #}
{% macro compute_perfect_cost_gbp(needed) -%}
    (1 - {{ get_definition('costs').max_unmet_fraction }}e0) * ({{ compute_cost_gbp(needed, needed) }})
{%- endmacro %}


{% macro compute_unmet_fraction(used, needed) -%}
    greatest(0, {{ needed }} - {{ used }}) / nullif({{ needed }}, 0)
{%- endmacro %}


{# A regular expression for the series types that are generators. #}
{% macro get_generator_pattern() -%}
    pv|solar|wind|hydro|biofuel|chp|generator|generation
{%- endmacro %}
