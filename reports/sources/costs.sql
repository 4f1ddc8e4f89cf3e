select
    get_url_key(experiment_name) as experiment,
    get_url_key(fold_id) as fold,
    get_url_key(kind) as kind,
    experiment_name,
    fold_id,
    role as fold_role,
    format_identifier(kind) as kind_label,
    procurement_level,
    tau,
    unmet_fraction,
    round(columns([
        'total_cost_gbp', 'net_saving_gbp', 'net_saving_ci_low', 'net_saving_ci_high', 'cost_gbp',
        'same_risk_saving_gbp'
    ])),
    format_identifier(tau_status) as tau_label,
    format_identifier(outcome) as finding,
    caveats as note,
    basis,
    headline,
    concat_ws(' ', detail, caveats) as detail,
    get_outcome_concern(outcome) as concern
from cost_savings
inner join cost_findings using (experiment_name, fold_id, kind)
inner join folds using (fold_id)
order by all
