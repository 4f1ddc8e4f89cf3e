select
    get_url_key(experiment_name) as experiment,
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(horizon_slice) as horizon,
    get_horizon_index(horizon_slice) as position,
    get_horizon_label(horizon_slice) as horizon_label,
    experiment_name,
    diagnosis,
    evidence,
    format_identifier(inflation_repairs) as inflation_repairs,
    advice,
    case when fault is null then 1 when fault = 'none' then 0 else 2 end as concern
from diagnoses
inner join diagnosis_findings using (experiment_name, board, fold_id, horizon_slice)
order by all
