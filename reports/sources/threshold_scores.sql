select
    experiment, board, fold, horizon, threshold,
    headline,
    detail,
    1 as concern,
    round(roc_area, 4) as roc_area,
    round(columns(['brier', 'miscalibration', 'discrimination', 'uncertainty']), 6)
from filter_shown_thresholds('threshold_scores')
inner join filter_shown_thresholds('threshold_findings') using (experiment, board, fold, horizon, threshold)
order by all
