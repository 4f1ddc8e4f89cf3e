-- The lines of a verdict's forest plots, all in quantile CRPS.
with differences as (
    select *, row_number() over () as position
    from contrast_differences
    where metric_name = 'quantile_crps'
),

deciding as (
    select
        contrast_name,
        'gain' as forest,
        0 as position,
        concat_ws(', ', coalesce('Series ' || target_series, 'Signed MW'), lower(format_identifier(gain_slice))) as label,
        printf('decides, at %.5g%%', 100 * adoption_level) as note,
        true as is_chosen,
        difference_points as value,
        adoption_low as low,
        adoption_high as high
    from adoption_verdicts
),

reported as (
    select
        contrast_name,
        case
            when role != 'reference' then 'other_arms'
            when scope = 'series' then 'series'
            when slice = 'days_1_10' then 'gain'
            when differences.series_group = 'signed_mw' then 'slices'
            else 'other_slices'
        end as forest,
        -- The scored period comes before the replicate, and signed MW before the other groups.
        row_number() over (order by period desc, differences.series_group desc, differences.position) as position,
        case forest
            when 'other_arms' then arm_name || ' against ' || other_name
            when 'series' then time_series_name
            when 'gain' then concat(coalesce(get_group_label(differences.series_group), 'Targets'), ' without ' || time_series_name)
            else format_identifier(slice)
        end as label,
        concat_ws(
            ', ',
            if(forest in ('gain', 'slices'), null, get_group_label(differences.series_group)),
            lower(format_identifier(nullif(nullif(role, 'reference'), 'benchmark'))),
            nullif(period, 'scored'),
            case scope when 'without_worst_series' then 'its worst-scored series' when 'without_largest_difference' then 'its largest difference' end,
            if(forest = 'gain', caveat, null),
            if(differences.status = 'ok', if(is_thin, 'few points', null), lower(format_identifier(differences.status)))
        ) as note,
        false as is_chosen,
        difference_points as value,
        ci_low as low,
        ci_high as high
    from differences
    left join series using (time_series_id)
    where
        (period = 'scored' and (slice = 'days_1_10' or (role = 'reference' and scope = 'group')))
        or (period = 'replicate' and slice = 'days_1_10' and role = 'reference' and scope in ('group', 'targets'))
)

select get_url_key(contrast_name) as contrast, * exclude (contrast_name)
from (from deciding union all by name from reported)
order by all
