select
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(experiment_name) as experiment,
    fold_id,
    evaluation_scope = 'leaderboard' as is_in_fold_all,
    metric_name,
    metric_param,
    -- Five digits, whether the metric is a rate or thousands of megawatts.
    cast(printf('%.4e', metric_value) as double) as metric_value,
    nullif(replace(status, '_', ' '), 'ok') as note
from population_metrics
where time_series_id is null and population = 'all' and horizon_slice = 'all' and fold_id != 'live'
order by all
