with own as (
    select
        experiment_name,
        fold_id,
        kind,
        priced_day,
        sum(unmet_price_gbp_per_mwh * needed_mwh) as need_gbp,
        sum({{ compute_cost_gbp('procured_mwh', 'used_mwh') }} - unmet_price_gbp_per_mwh * used_mwh)
            as net_spend_gbp
    from {{ ref('int_cost_sums') }}
    inner join {{ ref('int_priced_series') }} using (time_series_id)
    where priced_day is not null
    group by experiment_name, fold_id, kind, priced_day
),

-- Some ranked experiment has the whole need, and no experiment has more.
days as (
    select
        fold_id,
        kind,
        priced_day,
        max(need_gbp) as need_gbp,
        sum(net_spend_gbp) filter (experiment_name = '{{ get_definition('costs').reference }}')
            as manual_net_spend_gbp
    from own
    group by fold_id, kind, priced_day
),

periods as (
    select
        fold_id,
        min(first_day) as first_day,
        max(last_day) as last_day
    from {{ ref('int_cost_sums') }}
    group by fold_id
)

select
    experiment_name,
    fold_id,
    kind,
    priced_day,
    (priced_day - periods.first_day) // 7 as week_index,
    (periods.last_day - periods.first_day) // 7 + 1 as n_weeks,
    days.need_gbp,
    days.need_gbp + coalesce(own.net_spend_gbp, 0) as total_cost_gbp,
    days.need_gbp + coalesce(days.manual_net_spend_gbp, 0) as manual_total_cost_gbp
from {{ ref('int_priced_experiments') }}
inner join days using (fold_id)
inner join periods using (fold_id)
left join own using (experiment_name, fold_id, kind, priced_day)
