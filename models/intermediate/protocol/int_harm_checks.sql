{{ config(materialized='ephemeral') }}

with contrasts as (
    select * from {{ ref('stg_contrasts') }}
),

tolerances as (
    select * from {{ select_current_rules(ref('protocol_tolerances')) }}
),

differences as (
    select * from {{ ref('int_contrast_differences') }}
    where period = 'scored' and coalesce({{ is_deciding_group('series_group') }}, true)
),

compared as (
    select * from differences
    where role = 'reference' and {{ is_protocol_headline() }} and n_points > 0
),

-- Where a series lacks the weather or the threshold, a pass on the other series is insufficient.
lacking as (
    select
        compared.contrast_name,
        compared.series_group,
        tolerances.slice,
        tolerances.metric_name
    from compared
    inner join {{ ref('int_protocol_series') }} as series using (time_series_id)
    cross join tolerances
    inner join {{ ref('int_protocol_slices') }} as slices on tolerances.slice = slices.slice
    inner join {{ ref('int_population_availability') }} as availability
        on
            compared.time_series_id = availability.time_series_id
            and slices.population = availability.population
    where
        compared.scope = 'series'
        and (
            not availability.is_available
            or (tolerances.protects = 'twcrps' and series.protocol_threshold is null)
        )
),

protected as (
    select
        compared.contrast_name,
        compared.series_group,
        pairs.role,
        pairs.other_name,
        tolerances.*,
        case pairs.role when 'first_version' then 2 else 1 end as n_tolerances
    from compared
    inner join {{ ref('int_contrast_pairs') }} as pairs using (contrast_name)
    cross join tolerances
    where
        compared.scope = 'group'
        and pairs.role in ('reference', 'first_version')
        and tolerances.applies_to = 'group'
        and (tolerances.protects = 'headline' or compared.series_group in ('signed_mw', 'mva_only'))
),

pooled as (
    select * from differences
    where scope = 'group'
),

group_checks as (
    select
        contrast_name,
        case role when 'reference' then 'group_harm' else 'harm_budget' end as check_name,
        series_group,
        case when role = 'first_version' then protected.other_name end as other_name,
        slice,
        metric_name,
        pooled.upper_95 as measured,
        n_tolerances * tolerance * case when is_relative then pooled.other_points else 1 end
            as bound,
        (contrast_name, series_group, slice, metric_name) in (from lacking) as lacks_input,
        -- A lead band that the forecasts do not cover is not applicable.
        protects = 'lead_band' and pooled.n_points is null as is_not_applicable,
        contrasts.harm_overruled and contrasts.target_slice is not null and protects != 'headline'
        and slice != replace(contrasts.gain_slice, 'cold_nights', 'cold_winter_nights')
            as is_overruled
    from protected
    inner join contrasts using (contrast_name)
    left join pooled
        using (contrast_name, role, series_group, slice, metric_name)
),

point_estimates as (
    select
        contrast_name,
        case applies_to when 'series' then 'series_harm' else 'median_error' end as check_name,
        series_group,
        time_series_id,
        slice,
        metric_name,
        difference_points as measured,
        tolerance as bound
    from differences
    inner join tolerances using (slice, metric_name)
    where
        role = 'reference'
        and n_points > 0
        and case applies_to
            when 'series' then scope = 'series'
            when 'median' then scope in ('group', 'targets')
        end
)

select
    *,
    'scored' as period
from group_checks
union all by name
select
    *,
    'scored' as period
from point_estimates
