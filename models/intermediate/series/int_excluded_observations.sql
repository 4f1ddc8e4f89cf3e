select distinct
    time_series_id,
    series_number,
    period_end as time
from {{ ref('int_faulty_observations') }}
where is_excluded
order by series_number, time
