{{ configure_partitions('int_baseline_batches', parents={
    'int_user_aggregates': scope_by_files(where="outcome in ('scored', 'final_test')"),
    'int_history': scope_by_series(),
    'int_folds': {'where': "role != 'live'", 'scope': {'fold_id': 'fold_id'}},
    'int_window_periods': {'scope': {'valid_time': [none, 'last_valid_time']}},
}) }}

with row_sets as (
    select unnest({{ partition_value('row_sets') }}, max_depth := 2)
),

aggregates as (
    select * from {{ ref('int_user_aggregates') }}
    where
        fold_id = {{ partition_value('fold_id') }}
        and time_series_id between {{ partition_value('first_series_id') }}
        and {{ partition_value('last_series_id') }}
),

history as (
    select * from {{ ref('int_history') }}
),

fold as (
    select * from {{ ref('int_folds') }}
),

users_points as (
    select
        time_series_id,
        row_sets.next_day_leads,
        unnest(points) as point
    from aggregates
    inner join row_sets using (time_series_id, origin_month, experiment_name)
),

-- Each observation is forecast from the midnights before it.
daily_points as (
    select
        history.time_series_id,
        date_trunc('day', history.time - interval 1 microsecond) - to_days(back.days) as origin,
        history.time as valid_time,
        history.nominal_seconds
    from history
    cross join range({{ get_definition('baseline_hyperparameters').horizon_days }}) as back (days)
    inner join fold on history.time > fold.val_start
    where
        len({{ partition_value('partition_files') }}) = 0
        and origin between fold.val_start and fold.val_end
),

run_points as (
    select
        time_series_id,
        point.origin,
        point.valid_time,
        point.nominal_seconds,
        next_day_leads
    from users_points
    union all by name
    select daily_points.*
    from daily_points
    semi join row_sets
        on
            daily_points.time_series_id = row_sets.time_series_id
            and date_trunc('month', daily_points.origin) = row_sets.origin_month
),

-- A baseline is also issued at each gate that some run meets.
points as (
    select
        time_series_id,
        origin,
        valid_time,
        nominal_seconds,
        false as is_gate
    from run_points
    union all
    select
        time_series_id,
        periods.gate as origin,
        valid_time,
        nominal_seconds,
        true as is_gate
    from run_points
    inner join {{ ref('int_window_periods') }} as periods using (nominal_seconds, valid_time)
    where {{ meets_gate('run_points.origin', 'periods') }}
)

select
    cast({{ partition_value('batch_id') }} as ubigint) as batch_id,
    cast({{ partition_value('fold_id') }} as varchar) as fold_id,
    time_series_id,
    origin,
    valid_time,
    any_value(nominal_seconds) as nominal_seconds,
    bool_or(not is_gate) as is_run_point,
    bool_or(is_gate) as is_at_gate
from points
group by time_series_id, origin, valid_time
