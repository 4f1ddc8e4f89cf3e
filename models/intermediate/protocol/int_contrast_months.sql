{% set keys = get_difference_keys() %}

with months as (
    select * from {{ ref('int_pair_months') }}
),

-- The scored months that a holdout is compared with: the same months of the year.
with_same_months as (
    select * from months
    union all
    select * replace ('same_months' as period)
    from months
    where
        period = 'scored'
        and month(origin_month) in (
            select month(held.origin_month)
            from months as held
            where held.period = 'holdout'
        )
),

pairs as (
    select * from {{ ref('int_contrast_pairs') }}
    where role = 'reference'
),

in_scopes as (
    select
        scopes.* exclude (contrast_name),
        months.* exclude (time_series_id),
        pairs.adoption_level,
        months.metric_name = 'quantile_crps' and months.slice in ('days_1_10', pairs.gain_slice)
            as is_headline
    from with_same_months as months
    inner join {{ ref('int_contrast_scopes') }} as scopes
        on months.contrast_name = scopes.contrast_name and months.time_series_id = scopes.member_id
    inner join pairs
        on months.contrast_name = pairs.contrast_name
),

by_month as (
    select
        {{ keys }},
        origin_month,
        case
            when is_headline and role = 'reference' and scope in ('group', 'targets')
                then adoption_level
        end as adoption_level,
        list(member_id) as member_ids,
        sum(n_points) as n_points,
        sum(arm_points) as arm_points,
        sum(other_points) as other_points,
        sum(arm_mw) as arm_mw,
        sum(other_mw) as other_mw
    from in_scopes
    where
        case
            when role = 'nominal' then scope = 'series'
            when role != 'reference' then scope = 'group'
            when scope = 'series'
                then is_headline or (metric_name = 'quantile_crps' and slice like 'day%')
            else is_headline or scope in ('group', 'targets')
        end
    group by all
)

select
    row_number() over (order by {{ keys }}) as difference_id,
    {{ keys }},
    adoption_level,
    list_sort(list_distinct(flatten(list(member_ids)))) as member_ids,
    min(origin_month) as first_month,
    max(origin_month) as last_month,
    count(*) as n_months,
    cast(sum(n_points) as bigint) as n_points,
    {% for side in ['arm', 'other'] %}
        sum({{ side }}_points) / sum(n_points) as {{ side }}_points,
        sum({{ side }}_mw) / sum(n_points) as {{ side }}_mw,
        list({{ side }}_points order by origin_month) as monthly_{{ side }},
    {% endfor %}
    list(cast(n_points as double) order by origin_month) as monthly_points
from by_month
group by {{ keys }}, adoption_level
