with folds as (
    select * from {{ ref('stg_folds') }}
),

settings as (
    select * from {{ ref('stg_settings') }}
),

-- A final-test fold takes precedence over the holdout, which has no end.
reserved as (
    select
        fold_id,
        val_start,
        -- A date ends just before midnight, and includes the period that ends at midnight.
        val_end + interval 1 microsecond as val_end
    from folds
    where role = 'final_test'
    union all
    select
        'holdout' as fold_id,
        holdout_start as val_start,
        null as val_end
    from settings
    where holdout_start is not null
)

select
    job.reads_reserved,
    coalesce((select list(folds order by fold_id) from folds), []) as declared_folds,
    coalesce(
        (select list(reserved order by val_end is null, fold_id) from reserved), []
    ) as reserved_windows,
    (select min(reserved.val_start) from reserved) as reserved_from
from settings
