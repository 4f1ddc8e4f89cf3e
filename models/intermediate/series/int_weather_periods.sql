{{ config(materialized='ephemeral') }}

with weather as (
    select * from {{ ref('stg_weather') }}
),

series as (
    select * from {{ ref('int_series') }}
),

observations as (
    select * from {{ ref('int_observations') }}
),

-- Variables are independent: a series may have its own unit shape and share the temperature.
measured as (
    select
        time_series_id,
        variable,
        -- One number sorts and joins faster than two texts.
        hash(row(time_series_id, variable)) as source,
        time,
        value
    from weather
    unpivot (value for variable in (temperature_c, ghi_wm2, pv_unit_shape))
),

gaps as (
    select
        source,
        epoch(time - lag(time) over (partition by source order by time)) as gap_seconds
    from measured
),

gap_counts as (
    select
        source,
        gap_seconds,
        count(gap_seconds) as n_gaps
    from gaps
    group by all
),

owners as (
    select distinct
        source,
        time_series_id,
        variable
    from measured
),

sources as (
    select
        source,
        time_series_id,
        variable,
        first(gap_seconds order by n_gaps desc, gap_seconds asc) as step_seconds
    from gap_counts
    inner join owners using (source)
    group by all
),

variables as (
    select distinct variable from sources
),

series_sources as (
    select
        series.time_series_id,
        variables.variable,
        coalesce(own.source, shared.source) as source,
        coalesce(own.step_seconds, shared.step_seconds) as source_seconds
    from series
    cross join variables
    left join sources as own
        on series.time_series_id = own.time_series_id and variables.variable = own.variable
    left join sources as shared
        on shared.time_series_id is null and variables.variable = shared.variable
),

periods as (
    select distinct
        series_sources.source,
        observations.time,
        observations.period_seconds,
        coalesce(series_sources.source_seconds, observations.period_seconds) as weather_seconds,
        cast(ceil(observations.period_seconds / weather_seconds) as bigint) as n_samples
    from observations
    inner join series_sources on observations.time_series_id = series_sources.time_series_id
),

-- One instant in each weather period that an observation spans: its midpoint if weather is coarser.
samples as (
    select
        *,
        time - to_seconds((unnest(range(n_samples)) + 0.5) * period_seconds / n_samples) as instant
    from periods
),

-- A period has weather only if every one of its instants does, so nothing crosses a gap.
covered as (
    select
        samples.source,
        samples.period_seconds,
        samples.time,
        avg(measured.value) as value,
        min(measured.time) - to_seconds(samples.weather_seconds) as measured_from,
        max(measured.time) as measured_to
    from samples
    asof inner join measured
        on samples.source = measured.source and samples.instant <= measured.time
    group by
        samples.source, samples.period_seconds, samples.time, samples.weather_seconds,
        samples.n_samples
    having
        count_if(samples.instant >= measured.time - to_seconds(samples.weather_seconds))
        = samples.n_samples
)

select
    series_sources.time_series_id,
    covered.time,
    any_value(covered.value) filter (variable = 'temperature_c') as temperature_c,
    any_value(covered.value) filter (variable = 'pv_unit_shape') as pv_unit_shape,
    any_value(covered.value) filter (variable = 'ghi_wm2') as ghi_wm2,
    any_value(covered.measured_from) filter (variable = 'ghi_wm2') as ghi_from,
    any_value(covered.measured_to) filter (variable = 'ghi_wm2') as ghi_to
from observations
inner join series_sources using (time_series_id)
inner join covered using (source, period_seconds, time)
group by all
