{{ config(materialized='ephemeral') }}

with series as (
    select * from {{ ref('int_series') }}
),

joined as not materialized (
    select
        observations.time_series_id,
        series.series_number,
        observations.time,
        observations.power,
        observations.period_seconds,
        observations.nominal_seconds,
        series.effective_capacity_mw,
        {{ is_reserved('observations.time') }} as is_reserved
    from {{ ref('int_observations') }} as observations
    inner join series on observations.time_series_id = series.time_series_id
),

dated as (
    select
        series.series_number,
        capacity.effective_capacity_mw,
        -- A series' first row also applies to earlier times.
        case
            when capacity.time = min(capacity.time) over (partition by series.series_number)
                then timestamp '-infinity'
            else capacity.time
        end as applies_from
    from {{ ref('stg_effective_capacity') }} as capacity
    inner join series on capacity.time_series_id = series.time_series_id
    where capacity.time is not null
),

-- An as-of join sorts its rows, so it gets only the series whose capacity changes.
of_dated_series as (
    select * from joined semi join dated using (series_number)
)

select * from joined anti join dated using (series_number)
union all
select
    of_dated_series.* replace (
        coalesce(dated.effective_capacity_mw, of_dated_series.effective_capacity_mw)
            as effective_capacity_mw
    )
from of_dated_series
asof inner join dated
    on
        of_dated_series.series_number = dated.series_number
        and of_dated_series.time >= dated.applies_from
