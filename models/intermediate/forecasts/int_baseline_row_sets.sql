{{ config(materialized='ephemeral') }}

with aggregates as (
    select * from {{ ref('int_user_aggregates') }}
    where
        outcome in ('scored', 'final_test')
        and experiment_name in (
            select scope.experiment_name from {{ ref('int_job_scope') }} as scope
            where scope.is_scored
        )
),

series as (
    select * from {{ ref('int_series') }}
),

daily_folds as (
    select * from {{ ref('int_folds') }}
    where
        role not in ('live', 'final_test')
        and not exists (
            select 1 from {{ ref('stg_forecast_files') }} as files
            where files.fold_id is distinct from 'live'
        )
),

by_experiment as (
    select
        fold_id,
        time_series_id,
        origin_month,
        experiment_name,
        bit_xor(row_set_fingerprint) as fingerprint,
        list(distinct partition_file) as partition_files,
        max(last_valid_time) as last_valid_time,
        any_value(experiments.next_day_leads) as next_day_leads,
        sum(n_points) as n_points
    from aggregates
    inner join {{ ref('int_experiments') }} as experiments using (experiment_name)
    group by fold_id, time_series_id, origin_month, experiment_name
),

-- One experiment represents all those with the same points.
from_users as (
    select distinct on (fold_id, time_series_id, origin_month, fingerprint, next_day_leads) *
    from by_experiment
    order by experiment_name
),

daily as (
    select
        daily_folds.fold_id,
        series.time_series_id,
        series.last_time as last_valid_time,
        unnest(generate_series(
            date_trunc('month', daily_folds.val_start),
            least(daily_folds.val_end, series.last_time),
            interval 1 month
        )) as origin_month,
        30 * {{ get_definition('baseline_hyperparameters').horizon_days }} * 86400
        // series.step_seconds as n_points
    from daily_folds
    cross join series
    where series.n_readings > 0
)

select * from from_users
union all by name
select * from daily
