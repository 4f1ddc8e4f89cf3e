select
    get_url_key(reference_name) as reference,
    get_url_key(board) as board,
    get_url_key(horizon_slice) as horizon,
    get_url_key(metric_name) as metric,
    get_url_key(experiment_name) as experiment,
    experiment_name,
    headline,
    concat_ws(' ', detail, caveat) as detail,
    get_outcome_concern(outcome) as concern,
    format_points(difference) as value,
    format_points(ci_low) as low,
    format_points(ci_high) as high
from comparisons
inner join comparison_findings using (experiment_name, reference_name, board, horizon_slice, metric_name)
where headline is not null
order by all
