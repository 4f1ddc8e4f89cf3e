select
    get_url_key(contrast_name) as contrast,
    concat(condition_number || '. ', format_identifier(condition)) as condition,
    get_outcome_concern(outcome) as concern,
    format_identifier(outcome) || if(has_overruled_breach, ', with a breach overruled', '') as result,
    n_passed || ' of ' || n_checks as passed
from condition_findings
order by all
