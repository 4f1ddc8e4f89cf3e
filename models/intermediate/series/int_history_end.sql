-- History stops where live forecasts begin, so that each day's observations change no past score.
select
    case
        when bool_or(fold_id = 'live')
            then greatest(
                min(case when fold_id = 'live' then first_origin end),
                max(case when fold_id is distinct from 'live' then last_valid_time end)
            )
        else timestamp 'infinity'
    end as end_time
from {{ ref('int_forecast_extents') }}
