select
    fold_id,
    first_origin,
    last_origin,
    last_valid_time
from {{ ref('int_forecast_index') }}
where not has_strays
union all
select
    fold_id,
    first_origin,
    last_origin,
    last_valid_time
from {{ ref('int_forecast_days') }}
