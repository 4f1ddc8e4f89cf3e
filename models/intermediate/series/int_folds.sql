with declared as (
    select
        fold_id,
        role,
        val_start,
        val_end,
        train_start,
        coalesce(train_end, {{ get_availability_cutoff('val_start') }}) as train_end,
        true as is_declared
    from {{ ref('stg_folds') }}
),

named_by_forecasts as (
    select
        coalesce(fold_id, 'default') as fold_id,
        case when fold_id = 'live' then 'live' else 'leaderboard' end as role,
        min(first_origin) as val_start,
        max(last_valid_time) as val_end,
        false as is_declared
    from {{ ref('int_forecast_extents') }}
    where fold_id = 'live' or not exists (select 1 from declared)
    group by all
),

-- With observations alone: their last 12 months, or their last third if that is shorter.
implied_by_observations as (
    select
        'default' as fold_id,
        'leaderboard' as role,
        greatest(
            max(time) - interval 12 month,
            make_timestamp(
                epoch_us(max(time)) - {{ get_lead_microseconds('min(time)', 'max(time)') }} // 3
            )
        ) as val_start,
        max(time) as val_end,
        false as is_declared
    from {{ ref('int_history') }}
    where
        not exists (select 1 from declared)
        and not exists (
            select 1 from named_by_forecasts
            where named_by_forecasts.role != 'live'
        )
    having count(*) > 0
)

select * from declared
union all by name
select * from named_by_forecasts
union all by name
select * from implied_by_observations
