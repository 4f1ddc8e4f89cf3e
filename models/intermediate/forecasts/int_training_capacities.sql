{% set hundredths = '(n_magnitudes - 1) * 99' %}

with observations as (
    select * from {{ ref('int_observations_flagged') }}
    where exists (select 1 from {{ ref('int_requested_variants') }})
),

training_observations as not materialized (
    select
        training.fold_id,
        observations.series_number,
        observations.time,
        observations.effective_capacity_mw,
        abs(observations.power) as magnitude
    from observations
    inner join {{ ref('int_fold_training') }} as training
        on {{ is_training_observation('observations', 'training') }}
),

measured as (
    select
        fold_id,
        series_number,
        count(*) as n_magnitudes,
        arg_max(effective_capacity_mw, time) as last_capacity_mw
    from training_observations
    group by fold_id, series_number
),

-- A window spills to disk, where a list of every series' observations would have to fit in memory.
ranked as (
    select
        fold_id,
        series_number,
        magnitude,
        row_number() over (partition by fold_id, series_number order by magnitude) - 1 as n_below
    from training_observations
),

around_p99 as (
    select
        fold_id,
        series_number,
        n_magnitudes,
        last_capacity_mw,
        min(magnitude) as low,
        max(magnitude) as high
    from ranked
    inner join measured using (fold_id, series_number)
    where n_below between {{ hundredths }} // 100 and ({{ hundredths }} + 99) // 100
    group by all
)

select
    fold_id,
    series.time_series_id,
    nullif(case
        when series.is_capacity_supplied then last_capacity_mw
        else {{ interpolate('low', 'high', hundredths ~ ' % 100 / 100e0') }}
    end, 0) as capacity_mw
from around_p99
inner join {{ ref('int_series') }} as series using (series_number)
