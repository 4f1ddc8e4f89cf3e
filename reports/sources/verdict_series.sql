with differences as (
    select * from contrast_differences where scope = 'series'
),

headlines as (
    select * from differences where role = 'reference' and period = 'scored' and slice = 'days_1_10'
),

extras as (
    select
        contrast_name,
        time_series_id,
        any_value(difference_points)
            filter (role = 'reference' and period = 'scored' and slice = 'day_1') as day_1,
        any_value(difference_points)
            filter (role = 'reference' and period = 'replicate' and slice = 'days_1_10') as replicate,
        string_agg(distinct replace(metric_name, 'coverage_', ''), ', ' order by replace(metric_name, 'coverage_', ''))
            filter (is_coverage_flagged) as coverage_flags
    from differences
    group by all
)

select
    get_url_key(contrast_name) as contrast,
    time_series_name,
    get_group_label(headlines.series_group) as series_group,
    arm_points,
    other_points,
    difference_points,
    difference_mw,
    day_1,
    replicate,
    if(headlines.status = 'not_fitted', 'Not fitted', format('{:,}', n_points) || if(is_thin, ' (thin)', '')) as n_points,
    coverage_flags
from headlines
inner join extras using (contrast_name, time_series_id)
inner join series using (time_series_id)
order by all
