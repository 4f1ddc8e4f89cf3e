select * exclude (slice_order) from {{ ref('int_contrast_differences') }}
order by
    contrast_name, role, arm_name, other_name, period, scope, series_group,
    time_series_id, slice_order, metric_name
