select
    get_url_key(scores.board) as board,
    get_url_key(scores.fold_id) as fold,
    get_url_key(scores.experiment_name) as experiment,
    scores.metric_name,
    scores.metric_param,
    scores.level,
    scores.metric_value,
    scores.reference_value,
    manual.metric_value as manual_value
from level_scores as scores
left join (select * from level_scores where experiment_name = 'manual_heuristic') as manual
    using (board, fold_id, metric_name, metric_param)
order by all
