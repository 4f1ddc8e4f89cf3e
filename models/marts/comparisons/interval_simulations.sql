select
    quantity,
    noise,
    n_blocks,
    level,
    method,
    n_hits / n_trials as rate,
    sqrt(n_hits * (n_trials - n_hits) / n_trials) / n_trials as standard_error,
    n_trials
from {{ ref('int_interval_trials') }}
order by quantity, noise, level, n_blocks, method
