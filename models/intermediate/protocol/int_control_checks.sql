{{ config(materialized='ephemeral') }}

with contrasts as (
    select
        *,
        len(target_series) > 0 as has_targets
    from {{ ref('stg_contrasts') }}
),

by_series as (
    select * from {{ ref('int_contrast_differences') }}
    where
        role = 'reference' and period = 'scored' and scope = 'series'
        and metric_name = 'quantile_crps'
),

attested as (
    select
        contrast_name,
        unnest([
            {{ make_check('controls', 'controls_passed') }},
            {{ make_check('serving', 'serving_ok') }},
            {{ make_check('pre_registered', 'not is_post_hoc') }},
            {{ make_check('full_run', 'not is_screening') }},
            case
                when has_targets then {{ make_check('selection_rule', 'selection_rule_fixed') }}
            end,
            case
                when has_targets or target_slice is not null
                    then {{ make_check('placebo_count', 'len(placebo_series)', 2) }}
            end
        ], max_depth := 2)
    from contrasts
),

placebos as (
    select
        contrast_name,
        has_targets,
        gain_slice as slice,
        unnest(placebo_series) as time_series_id
    from contrasts
),

placebo_checks as (
    select
        contrast_name,
        time_series_id,
        slice,
        'quantile_crps' as metric_name,
        'scored' as period,
        unnest([
            {{ make_check('placebo_gain', 'ci_high', 0) }},
            case when has_targets then {{ make_check('placebo_harm', 'upper_95', 'tolerance') }} end
        ], max_depth := 2)
    from placebos
    left join by_series using (contrast_name, time_series_id, slice)
    cross join {{ select_tolerance('series') }}
)

select * from attested
union all by name
select * from placebo_checks
