{{ config(materialized='view') }}

with entries as (
    select
        unnest(map_keys(decision_windows)) as window_name,
        unnest(map_values(decision_windows)) as definition,
        generate_subscripts(map_keys(decision_windows), 1) as window_number
    from {{ ref('stg_settings') }}
),

windows as (
    select
        window_name,
        cast(window_number as integer) as window_number,
        list_sort(cast(definition -> 'gate_closure' as varchar[])) as gate_times,
        cast(definition -> '$.days_ahead[0]' as integer) as first_day,
        cast(definition -> '$.days_ahead[1]' as integer) as last_day,
        cast(definition -> '$.hours_ahead[0]' as double) as from_hours,
        cast(definition -> '$.hours_ahead[1]' as double) as until_hours
    from entries
)

select
    *,
    case
        when first_day is null then format('{:g} to {:g} hours ahead', from_hours, until_hours)
        when first_day < last_day then format('{} to {} days ahead', first_day, last_day)
        when first_day = 0 then 'the rest of the day'
        when first_day = 1 then 'the next day'
        else format('{} days ahead', first_day)
    end || ', as forecast by ' || if(
        len(gate_times) > 3,
        format('each of {} daily gates', len(gate_times)),
        array_to_string(gate_times, ' and by ')
    ) as window_description
from windows
