select
    fold_id,
    time_series_id,
    status = 'ok' as is_eligible,
    status
from {{ ref('int_series_eligibility') }}
order by all
