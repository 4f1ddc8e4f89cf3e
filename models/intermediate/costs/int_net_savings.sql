{{ config(materialized='ephemeral') }}

{% set keys = 'experiment_name, fold_id, kind' %}

with totals as (
    select
        {{ keys }},
        any_value(status) as board_status,
        any_value(columns('_price_gbp_per_mwh$')),
        any_value(optimal_percent) / 100 as optimal_level,
        round(min(procurement_level), 10) as procurement_level,
        min(first_day) as first_day,
        max(last_day) as last_day,
        max(last_valid_time) as last_valid_time,
        count(*) as n_series,
        cast(sum(n_points) as bigint) as n_points,
        sum(n_forecast_points) / sum(n_points) as forecast_fraction,
        sum(needed_mwh) as needed_mwh,
        case when forecast_fraction > 0 then sum(unmet_mwh) end as unmet_mwh,
        case when forecast_fraction > 0 then sum(total_cost_gbp) end as total_cost_gbp
    from {{ ref('int_series_costs') }}
    group by {{ keys }}
),

-- A fold's last runs reach past its end.
periods as (
    select
        fold_id,
        any_value(folds.val_start) as start_time,
        max(greatest(folds.val_end, totals.last_valid_time)) as end_time
    from totals
    inner join {{ ref('int_folds') }} as folds using (fold_id)
    group by fold_id
),

fold_totals as (
    select
        fold_id,
        series.kind,
        count(*) as n_fold_observations,
        sum({{ compute_excess_energy('power', get_priced_limit()) }}) as fold_needed_mwh
    from periods
    inner join {{ ref('int_series_eligibility') }} as eligibility using (fold_id)
    inner join {{ ref('int_priced_series') }} as series using (time_series_id)
    inner join {{ ref('int_observations_flagged') }} as observations using (time_series_id)
    where
        eligibility.status = 'ok' and not observations.is_reserved
        and observations.time between periods.start_time and periods.end_time
    group by fold_id, series.kind
),

compared as (
    select
        *,
        max(total_cost_gbp)
        filter (experiment_name = '{{ get_definition('costs').reference }}' and board_status = 'ok')
            over (partition by fold_id, kind) as manual_total_cost_gbp,
        case when needed_mwh > 0 then manual_total_cost_gbp - total_cost_gbp end as net_saving_gbp
    from totals
),

-- The days that add most to the saving, or to the loss.
days as (
    select
        {{ keys }},
        daily.priced_day,
        daily.manual_total_cost_gbp - daily.total_cost_gbp as saving_gbp,
        round(saving_gbp / compared.net_saving_gbp, 10) as saving_share
    from {{ ref('int_daily_costs') }} as daily
    inner join compared using ({{ keys }})
    where abs(compared.net_saving_gbp) >= 0.5 and saving_share > 0
    qualify
        row_number() over (partition by {{ keys }} order by saving_share desc, priced_day asc) <= 5
),

influential as (
    select
        {{ keys }},
        string_agg(cast(priced_day as varchar), ', ' order by priced_day) as influential_days,
        sum(saving_gbp) as influential_saving_gbp
    from days
    group by {{ keys }}
    having sum(saving_share) > 0.5
),

days_by_need as (
    select
        *,
        need_gbp / sum(need_gbp) over experiment as need_share,
        count(*) over experiment as day_count
    from {{ ref('int_daily_costs') }}
    where need_gbp > 0
    window experiment as (partition by {{ keys }})
    qualify row_number() over (experiment order by round(need_gbp, 6) desc, priced_day asc) <= 5
),

-- A load transfer that every forecast misses changes no saving, yet it makes most of each total.
concentrated as (
    select
        {{ keys }},
        string_agg(cast(priced_day as varchar), ', ' order by priced_day) as peak_need_days,
        sum(need_share) as peak_need_fraction,
        sum(manual_total_cost_gbp - total_cost_gbp) as peak_saving_gbp
    from days_by_need
    -- Among fewer days, five make over half of any need.
    where day_count >= 10
    group by {{ keys }}
    having sum(need_share) > 0.5
)

select
    compared.*,
    influential.influential_days,
    net_saving_gbp - influential_saving_gbp as net_saving_other_days_gbp,
    concentrated.peak_need_days,
    concentrated.peak_need_fraction,
    net_saving_gbp - peak_saving_gbp as net_saving_without_peak_days_gbp,
    case when net_saving_gbp is not null then intervals.ci_low end as net_saving_ci_low,
    case when net_saving_gbp is not null then intervals.ci_high end as net_saving_ci_high,
    {{ compute_cost_gbp('needed_mwh', 'needed_mwh') }} as perfect_total_cost_gbp,
    n_points / n_fold_observations as priced_fraction,
    case when fold_needed_mwh > 0 then round(needed_mwh / fold_needed_mwh, 10) end
        as priced_need_fraction
from compared
inner join fold_totals using (fold_id, kind)
left join influential using ({{ keys }})
left join concentrated using ({{ keys }})
left join {{ ref('int_saving_intervals') }} as intervals using ({{ keys }})
