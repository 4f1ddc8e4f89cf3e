select
    experiment_name,
    board,
    fold_id,
    horizon_slice,
    case
        when fault = 'suspected_leakage'
            then
                'Check that each input was known at the origin. If so, add the experiment to '
                || '`leakage_allowlist`.'
        when inflation_repairs = 'yes' then 'Inflation could repair it.'
        when inflation_repairs = 'partly' then 'Inflation could widen it, but not correct the rest.'
        when inflation_repairs = 'no' then 'Inflation would not repair it.'
    end as advice
from {{ ref('diagnoses') }}
