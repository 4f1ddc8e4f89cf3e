select * exclude (slice_order) from {{ ref('int_protocol_scores') }}
order by experiment_name, period, series_group, time_series_id nulls first, slice_order, metric_name
