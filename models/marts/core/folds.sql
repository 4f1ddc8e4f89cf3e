select
    fold_id,
    role,
    val_start,
    val_end,
    train_start,
    train_end,
    is_declared
from {{ ref('int_folds') }}
order by val_start, fold_id
