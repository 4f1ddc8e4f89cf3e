{{ config(materialized='ephemeral') }}

with gains as (
    select *
    from {{ ref('int_contrast_gains') }}
    cross join {{ select_tolerance('headline') }}
),

-- The other groups' gains are reported, and do not affect the verdict.
group_gains as (
    select
        contrast_name,
        gain_group as series_group,
        difference_points,
        adoption_high,
        upper_95,
        true as is_deciding
    from gains
    union all
    select
        contrast_name,
        others.series_group,
        others.difference_points,
        others.adoption_high,
        others.upper_95,
        false as is_deciding
    from {{ ref('int_contrast_differences') }} as others
    inner join gains using (contrast_name)
    where
        others.role = 'reference' and others.period = 'scored' and others.scope = 'group'
        and others.metric_name = 'quantile_crps' and others.slice = gains.gain_slice
        and {{ is_deciding_group('others.series_group') }}
        and others.series_group is distinct from gains.gain_group
),

checks as (
    select
        contrast_name,
        group_gains.series_group,
        group_gains.is_deciding,
        'scored' as period,
        unnest(case
            when gains.is_simplification
                then [{{ make_check('harmless_removal', 'group_gains.upper_95', 'tolerance') }}]
            else [
                {{ make_check('gain_interval', 'group_gains.adoption_high', 0) }},
                {{ make_check(
                    'minimum_gain', 'group_gains.difference_points', '-minimum_gain_points'
                ) }}
            ]
        end, max_depth := 2)
    from group_gains
    inner join gains using (contrast_name)
    union all
    select
        contrast_name,
        gain_group,
        true as is_deciding,
        'replicate' as period,
        unnest(case
            when is_simplification
                then [{{ make_check(
                    'replicate_size', 'replicate_difference_points', 'tolerance'
                ) }}]
            else [
                {{ make_check('replicate_sign', 'replicate_difference_points', 0) }},
                {{ make_check(
                    'replicate_size',
                    'replicate_difference_points',
                    '-least(abs(difference_points), minimum_gain_points) / 2'
                ) }}
            ]
        end || [{{ make_check('replicate_months', 'n_replicate_months', 12) }}], max_depth := 2)
    from gains
)

select
    checks.*,
    gains.gain_slice as slice,
    'quantile_crps' as metric_name
from checks
inner join gains using (contrast_name)
