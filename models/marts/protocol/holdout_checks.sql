with differences as (
    select * from {{ ref('contrast_differences') }}
    where
        role = 'reference' and scope = 'group' and metric_name = 'quantile_crps'
        and series_group in ('signed_mw', 'mva_only')
),

held as (
    select * from differences
    where period = 'holdout'
),

same_months as (
    select * from differences
    where period = 'same_months'
),

history as (
    select * from {{ ref('int_final_test_history') }}
),

compared as (
    select
        held.*,
        same_months.difference_points as earlier_difference,
        -- Null if none of the months was seen, and false if they were seen only in monitoring.
        (
            select bool_or(history.is_spent) from history
            where history.month between held.first_month and held.last_month
        ) as is_spent,
        (
            select count(*) > 0 from {{ ref('int_leakage_suspects') }} as suspects
            where suspects.experiment_name in (held.arm_name, held.other_name)
        ) as is_leakage_suspected
    from held
    left join same_months
        using (series_group, slice)
),

-- Gains are negated differences, so a gain's upper bound is minus a lower one.
checks as (
    select
        *,
        'sign' as check_name,
        -difference_points as measured,
        0e0 as bound,
        case
            when is_leakage_suspected then 'suspected_leakage'
            when measured <= bound then 'not_confirmed'
            -- A month may confirm one release only.
            when is_spent then 'already_read'
            else 'confirmed'
        end as result
    from compared
    where slice in ('days_1_10', 'winter', 'cold_nights', 'economy_7', 'sunny')
    union all
    select
        *,
        'shrinkage' as check_name,
        -lower_90 as measured,
        -earlier_difference / 2 as bound,
        case
            when measured < bound then 'pause'
            when measured >= bound then 'continue'
            else 'unchecked'
        end as result
    from compared
    where slice = 'days_1_10'
)

select
    arm_name as treatment,
    other_name as reference,
    check_name,
    series_group,
    slice,
    measured,
    bound,
    result,
    n_points,
    n_months,
    first_month,
    last_month,
    nullif(concat_ws('; ', caveat, if(not is_spent, 'seen in monitoring', null)), '') as caveat,
    concat(
        if(
            bool_or(result = 'already_read') over (),
            'These months were read before, for a forecast that does not match this one. ',
            ''
        ),
        'A month confirms one release only: reserve later ones for the next.'
    ) as advice
from checks
order by series_group desc, slice != 'days_1_10' asc, slice asc, check_name desc
