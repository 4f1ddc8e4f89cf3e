select
    get_url_key(experiment_name) as experiment,
    get_url_key(fold_id) as fold,
    get_url_key(kind) as kind,
    tau,
    is_priced,
    round(unmet_fraction, 4) as unmet_fraction,
    round(cost_gbp) as cost_gbp
from cost_risk_curves
order by all
