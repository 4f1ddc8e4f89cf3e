-- Each experiment's total in each fold, and the series and month where it lacks the most.
select
    experiment_name,
    fold_id,
    any_value(share_present) filter (dimension = 'all') as share_present,
    any_value(n_missing) filter (dimension = 'all') as n_missing,
    arg_max(dimension_value, (n_missing, dimension_value))
        filter (dimension = 'series' and n_missing > 0) as worst_series,
    arg_max(dimension_value, (n_missing, dimension_value))
        filter (dimension = 'origin_month' and n_missing > 0) as worst_month
from completeness
group by all
order by all
