select * exclude (file)
from {{ source('raw', 'weather') }}
-- So that a batch of series skips the others.
order by time_series_id
