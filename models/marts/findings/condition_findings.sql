select
    contrast_name,
    condition_number,
    condition,
    case
        when bool_or(result = 'fail') then 'not_met'
        when bool_or(result = 'unchecked') then 'not_checked'
        else 'met'
    end as outcome,
    bool_or(result = 'overruled') as has_overruled_breach,
    count(*) filter (where result = 'pass') as n_passed,
    count(*) as n_checks
from {{ ref('adoption_conditions') }}
where if_failed is not null and result != 'not_applicable'
group by contrast_name, condition_number, condition
order by contrast_name, condition_number
