select
    get_url_key(experiment_name) as calibrated_variant,
    get_url_key(fold_id) as fold,
    get_horizon_index(horizon_slice) as position,
    get_horizon_label(horizon_slice) as horizon_label,
    if(status = 'ok', 'Applied', 'Not applied: ' || lower(format_identifier(status))) as status,
    scale,
    if(shift = 0, 'None', printf('%+.3f × %s', shift, shift_unit)) as shift,
    n_training_points,
    n_fitted_points
from repair_parameters
order by all
