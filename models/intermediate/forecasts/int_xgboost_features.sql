{{ configure_partitions('int_xgboost_partitions', parents={
    'int_observations_flagged': {
        'columns': ['time', 'power', 'is_reserved', 'nominal_seconds'],
        'scope': {'series_number': 'series_number', 'time': ['first_time', 'last_origin']},
    },
    'stg_weather_forecasts': {
        'scope': {'time_series_id': 'time_series_id', 'init_time': [none, 'last_origin']},
        'has_shared_rows': true,
    },
    'int_baseline_points': get_batch_parent(time_series_id='time_series_id'),
    'int_fold_training': get_fold_training_parent(),
    'int_fold_windows': {},
    'stg_settings': {
        'columns': ['publication_lag_hours', 'weather_lag_hours', 'has_start_labelled_weather'],
    },
    'int_calendar_periods': {'scope': {'time': [none, 'last_valid_time']}},
}) }}

{% set hyperparameters = get_definition('xgboost_hyperparameters') %}

with calendar as (
    select
        *,
        -- Whole days are an hour longer or shorter at a clock change, so they are keyed by date.
        if(local_time is null, 0, epoch_us(time) % 86400000000) as time_of_day,
        if(local_time is null, isodow(local_date), epoch_us(time) % 604800000000) as time_of_week
    from {{ ref('int_calendar_periods') }}
),

observations as (
    select
        time,
        observations.power,
        calendar.time_of_day,
        calendar.time_of_week
    from {{ ref('int_xgboost_observations') }} as observations
    inner join calendar using (time)
    where calendar.step_seconds = {{ partition_value('step_seconds') }}
),

points as (
    select
        points.*,
        calendar.*,
        {{ get_availability_cutoff('points.origin') }} as availability_cutoff
    from {{ ref('int_xgboost_points') }} as points
    inner join calendar
        on points.valid_time = calendar.time and points.nominal_seconds = calendar.step_seconds
),

-- Every window ends at its own observation, so it is available whenever that observation is.
by_day as materialized (
    select
        *,
        {% for days in (3, 7, 28) %}
            avg(power) over (days rows {{ days - 1 }} preceding) as mean_of_{{ days }},
        {% endfor %}
        count(*) over (days rows 27 preceding) as n_days,
        (min(power) over (days rows 27 preceding) + max(power) over (days rows 27 preceding)) / 2
            as midrange,
        {{ cast_to_decimal(
            'power - avg(power) over (days rows between 14 preceding and 1 preceding)'
        ) }} as anomaly
    from observations
    window days as (partition by time_of_day order by time)
),

same_time as (
    select
        *,
        avg(abs(anomaly)) over (partition by time_of_day order by time rows 27 preceding) as spread
    from by_day
),

same_weekday as (
    select
        time,
        time_of_week,
        avg(power) over (weeks rows 3 preceding) as mean_of_4,
        avg(anomaly) over (weeks rows 7 preceding) as anomaly
    from by_day
    window weeks as (partition by time_of_week order by time)
),

latest as (
    select
        time,
        anomaly,
        avg(anomaly) over (order by time range interval 3 hours preceding) as anomaly_of_hours,
        avg(anomaly) over (order by time range interval 1 day preceding) as anomaly_of_day,
        avg(abs(anomaly)) over (order by time range interval 28 days preceding) as spread
    from by_day
),

last_year as (
    select * from by_day
    where n_days >= 14
),

lagged as (
    select
        points.*,
        latest,
        same_time,
        same_weekday,
        (same_time.mean_of_7 + same_time.mean_of_28) / 2 as recent_mean,
        recent_mean
        + {{ hyperparameters.last_year_weight }} * coalesce(last_year.mean_of_28 - recent_mean, 0)
            as anchor,
        -- A point of another step has no history, and so no forecast.
        case
            when points.step_seconds = {{ partition_value('step_seconds') }}
                then same_time.spread + {{ hyperparameters.all_day_spread_weight }} * latest.spread
        end as scale
    from points
    asof left join latest on points.availability_cutoff > latest.time
    asof left join same_time
        on
            points.time_of_day = same_time.time_of_day
            and points.availability_cutoff > same_time.time
    asof left join same_weekday
        on
            points.time_of_week = same_weekday.time_of_week
            and points.availability_cutoff > same_weekday.time
    -- The 28 days that end 50 weeks back are centred on 52 weeks back.
    left join last_year
        on
            points.valid_time - interval 350 days = last_year.time
            and points.availability_cutoff > last_year.time
            and points.step_seconds <= 86400
)

select
    cast({{ partition_value('partition_id') }} as ubigint) as partition_id,
    origin,
    valid_time,
    is_run_point,
    anchor,
    scale,
    coalesce((observed - anchor) / nullif(scale, 0), 0) as target,
    struct_pack(
        hours_since_observation := epoch(valid_time - latest.time) / 3600,
        local_hour := epoch(local_time) / 3600,
        relative_spread := same_time.spread / nullif(latest.spread, 0)
    ) as context,
    -- In a series' mirror image, each of these changes its sign with the target.
    struct_pack(
        is_weekend,
        is_bank_holiday,
        is_christmas := feast is not distinct from 'christmas',
        season := round(sin(2 * pi() * (dayofyear(local_date) + 10) / 365.25)),
        last_day := (same_time.power - anchor) / nullif(scale, 0),
        last_3_days := (same_time.mean_of_3 - anchor) / nullif(scale, 0),
        last_7_days := (same_time.mean_of_7 - anchor) / nullif(scale, 0),
        last_4_weekdays := (same_weekday.mean_of_4 - anchor) / nullif(scale, 0),
        weekday_anomaly := same_weekday.anomaly / nullif(scale, 0),
        skew := (same_time.midrange - same_time.mean_of_28) / nullif(scale, 0),
        latest_anomaly := latest.anomaly / nullif(latest.spread, 0),
        anomaly_of_hours := latest.anomaly_of_hours / nullif(latest.spread, 0),
        anomaly_of_day := latest.anomaly_of_day / nullif(latest.spread, 0)
    ) as signals,
    weather.ensemble_member,
    weather.weather
from lagged
left join {{ ref('int_xgboost_weather') }} as weather using (origin, valid_time)
