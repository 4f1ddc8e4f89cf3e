select
    get_url_key(experiment_name) as experiment,
    get_url_key(fold_id) as fold,
    get_url_key(kind) as kind,
    time_series_name,
    round(columns(['total_cost_gbp', 'net_saving_gbp', 'manual_total_cost_gbp'])),
    round(columns(['needed_mwh', 'unmet_mwh']), 2)
from cost_savings_by_series
inner join series using (time_series_id)
order by all
