select
    get_url_key(time_series_id) as series,
    time_series_id,
    time_series_name,
    time_series_type,
    units,
    effective_capacity_mw,
    constraint_direction,
    historical_p90,
    historical_p98,
    historical_p99,
    -- A rating is a size, so it is drawn on the side where the limit lies.
    if(constraint_direction = 'low', -1, 1) * abs(firm_rating_mw) as firm_limit,
    firm_rating_mw
from series
order by time_series_id
