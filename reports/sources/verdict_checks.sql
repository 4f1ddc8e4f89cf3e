select
    get_url_key(contrast_name) as contrast,
    check_number,
    concat(condition_number || '. ', format_identifier(condition)) as condition,
    upper(requirement[1]) || requirement[2:] as requirement,
    concat_ws(
        ', ',
        time_series_name,
        get_group_label(series_group),
        'against ' || other_name,
        nullif(period, 'scored'),
        lower(format_identifier(nullif(slice, 'days_1_10'))),
        replace(nullif(metric_name, 'quantile_crps'), '_', ' ')
    ) as subject,
    printf('%.4g', measured) as measured,
    replace(replace(comparison, '<=', '≤'), '>=', '≥') || printf(' %.4g', bound) as bound,
    format_identifier(result) || if(if_failed is null, ' (reported only)', '') as result,
    if(if_failed is null, 1, get_outcome_concern(result)) as concern,
    if_failed is not null and result in ('fail', 'unchecked') as is_unmet
from adoption_conditions
left join series using (time_series_id)
order by all
