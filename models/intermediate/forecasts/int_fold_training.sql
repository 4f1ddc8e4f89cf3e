with folds as (
    select * from {{ ref('int_folds') }}
),

runs as (
    select
        fold_id,
        min(first_origin) as first_origin,
        max(last_origin) as last_origin
    from {{ ref('int_user_aggregates') }}
    where outcome in ('scored', 'final_test')
    group by fold_id
),

-- A reserved window is listed only in a final test. The holdout has no row among the folds.
started as (
    select
        fold_id,
        coalesce(folds.val_start, {{ select_setting('holdout_start') }}) as val_start,
        coalesce(runs.last_origin, folds.val_end) as last_origin,
        folds.train_start,
        -- A date ends just before midnight, and includes the period that ends at midnight.
        date_trunc('millisecond', folds.train_end + interval 1 microsecond) as train_end,
        -- With no forecasts, the first origin is the fold's first midnight.
        coalesce(
            runs.first_origin,
            date_trunc('day', folds.val_start - interval 1 microsecond) + interval 1 day
        ) as first_origin
    from folds
    full join runs using (fold_id)
    where folds.role != 'final_test' or runs.first_origin is not null
)

select
    fold_id,
    val_start,
    first_origin,
    last_origin,
    coalesce(train_start, timestamp '-infinity') as train_start,
    least(train_end, {{ get_availability_cutoff('first_origin') }} - interval 1 microsecond)
        as train_end
from started
