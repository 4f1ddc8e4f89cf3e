select
    get_url_key(contrast_name) as contrast,
    contrast_name,
    treatment,
    reference,
    if(outcome = 'needs-human', 'Needs a person', format_identifier(outcome)) as outcome,
    difference_points,
    get_outcome_concern(outcome) as concern,
    concat(
        case outcome when 'needs-human' then 'Needs a person' else format_identifier(outcome) end, ': ',
        quote_name(treatment), ' in place of ', quote_name(reference), '.'
    ) as headline,
    concat_ws(
        ' ',
        -- The table of checks says where each failed.
        regexp_replace(reason, ' \(.*?\)\.', '.', 'g'),
        nullif(caveats, '')
    ) as detail,
    concat(
        'Scored under ', protocol_version, ' in the tier ', quote_name(lower(format_identifier(tier))),
        printf(', whose minimum gain is %g points. ', minimum_gain_points),
        'The verdict rests on ' || lower(format_identifier(replace(lead_band, ', ', ' and '))) || '.'
    ) as basis,
    concat(series_finding, ' Its worst difference is at ' || quote_name(time_series_name) || '.') as series_summary
from adoption_verdicts
inner join verdict_findings using (contrast_name)
left join series on worst_series_id = time_series_id
order by contrast_name
