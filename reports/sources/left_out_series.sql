select time_series_name, fold_id, format_identifier(eligibility.status) as reason
from series_eligibility as eligibility
inner join series using (time_series_id)
where not is_eligible and eligibility.status != series.status
union all
select time_series_name, 'all' as fold_id, format_identifier(status) as reason
from series
where status != 'ok'
union all
select time_series_name, 'all' as fold_id, 'No forecast was scored' as reason
from series
anti join forecast_metrics using (time_series_id)
where status = 'ok'
order by all
