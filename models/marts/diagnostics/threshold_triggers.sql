with bins as (
    select * from {{ ref('int_threshold_bins') }}
),

triggers as (
    select unnest({{ get_diagnostic_parameter('trigger_percents') }}) as percent
),

counted as (
    select
        curve_number,
        percent / 100 as trigger_probability,
        sum(n_points) as n_points,
        sum(n_events) as n_events,
        sum(case when bin >= percent then n_points else 0 end) as n_warnings,
        sum(case when bin >= percent then n_events else 0 end) as n_hits
    from bins
    cross join triggers
    group by all
),

curves as (
    select distinct curve_number, {{ get_threshold_keys() }} from bins
),

rates as (
    select
        *,
        n_hits / nullif(n_events, 0) as hit_rate,
        (n_warnings - n_hits) / nullif(n_points - n_events, 0) as false_alarm_rate
    from counted
)

select
    curves.* exclude (curve_number),
    trigger_probability,
    cast(n_hits as bigint) as n_hits,
    cast(n_events - n_hits as bigint) as n_misses,
    cast(n_warnings - n_hits as bigint) as n_false_alarms,
    hit_rate,
    false_alarm_rate,
    n_hits / nullif(n_warnings, 0) as precision,
    {{ compute_sedi('hit_rate', 'false_alarm_rate') }} as sedi,
    {{ compute_cost_loss_value(
        'trigger_probability', 'n_warnings', 'n_hits', 'n_events', 'n_points'
    ) }}
        as economic_value,
    case
        when n_events in (0, n_points) then {{ get_event_status('n_events', 'n_points') }}
        when n_warnings = 0 then 'no_warnings'
        when hit_rate in (0, 1) or false_alarm_rate in (0, 1) then 'extreme_rate'
        else 'ok'
    end as status
from rates
inner join curves using (curve_number)
order by all
