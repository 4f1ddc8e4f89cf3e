with days as (
    select
        date_trunc('day', time) as day,
        count(*) as n_rows
    from {{ ref('stg_observations') }}
    group by all
),

gaps as (
    select
        *,
        day - lag(day) over (order by day) > interval 90 day as follows_gap
    from days
),

numbered as (
    select
        *,
        count(case when follows_gap then 1 end) over (order by day) as cluster_number
    from gaps
),

-- A cluster of one or two days is isolated, unless the data set is itself that small.
main_clusters as (
    select
        min(day) as first_day,
        max(day) as last_day
    from numbered
    group by cluster_number
    qualify count(*) > 2 or 4 * sum(n_rows) > max(sum(n_rows)) over ()
)

select
    min(first_day) - interval 366 day as start_time,
    max(last_day) + interval 91 day as end_time
from main_clusters
