-- depends_on: {{ ref('int_violations') }}

select
    time_series_id,
    fault,
    start_time,
    max(time) as end_time,
    count(distinct time) as n_observations,
    is_excluded
from {{ ref('int_faulty_observations') }}
where not is_reserved
group by time_series_id, fault, start_time, is_excluded
order by time_series_id, start_time
