select
    fold_id,
    coalesce(role, 'leaderboard') as role,
    val_start,
    val_end,
    train_start,
    train_end
from {{ source('raw', 'folds') }}
