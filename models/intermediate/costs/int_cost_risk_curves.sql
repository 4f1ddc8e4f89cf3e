select
    curves.experiment_name,
    curves.fold_id,
    curves.kind,
    curves.percent / 100 as tau,
    curves.percent = levels.percent as is_priced,
    sum(curves.cost_gbp) as cost_gbp,
    {{ compute_unmet_fraction('sum(curves.used_mwh)', 'sum(curves.needed_mwh)') }}
        as unmet_fraction,
    sum(curves.procured_mwh) as procured_mwh,
    sum(curves.needed_mwh) as needed_mwh,
    count(*) as n_series,
    cast(sum(curves.n_points) as bigint) as n_points
from {{ ref('int_cost_curves') }} as curves
inner join {{ ref('int_procurement_levels') }} as levels using (experiment_name, fold_id)
group by curves.experiment_name, curves.fold_id, curves.kind, curves.percent, levels.percent
