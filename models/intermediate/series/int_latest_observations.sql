select
    time_series_id,
    series_number,
    latest_observation_time as latest_time,
    latest_observation_time + interval 1 microsecond as first_due_time
from {{ ref('int_series') }}
