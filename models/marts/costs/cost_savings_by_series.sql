{% set reference = get_definition('costs').reference %}

with fitted as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        cost_gbp,
        procured_mwh,
        {{ compute_unmet_fraction('used_mwh', 'needed_mwh') }} as unmet_fraction
    from {{ ref('int_cost_curves') }}
    inner join {{ ref('int_procurement_levels') }} using (experiment_name, fold_id, percent)
),

parts as (
    select
        *,
        {{ compute_perfect_cost_gbp('needed_mwh') }} as perfect_cost_gbp
    from {{ ref('int_series_costs') }}
    left join fitted using (experiment_name, fold_id, time_series_id)
),

manual as (
    select * from parts
    where experiment_name = '{{ reference }}' and status = 'ok'
)

select
    parts.experiment_name,
    parts.fold_id,
    parts.kind,
    parts.time_series_id,
    parts.total_cost_gbp,
    manual.total_cost_gbp as manual_total_cost_gbp,
    case
        when totals.net_saving_gbp is not null then manual.total_cost_gbp - parts.total_cost_gbp
    end as net_saving_gbp,
    parts.needed_mwh,
    parts.unmet_mwh,
    parts.{{ get_priced_limit() }} as limit_mw,
    parts.n_points,
    totals.tau,
    totals.status,
    parts.cost_gbp,
    parts.procured_mwh,
    parts.unmet_fraction,
    manual.cost_gbp as manual_cost_gbp,
    manual.unmet_fraction as manual_unmet_fraction,
    parts.perfect_cost_gbp
from parts
inner join {{ ref('cost_savings') }} as totals using (experiment_name, fold_id, kind)
left join manual using (fold_id, time_series_id)
where totals.total_cost_gbp is not null
order by all
