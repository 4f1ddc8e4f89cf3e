select
    experiment, board, fold, horizon, threshold,
    step,
    round(columns(['mean_probability', 'event_rate']), 3)
from filter_shown_thresholds('threshold_reliability')
order by all
