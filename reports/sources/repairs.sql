select
    get_url_key(experiment_name) as calibrated_variant,
    get_url_key(fold_id) as fold,
    get_url_key(horizon_slice) as horizon,
    get_url_key(parent_name) as parent,
    headline,
    detail,
    get_outcome_concern(outcome) as concern
from repair_findings
order by all
