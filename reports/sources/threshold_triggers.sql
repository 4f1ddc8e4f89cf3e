select
    experiment, board, fold, horizon, threshold,
    trigger_probability,
    n_false_alarms,
    round(false_alarm_rate, 4) as false_alarm_rate,
    round(columns(['hit_rate', 'precision', 'sedi', 'economic_value']), 3)
from filter_shown_thresholds('threshold_triggers')
order by all
