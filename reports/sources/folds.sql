select
    fold_id,
    format_identifier(role) as role,
    strftime(val_start, '%Y-%m-%d') as first_day,
    strftime(val_end, '%Y-%m-%d') as last_day
from folds
order by val_start, fold_id
