select
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(horizon_slice) as horizon,
    get_url_key(best_experiment_name) as experiment,
    tag_name,
    tag_value,
    n_experiments,
    best_experiment_name,
    nmae,
    ncrps,
    ntwcrps,
    crps_skill
from tag_performance
order by all
