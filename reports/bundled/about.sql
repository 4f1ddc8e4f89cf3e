select
    is_simulated,
    getvariable('has_observations') as has_observations,
    data_credit,
    strftime(built_at, '%-d %B %Y, %H:%M UTC') as built_at,
    product_version,
    epoch_id
from build_info
