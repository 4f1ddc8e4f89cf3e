{% set holiday_days = 'tricky_days_around_holiday' %}
{% set change_days = 'tricky_days_around_clock_change' %}
{% set region = select_setting('holiday_region') %}
{% set zone = select_setting('local_timezone') %}

with observations as (
    select * from {{ ref('int_observations') }}
),

data_years as (
    select distinct year(time) as data_year from observations
),

-- Holiday analogues reach two years back, and a window may span New Year.
years as (
    select distinct unnest(generate_series(data_year - 3, data_year + 1)) as calendar_year
    from data_years
),

year_dates as (
    select
        calendar_year,
        list_bank_holidays({{ region }}, calendar_year) as holidays,
        list_weekend_days({{ region }}, calendar_year) as weekend_days,
        get_easter_sunday({{ region }}, calendar_year) as easter,
        make_date(calendar_year, 12, 25) as christmas,
        make_date(calendar_year, 1, 1) as new_year
    from years
),

days as (
    select
        *,
        new_year + cast(unnest(range(christmas + 7 - new_year)) as integer) as local_date
    from year_dates
),

marked as (
    select
        local_date,
        easter,
        list_contains(holidays, local_date) as is_bank_holiday,
        list_contains(weekend_days, local_date) as is_weekend,
        epoch(timezone({{ zone }}, cast(local_date + 1 as timestamp)))
        - epoch(timezone({{ zone }}, cast(local_date as timestamp))) != 86400 as is_clock_change,
        -- A feast counts only in a region that takes a holiday for it.
        list_contains(holidays, christmas) as keeps_christmas,
        if(month(local_date) <= 6, new_year - 7, christmas) as nearest_christmas
    from days
),

with_feasts as (
    select
        *,
        local_date - nearest_christmas as days_from_christmas,
        local_date - easter as days_from_easter,
        case
            when keeps_christmas and days_from_christmas between -1 and 7 then 'christmas'
            when days_from_easter between -2 and 1 then 'easter'
        end as feast
    from marked
)

select
    local_date,
    is_bank_holiday,
    is_weekend,
    is_clock_change,
    days_from_christmas,
    feast,
    case feast
        when 'christmas' then days_from_christmas
        when 'easter' then days_from_easter
    end as feast_day,
    bool_or(is_bank_holiday)
        over (
            order by local_date
            rows between {{ holiday_days }} preceding and {{ holiday_days }} following
        )
    or bool_or(is_clock_change)
        over (
            order by local_date
            rows between {{ change_days }} preceding and {{ change_days }} following
        )
    or days_from_christmas between -tricky_days_before_christmas
    and tricky_days_after_christmas as is_tricky_day
from with_feasts
cross join {{ ref('stg_settings') }}
