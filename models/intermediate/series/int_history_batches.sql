with series as (
    select
        time_series_id,
        count(*) as work
    from {{ ref('int_history') }}
    group by time_series_id
),

-- The protocol's threshold must not know the period that it scores.
scored_period as (
    select * from ({{ select_scored_period() }})
)

select
    min(time_series_id) as first_series_id,
    max(time_series_id) as last_series_id,
    scored_from,
    'the history' as partition_label
from ({{ assign_batches('series', 1000000, order_by='time_series_id') }})
cross join scored_period
group by batch, scored_from
