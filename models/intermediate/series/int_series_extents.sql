with unreserved as (
    select
        time_series_id,
        min(time) as first_time,
        max(time) as last_time
    from {{ ref('int_observations') }}
    where not {{ is_reserved('time') }}
    group by time_series_id
),

-- After so long, either sign may be the one that the forecasts use.
lasting_faults as (
    select
        time_series_id,
        min(fault) as lasting_fault
    from {{ ref('int_faulty_observations') }}
    where fault in ('dead_meter', 'sign_flip') and is_excluded and is_history
    group by time_series_id
    having count(distinct cast(time as date)) >= 14
)

select * from {{ ref('int_reported_series') }}
left join unreserved using (time_series_id)
left join lasting_faults using (time_series_id)
