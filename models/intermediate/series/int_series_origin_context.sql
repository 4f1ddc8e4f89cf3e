with series as (
    select * from {{ ref('int_series') }}
),

-- An event affects the inputs of every origin strictly between `opens` and `closes`.
lookback_windows as (
    select
        time_series_id,
        start_time as opens,
        end_time + to_days({{ select_setting('switching_lookback_days') }}) as closes
    from {{ ref('stg_events') }}
    where event_type = 'switching'
),

-- Overlapping windows are merged, which keeps the list that each point must search short.
compared as (
    select
        *,
        opens >= max(closes) over (
            partition by time_series_id
            order by opens, closes rows between unbounded preceding and 1 preceding
        ) as follows_gap
    from lookback_windows
),

numbered as (
    select
        *,
        count(case when follows_gap then 1 end)
            over (partition by time_series_id order by opens, closes) as window_number
    from compared
),

merged as (
    select
        time_series_id,
        struct_pack(opens := min(opens), closes := max(closes)) as switching_window
    from numbered
    group by time_series_id, window_number
),

listed as (
    select
        time_series_id,
        list(switching_window order by switching_window) as switching_windows
    from merged
    group by time_series_id
)

select
    series.time_series_id,
    series.series_number,
    -- The start of the first month that has 12 whole months of observations before it.
    coalesce(
        date_trunc(
            'month', series.first_time - to_seconds(series.step_seconds) - interval 1 microsecond
        ) + interval 13 month,
        timestamp 'infinity'
    ) as cold_start_until,
    listed.switching_windows
from series
left join listed on series.time_series_id = listed.time_series_id
