select
    {{ get_threshold_keys() }},
    step,
    min(sum_probability / n_points) as lowest_probability,
    max(sum_probability / n_points) as highest_probability,
    sum(sum_probability) / sum(n_points) as mean_probability,
    sum(n_events) / sum(n_points) as event_rate,
    cast(sum(n_points) as bigint) as n_points,
    cast(sum(n_events) as bigint) as n_events
from {{ ref('int_threshold_bins') }}
group by all
order by all
