{{ config(materialized='ephemeral') }}

with gains as (
    select * from {{ ref('int_contrast_gains') }}
),

headlines as (
    select * from {{ ref('int_contrast_differences') }}
    where
        scope = 'group' and series_group in ('signed_mw', 'mva_only')
        and {{ is_protocol_headline() }}
),

references_points as (
    select
        gains.contrast_name,
        scores.period,
        scores.series_group,
        scores.n_points
    from gains
    inner join {{ ref('int_protocol_scores') }} as scores
        on gains.reference = scores.experiment_name
    where
        scores.time_series_id is null and scores.series_group in ('signed_mw', 'mva_only')
        and {{ is_protocol_headline() }} and scores.status = 'ok'
),

shared as (
    select * from headlines
    where role = 'reference'
),

missing_points as (
    select
        contrast_name,
        period,
        series_group,
        unnest({{ make_check(
            'missing_points', 'references_points.n_points - coalesce(shared.n_points, 0)', 0
        ) }})
    from references_points
    left join shared
        using (contrast_name, period, series_group)
),

counts as (
    select
        contrast_name,
        unnest([
            case
                when len(target_series) > 0
                    then {{ make_check('targets_scored', 'n_series', 'len(target_series)') }}
            end,
            case
                when len(leave_one_out_arms) > 0
                    then {{ make_check('bundle_arms', 'len(leave_one_out_arms)', 2) }}
            end
        ], max_depth := 2)
    from gains
),

whole as (
    select * from headlines
    where role = 'reference' and n_points > 0
),

-- A blend's constituents and a bundle's arms must cover the groups that the contrast does.
parts as (
    select
        contrast_name,
        series_group,
        headlines.other_name,
        unnest(case headlines.role
            when 'constituent'
                then {{ make_check('constituent_scored', 'headlines.n_points', 'whole.n_points') }}
            else {{ make_check('component_harm', 'headlines.upper_95', 'tolerance') }}
        end)
    from headlines
    inner join whole
        using (contrast_name, period, series_group)
    cross join {{ select_tolerance('headline') }}
    where headlines.role in ('constituent', 'leave_one_out_arm')
),

leaks as (
    select
        contrast_name,
        suspects.experiment_name as other_name,
        unnest({{ make_check('no_leakage', 'true', 0) }})
    from gains
    inner join {{ ref('int_leakage_suspects') }} as suspects
        on suspects.experiment_name in (gains.treatment, gains.reference)
)

select * from leaks
union all by name
select * from missing_points
union all by name
select * from counts
union all by name
select * from parts
