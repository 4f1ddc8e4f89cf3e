select
    time_series_name,
    format_identifier(fault) as fault,
    sum(n_observations)::bigint as n_observations,
    count(*) as n_intervals,
    strftime(min(start_time), '%Y-%m-%d %H:%M') as first_time,
    strftime(max(end_time), '%Y-%m-%d %H:%M') as last_time,
    if(is_excluded, 'Excluded', 'Kept') as treatment
from observation_faults
inner join series using (time_series_id)
group by time_series_id, time_series_name, fault, is_excluded
order by all
