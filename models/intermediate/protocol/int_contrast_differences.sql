with measured as (
    select *
    from {{ ref('int_contrast_months') }}
    inner join {{ ref('int_contrast_intervals') }} using (difference_id)
),

-- A series or an arm with nothing to compare is still listed.
expected as (
    select distinct
        pairs.contrast_name,
        pairs.role,
        pairs.arm_name,
        pairs.other_name,
        'scored' as period,
        scopes.scope,
        scopes.series_group,
        scopes.time_series_id,
        'days_1_10' as slice,
        'quantile_crps' as metric_name
    from {{ ref('int_contrast_pairs') }} as pairs
    inner join {{ ref('int_contrast_scopes') }} as scopes using (contrast_name)
    where
        (scopes.scope = 'group' and pairs.role != 'nominal')
        or (scopes.scope = 'series' and pairs.role = 'reference')
),

missing as (
    select * from expected
    except
    select {{ get_difference_keys() }} from measured
),

listed as (
    select * from measured
    union all by name
    select * from missing
)

select
    contrast_name,
    role,
    arm_name,
    other_name,
    period,
    scope,
    series_group,
    time_series_id,
    slice,
    metric_name,
    {% for side in ['arm', 'other'] %}
        {{ side }}_points,
        {{ side }}_ci_low,
        {{ side }}_ci_high,
    {% endfor %}
    {{ round_difference('arm_points - other_points') }} as difference_points,
    {% for end in ['ci_low', 'ci_high', 'upper_95', 'lower_90', 'adoption_low', 'adoption_high'] %}
        {{ round_difference('listed.' ~ end) }} as {{ end }},
    {% endfor %}
    adoption_level,
    arm_mw,
    other_mw,
    {{ round_difference('arm_mw - other_mw') }} as difference_mw,
    role = 'nominal' and listed.n_months > 1
    and 0 not between {{ round_difference('listed.ci_low') }}
    and {{ round_difference('listed.ci_high') }}
        as is_coverage_flagged,
    coalesce(n_points, 0) as n_points,
    coalesce(n_points, 0) < {{ get_definition('min_population_points') }} as is_thin,
    coalesce(len(member_ids), 0) as n_series,
    coalesce(n_months, 0) as n_months,
    first_month,
    last_month,
    case
        when listed.n_months > 1 then 'ok'
        when listed.n_months = 1 then 'one_month'
        else 'not_fitted'
    end as status,
    {{ get_group_caveat('series_group') }} as caveat,
    slice_order
from listed
inner join {{ ref('int_protocol_slices') }} using (slice)
