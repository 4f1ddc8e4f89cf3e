{% set hyperparameters = get_definition('baseline_hyperparameters') %}

with calendar as (
    select * from {{ ref('int_calendar_days') }}
),

-- A bank holiday behaves like the weekend's last day, and the rest of a feast like the day before.
days as (
    select
        local_date,
        feast,
        feast_day,
        is_bank_holiday or feast is not null as is_special,
        max(if(is_weekend, isodow(local_date), null))
            over (order by local_date rows between 3 preceding and 3 following) as rest_weekday,
        case
            when is_bank_holiday or isodow(local_date) = rest_weekday then rest_weekday
            when feast is not null then rest_weekday - 1
            else isodow(local_date)
        end as behaves_like
    from calendar
),

-- 110 weeks hold the last two Easters, however they fall, and never a third.
candidates as (
    select
        days.local_date,
        days.is_special,
        days.local_date - earlier.local_date as lag_days,
        lag_days > 26 * 7 as is_annual,
        case
            when is_annual and earlier.feast = days.feast
                then abs(earlier.feast_day - days.feast_day)
        end as days_apart_in_feast
    from days
    inner join days as earlier
        on
            days.behaves_like = earlier.behaves_like
            and earlier.local_date between days.local_date - 110 * 7 and days.local_date - 1
    where days.is_special or not earlier.is_special
)

select
    local_date,
    is_special,
    lag_days
from candidates
qualify
    row_number() over (
        partition by local_date, is_annual
        order by
            days_apart_in_feast nulls last,
            if(is_annual, abs(lag_days - 52 * 7), lag_days),
            lag_days
    ) <= if(
        is_annual,
        {{ hyperparameters.annual_weeks | length }},
        {{ hyperparameters.recent_weeks | length }}
    )
