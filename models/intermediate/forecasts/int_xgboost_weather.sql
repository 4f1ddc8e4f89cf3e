{{ config(materialized='ephemeral') }}

with points as (
    select * from {{ ref('int_xgboost_points') }}
),

weather as not materialized (
    select
        *,
        time_series_id is not null as is_own
    from {{ ref('stg_weather_forecasts') }}
    where
        (time_series_id = {{ partition_value('time_series_id') }} or time_series_id is null)
        and list_contains({{ partition_value('weather_names') }}, feature_name)
),

run_times as (
    select distinct
        is_own,
        init_time,
        valid_time
    from weather
),

-- A run's step may lengthen with its lead. The nearer neighbour defines it, so gaps are preserved.
steps as (
    select
        *,
        coalesce(
            least(valid_time - lag(valid_time) over run, lead(valid_time) over run - valid_time),
            to_seconds({{ partition_value('step_seconds') }})
        ) as step,
        if({{ select_setting('has_start_labelled_weather') }}, valid_time + step, valid_time)
            as period_end
    from run_times
    window run as (partition by is_own, init_time order by valid_time)
),

-- Within one run, a series' own weather takes precedence over shared weather.
covering as (
    select distinct on (targets.valid_time, steps.init_time)
        targets.valid_time as target_time,
        steps.is_own,
        steps.init_time,
        steps.valid_time,
        {{ add_weather_lag('steps.init_time') }} as available_time
    from (select distinct valid_time from points) as targets
    inner join steps
        on
            targets.valid_time > steps.period_end - steps.step
            and targets.valid_time <= steps.period_end
    order by steps.is_own desc
),

forecast_times as (
    select distinct
        origin,
        valid_time
    from points
),

latest_runs as (
    select
        points.origin,
        covering.*
    from forecast_times as points
    asof inner join covering
        on points.valid_time = covering.target_time and points.origin >= covering.available_time
),

-- Training takes the members' mean: the pool adds their spread, which one member's error repeats.
feature_values as (
    select
        is_own,
        init_time,
        valid_time,
        if({{ partition_value('is_training') }}, 0, coalesce(ensemble_member, 0)) as member,
        feature_name,
        avg({{ cast_to_decimal('feature_value') }}) as feature_value
    from weather
    semi join latest_runs using (is_own, init_time, valid_time)
    group by all
),

members as (
    select
        is_own,
        init_time,
        valid_time,
        member,
        map(list(feature_name), list(feature_value)) as by_name
    from feature_values
    group by all
)

select
    latest_runs.origin,
    latest_runs.target_time as valid_time,
    members.member as ensemble_member,
    list_append(
        {{ map_list(partition_value('weather_names'), 'members.by_name[item]') }},
        epoch(latest_runs.target_time - init_time) / 3600
    ) as weather
from latest_runs
inner join members using (is_own, init_time, valid_time)
