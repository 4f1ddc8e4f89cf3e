{% set percent = get_definition('costs').default_percent %}

with series as (
    select
        series.*,
        coalesce(grouped.series_group = 'signed_mw', false) as is_in_protocol
    from {{ ref('int_series') }} as series
    left join {{ ref('int_protocol_series') }} as grouped using (time_series_id)
    where series.lasting_fault is null
),

scored_period as (
    select * from ({{ select_scored_period() }})
),

protocol_limits as (
    select
        time_series_id,
        series.direction_sign * max(series.direction_sign * history.power)
        * {{ get_definition('costs').protocol_limit_share }}e0 as protocol_limit
    from {{ ref('int_history') }} as history
    inner join series using (time_series_id)
    where
        series.is_in_protocol
        and series.has_year_before_scoring
        and history.time < (select scored_period.scored_from from scored_period)
    group by time_series_id, series.direction_sign
),

-- Flexibility is paid for being available and again when used. Curtailed energy is paid for once.
given_prices as (
    select
        unnest(['flexibility', 'curtailment']) as kind,
        unnest([availability_price_gbp_per_mwh, curtailment_price_gbp_per_mwh])
            as procurement_price,
        unnest([utilisation_price_gbp_per_mwh, 0]) as utilisation_price,
        unmet_price_gbp_per_mwh as unmet_prices
    from {{ ref('stg_settings') }}
),

-- One more MWh pays while the chance of needing it is over procurement / (unmet - utilisation).
prices as (
    select
        kind,
        procurement_price as procurement_price_gbp_per_mwh,
        utilisation_price as utilisation_price_gbp_per_mwh,
        coalesce(
            unmet_prices[kind], utilisation_price + procurement_price * 100 / (100 - {{ percent }})
        ) as unmet_price_gbp_per_mwh,
        cast(least(99, greatest(1, coalesce(
            100 - 100 * procurement_price / (unmet_prices[kind] - utilisation_price), {{ percent }}
        ))) as integer) as optimal_percent
    from given_prices
)

select
    time_series_id,
    prices.*,
    direction_sign,
    mw_per_unit,
    {{ get_priced_limit() }},
    is_in_protocol,
    protocol_limit
from series
left join protocol_limits using (time_series_id)
inner join prices on prices.kind = case
    when direction_sign = -1 then 'curtailment'
    when coalesce(is_generator, regexp_matches(
        lower(replace(time_series_type, '_', ' ')), '\b({{ get_generator_pattern() }})\b'
    )) then 'curtailment'
    else 'flexibility'
end
